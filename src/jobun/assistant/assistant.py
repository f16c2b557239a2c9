"""A library that can be asked: the one door for the terminal, the page, the bots and programs."""

import logging
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Self

from jobun.assistant.answer import Answer, sample_notice
from jobun.assistant.engine import Engine
from jobun.assistant.question.analysis import validate_question
from jobun.assistant.question.phrases_asked import phrases_asked
from jobun.assistant.question.scope import law_names, laws_named
from jobun.assistant.ranking.reranker import Reranker, named_reranker
from jobun.index.browsing.linked import LinkedProvision, linked_provision
from jobun.index.browsing.lookup import find_law, find_provision
from jobun.index.browsing.provision_lists import find_provisions
from jobun.index.building.report import AddReport
from jobun.index.library import Library
from jobun.index.model import PER_PAGE, ROWS_PER_PAGE, Entry
from jobun.index.shelf import Shelf
from jobun.learning.encoders.runtime import Encoders, installed_encoders
from jobun.statute.dates import parse_date
from jobun.statute.model import LawInfo

if TYPE_CHECKING:
    from jobun.assistant.review.model import Review
    from jobun.index.browsing.checking import Check
    from jobun.index.browsing.drafting.comparing import Comparison
    from jobun.index.browsing.lookups import Citing, Contents, Definitions, Penalties, Verification
    from jobun.index.browsing.search import Filters, Phrases, SearchHit, SearchResult

log = logging.getLogger(__name__)


