"""A library that can be asked: the one door for the terminal, the page, the bots and programs."""

import threading
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Self

from jobun.assistant.answer import Answer
from jobun.assistant.engine import Engine
from jobun.assistant.passage import Passages
from jobun.assistant.rank import Reranker
from jobun.index.library import Library
from jobun.index.reading import Reading, read
from jobun.index.report import AddReport
from jobun.index.shelf import DatedShelf
from jobun.statute.dates import parse_date
from jobun.statute.model import LawInfo

_MOST_ENGINES = 3


class Assistant:
    """Safe to share among threads. It sees laws added by other processes without being opened again."""

    def __init__(self, library: Library, reranker: Reranker | None = None) -> None:
        self.library = library
        self._reranker = reranker
        self._engines: list[Engine] = []
        self._lock = threading.Lock()

    @classmethod
    def open(cls, location: str | Path | None = None, *, create: bool = False, reranker: str | None = None) -> Self:
        """Opens the library at `location`, else at JOBUN_LIBRARY, else in the user's data folder.

        `reranker` names a cross-encoder on Hugging Face or in a folder, and needs the `neural` extra.
        """
        model = None
        if reranker:
            from jobun.assistant.neural import CrossEncoder

            model = CrossEncoder(reranker)
        return cls(Library.open(location, create=create), model)

    def add(self, *sources: str | Path, revision: date | str | None = None) -> AddReport:
        """Adds files, folders, archives, or laws named on e-Gov. The report names any that could not be read."""
        return self.library.add(sources, revision=_day(revision))

    def laws(self, *, as_of: date | str | None = None) -> Sequence[LawInfo]:
        return self.shelf(as_of).laws()

    def show(self, citation: str, *, as_of: date | str | None = None) -> Reading:
        """A provision such as 国民年金法12条4項, with what it cites and what cites it."""
        return read(self.shelf(as_of), citation)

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
        return self._engine(self.shelf(as_of)).ask(question, history, law, explain=explain)

    def shelf(self, as_of: date | str | None = None) -> DatedShelf:
        """The laws in force on that day, or today."""
        return self.library.shelf(_day(as_of))

    def close(self) -> None:
        self._engines = []
        self.library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _engine(self, shelf: DatedShelf) -> Engine:
        with self._lock:
            engine = next((one for one in self._engines if one.shelf is shelf), None)
            engine = engine or Engine(Passages(shelf), reranker=self._reranker)
            self._engines = [engine, *(one for one in self._engines if one is not engine)][:_MOST_ENGINES]
            return engine


def _day(day: date | str | None) -> date | None:
    return parse_date(day) if isinstance(day, str) else day
