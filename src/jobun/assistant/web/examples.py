"""Example questions that fit the loaded laws. Each is tried first, and kept only if its own article answers it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from jobun.assistant.answer import Status
from jobun.assistant.assistant import Assistant
from jobun.index.shelf import Shelf
from jobun.index.storage.cache import BoundedCache
from jobun.index.storage.places import anchor_of
from jobun.japanese.data_files import rows
from jobun.statute.citation import display
from jobun.statute.model import MAIN, LawInfo

_SHOWN = 4
_TRIED = 20
_DRAWN_FROM_A_LAW = 8
_LAWS_DRAWN_ON = 3
_MOST_ASKED = 40
_KEPT = 64
_ASKING_CLAUSE = re.compile("[^、]{8,32}か(?=、|$)")


class _Candidate(NamedTuple):
    question: str
    law: LawInfo
    article: str


class Examples:
    def __init__(self, assistant: Assistant, operators: Sequence[str]) -> None:
        self._assistant = assistant
        self._operators = tuple(operators)
        self._found: BoundedCache[int, tuple[str, ...]] = BoundedCache(_KEPT)

    def of(self, shelf: Shelf, chosen: Sequence[LawInfo] = ()) -> tuple[str, ...]:
        """The operator's own, unless the visitor has chosen a law."""
        if self._operators and not chosen:
            return self._operators
        key = hash((bool(chosen), *(chosen or shelf.laws())))
        found = self._found.get(key)
        return self._found.put(key, self._choose(shelf, chosen)) if found is None else found

    def _choose(self, shelf: Shelf, chosen: Sequence[LawInfo]) -> tuple[str, ...]:
        laws = sorted(chosen or shelf.laws(), key=lambda one: len(one.title))[:_LAWS_DRAWN_ON]
        written = (
            _Candidate(question, titled, article)
            for title, article, question in rows("examples.tsv")
            for titled in shelf.named(title)
            if not chosen or titled in chosen
        )
        drawn = (candidate for one in laws for candidate in _drawn_from(shelf, one))
        by_article: dict[tuple[LawInfo, str], str] = {}
        for candidate in islice(chain(written, drawn), _TRIED):
            if len(by_article) < _SHOWN and self._is_answered(candidate, shelf, chosen):
                by_article.setdefault((candidate.law, candidate.article), candidate.question)
        return tuple(by_article.values()) or tuple(_by_number(shelf, one) for one in laws)

    def _is_answered(self, candidate: _Candidate, shelf: Shelf, chosen: Sequence[LawInfo]) -> bool:
        answer = self._assistant.ask(candidate.question, law=[law.law_id for law in chosen], as_of=shelf.day)
        if answer.status is not Status.ANSWERED:
            return False
        main = answer.citations[0]
        return main.law == candidate.law and anchor_of(main.provision) == candidate.article


def _drawn_from(shelf: Shelf, law: LawInfo) -> Iterator[_Candidate]:
    """From the bank where it knows the law, else from captions; spread over the whole law."""
    main = [entry for entry in shelf.entries(law) if entry.provision.scope == MAIN and not entry.provision.deleted]
    banked = sorted(
        ((row, entry) for entry in main for row in shelf.bank.rows_of(entry)), key=lambda pair: -pair[0].weight
    )
    headed = {
        f"{found[0]}？": entry
        for row, entry in banked[:_MOST_ASKED]
        for found in list(filter(None, map(_ASKING_CLAUSE.match, row.questions)))[:1]
    }
    captioned = {
        f"{entry.provision.caption}について教えてください": entry
        for entry in main
        if 3 <= len(entry.provision.caption) <= 20
    }
    questions = list((headed or captioned).items())
    step = max(1, len(questions) // _DRAWN_FROM_A_LAW)
    for question, entry in questions[step // 2 :: step]:
        yield _Candidate(question, entry.law, entry.provision.article_key)


def _by_number(shelf: Shelf, law: LawInfo) -> str:
    return f"{law.title}{display(shelf.entries(law)[0].provision.article_key)}の内容は？"
