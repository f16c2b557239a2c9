"""A library that can be asked: the one door for the terminal, the page, the bots and programs."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Self

from jobun.assistant.answer import Answer
from jobun.assistant.engine import Engine
from jobun.assistant.ranking.cross_encoder import Reranker
from jobun.index.browsing.linked import LinkedProvision, linked_provision
from jobun.index.building.report import AddReport
from jobun.index.library import Library
from jobun.index.shelf import Shelf
from jobun.statute.dates import parse_date
from jobun.statute.model import LawInfo


class Assistant:
    """Safe to share among threads. It sees laws added by other processes without being opened again."""

    def __init__(self, library: Library, reranker: Reranker | None = None) -> None:
        self.library = library
        self._reranker = reranker

    @classmethod
    def open(cls, location: str | Path | None = None, *, create: bool = False, reranker: str | None = None) -> Self:
        """Opens the library at `location`, else at JOBUN_LIBRARY, else in the user's data folder.

        `reranker` names a cross-encoder on Hugging Face or in a folder, and needs the `neural` extra.
        """
        model = None
        if reranker:
            from jobun.assistant.ranking.cross_encoder import CrossEncoder

            model = CrossEncoder(reranker)
        return cls(Library.open(location, create=create), model)

    def add(self, *sources: str | Path, revision: date | str | None = None) -> AddReport:
        """Adds files, folders, archives, or laws named on e-Gov. The report names any that could not be read."""
        return self.library.add(sources, revision=_day(revision))

    def laws(self, *, as_of: date | str | None = None) -> Sequence[LawInfo]:
        return self.shelf(as_of).laws()

    def show(self, citation: str, *, as_of: date | str | None = None) -> LinkedProvision:
        """A provision such as 国民年金法12条4項, with what it cites and what cites it."""
        return linked_provision(self.shelf(as_of), citation)

    def ask(
        self,
        question: str,
        *,
        history: Sequence[str] = (),
        law: str | None = None,
        as_of: date | str | None = None,
        explain: bool = False,
    ) -> Answer:
        """`history` holds the earlier questions, oldest first; `law` keeps the search to one law."""
        return Engine(self.shelf(as_of), reranker=self._reranker).ask(question, history, law, explain=explain)

    def shelf(self, as_of: date | str | None = None) -> Shelf:
        """The laws in force on that day, or today."""
        return self.library.shelf(_day(as_of))

    def close(self) -> None:
        self.library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _day(day: date | str | None) -> date | None:
    return parse_date(day) if isinstance(day, str) else day