class Assistant:
    """Safe to share among threads. It sees laws added by other processes without being opened again."""

    def __init__(self, library: Library, reranker: Reranker | None = None, *, light: bool = False) -> None:
        self.library = library
        self._reranker, self._light = reranker, light
        self._has_warned = False

    @classmethod
    def open(
        cls,
        location: str | Path | None = None,
        *,
        create: bool = False,
        reranker: str | None = None,
        light: bool = False,
    ) -> Self:
        """Opens the library at `location`, else at JOBUN_LIBRARY, else in the user's data folder.

        `reranker` names a further cross-encoder on Hugging Face or in a folder, and needs the `neural` extra.
        `light` answers without the neural models, as happens anyway where they are not installed.
        """
        model = named_reranker(reranker, light=light)
        return cls(Library.open(location, create=create), model, light=light)

    def add(self, *sources: str | Path, revision: date | str | None = None) -> AddReport:
        """Adds files, folders, archives, or laws named on e-Gov. The report names any that could not be read."""
        return self.library.add(sources, revision=_day(revision))

    def laws(self, *, as_of: date | str | None = None) -> Sequence[LawInfo]:
        return self.shelf(as_of).laws()

    def show(self, citation: str, *, as_of: date | str | None = None) -> LinkedProvision:
        """A provision such as 国民年金法12条4項, or a range or list, with what it cites and what cites it."""
        return linked_provision(self.shelf(as_of), citation)

    def search(
        self,
        query: "str | Phrases",
        *,
        law: str | Sequence[str] | None = None,
        kind: str | Sequence[str] | None = None,
        part: str | None = None,
        as_of: date | str | None = None,
        page: int = 1,
        per_page: int = PER_PAGE,
    ) -> "SearchResult":
        """One page of the paragraphs that hold the phrases, with the total and the counts by law.

        A string may have AND, OR, NOT and quotes. `kind` is such as act or 政令, and `part` main or supplementary.
        """
        from jobun.index.browsing.search import search

        shelf = self.shelf(as_of)
        return search(shelf, query, _filters(shelf, law, kind, part), page=page, per_page=per_page)

    def search_all(
        self,
        query: "str | Phrases",
        *,
        law: str | Sequence[str] | None = None,
        kind: str | Sequence[str] | None = None,
        part: str | None = None,
        as_of: date | str | None = None,
    ) -> Iterator["SearchHit"]:
        """Every hit of `search`, read only as far as it is looked at."""
        from jobun.index.browsing.search import every_hit

        shelf = self.shelf(as_of)
        return every_hit(shelf, query, _filters(shelf, law, kind, part))

    def citing(
        self,
        citation: str,
        *,
        law: str | Sequence[str] | None = None,
        relation: str | None = None,
        as_of: date | str | None = None,
        page: int = 1,
        per_page: int | None = ROWS_PER_PAGE,
    ) -> "Citing":
        """The paragraphs that cite a provision, in all laws or in `law`. A `per_page` of None gives them all."""
        from jobun.index.browsing import lookups

        shelf = self.shelf(as_of)
        cited = find_provisions(shelf, citation)
        return lookups.find_citing(shelf, cited, _laws(shelf, law), relation, page=page, per_page=per_page)

    def penalties(
        self, citation: str, *, as_of: date | str | None = None, page: int = 1, per_page: int | None = ROWS_PER_PAGE
    ) -> "Penalties":
        """What punishes a breach of a provision."""
        from jobun.index.browsing import lookups

        shelf = self.shelf(as_of)
        return lookups.find_penalties(shelf, find_provisions(shelf, citation), page=page, per_page=per_page)

    def definitions(
        self,
        term: str,
        *,
        law: str | Sequence[str] | None = None,
        as_of: date | str | None = None,
        page: int = 1,
        per_page: int | None = ROWS_PER_PAGE,
    ) -> "Definitions":
        """How each law defines a term."""
        from jobun.index.browsing import lookups

        shelf = self.shelf(as_of)
        return lookups.find_definitions(shelf, term, _laws(shelf, law), page=page, per_page=per_page)

    def contents(
        self,
        law: str,
        within: str | None = None,
        *,
        articles: bool = True,
        as_of: date | str | None = None,
        page: int = 1,
        per_page: int | None = None,
    ) -> "Contents":
        """A law's table of contents, or that of a part such as 第3章."""
        from jobun.index.browsing import lookups

        shelf = self.shelf(as_of)
        info = find_law(shelf, law)
        return lookups.find_contents(shelf, info, within, articles=articles, page=page, per_page=per_page)

    def verify(self, citation: str, quotation: str | None = None, *, as_of: date | str | None = None) -> "Verification":
        """Checks a citation, and a quotation from it, against the text in force."""
        from jobun.index.browsing import lookups

        return lookups.verify(self.shelf(as_of), citation, quotation)

    def check(
        self,
        new: str | Path,
        *,
        against: str | Path | None = None,
        rules: str | Path | Sequence[str | Path] = (),
        everything: bool = False,
        as_of: date | str | None = None,
    ) -> "Check":
        """The references that lead nowhere and, `against` the old text, those that shift, in it and in `rules`.

        Each text is a file or a law's name. The library's laws that cite it are checked without being named.
        """
        from jobun.index.browsing.drafting.draft_check import check_draft

        citing = [rules] if isinstance(rules, str | Path) else rules
        return check_draft(new, self.shelf(as_of), against=against, rules=citing, everything=everything)

    def diff(
        self,
        old: str | Path,
        new: str | Path | None = None,
        *,
        as_of: date | str | None = None,
        to: date | str | None = None,
    ) -> "Comparison":
        """Two texts, each a file or a law's name; or a law or a part of it, and its next revision or that of `to`."""
        from jobun.index.browsing.drafting.comparing import compare_texts, revision_steps

        shelf = self.shelf(as_of)
        if new is not None:
            return compare_texts(old, new, shelf)
        steps, key = revision_steps(shelf, str(old), self.shelf(to) if to else None, look_back=not as_of)
        return compare_texts(*steps[0], shelf, key)

    def ask(
        self,
        question: str,
        *,
        history: Sequence[str] = (),
        law: str | Sequence[str] | None = None,
        as_of: date | str | None = None,
        explain: bool = False,
        light: bool = False,
        provision: str | None = None,
    ) -> Answer:
        """`history` holds the earlier questions, oldest first; `law` keeps the search to one law or several.

        `provision` makes that paragraph the answer: a citation, or the `choice` of one that was offered.
        """
        shelf = self.shelf(as_of)
        typed = validate_question(question)
        if not provision and (asked := phrases_asked(question, shelf, laws_named(shelf, law))):
            from jobun.index.browsing.search import search

            sample = bool(sample_notice(shelf.laws()))
            return Answer.of_search(typed, search(shelf, *asked), asked[1], sample=sample)
        engine = Engine(shelf, reranker=self._reranker, encoders=None if light else self.encoders())
        return engine.ask(
            question, history, law, explain=explain, chosen=_chosen(shelf, provision) if provision else None
        )

    def review(
        self,
        rules: str | Path | Sequence[str | Path],
        *,
        against: str | Path | Sequence[str | Path],
        as_of: date | str | None = None,
    ) -> "Review":
        """What to check in `rules`, set against laws and their orders. Each is a file or a name in the library."""
        from jobun.assistant.review.inputs import review

        shelf = self.shelf(as_of)
        own, laws = ([one] if isinstance(one, str | Path) else one for one in (rules, against))
        return review(own, laws, shelf, shelf.day)

    def encoders(self) -> Encoders | None:
        """None where it answers light. If that is for want of the models, it says so once."""
        found = None if self._light else installed_encoders()
        if not (found or self._light or self._has_warned):
            self._has_warned = True
            log.warning(
                "Answering without the neural models; `jobun models fetch` installs them, and --light hides this."
            )
        return found

    def prepare(self) -> None:
        """Does now all that a first question would wait for. It starts no thread, so a server may fork afterwards."""
        encoders = self.encoders()
        self.shelf().bank.prepare(encoders.sentences if encoders else None)
        if encoders:
            encoders.load()

    def shelf(self, as_of: date | str | None = None) -> Shelf:
        """The laws in force on that day, or today."""
        return self.library.shelf(_day(as_of))

    def close(self) -> None:
        self.library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _filters(
    shelf: Shelf, law: str | Sequence[str] | None, kind: str | Sequence[str] | None, part: str | None
) -> "Filters":
    from jobun.index.browsing.search import Filters

    return Filters.named(_laws(shelf, law), kind, part)


def _laws(shelf: Shelf, names: str | Sequence[str] | None) -> list[LawInfo]:
    return [find_law(shelf, name) for name in law_names(shelf, names)]


def _chosen(shelf: Shelf, provision: str) -> Entry:
    law_id, _, key = provision.rpartition(" ")
    exact = [entry for law in shelf.named(law_id)[:1] for entry in shelf.entries(law, key)[:1]] if key else []
    return (exact or find_provision(shelf, provision)[1])[0]


def _day(day: date | str | None) -> date | None:
    return parse_date(day) if isinstance(day, str) else day
