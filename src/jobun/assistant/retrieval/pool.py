"""Joins the candidates of every source, and keeps what each source made of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, islice

import numpy as np

from jobun.assistant.question.query import Query
from jobun.assistant.retrieval import bank, conversation, links, vectors, words
from jobun.index.analysis import Analysis
from jobun.learning.vectoriser import Floats


class Source(StrEnum):
    WORDS = "words"
    ASKED_WORDS = "asked_words"
    GIVEN_WORDS = "given_words"
    WORDS_IN_LAW = "words_in_law"
    BANK = "bank"
    QUESTION_VECTORS = "question_vectors"
    TEXT_VECTORS = "text_vectors"
    PAIRED = "paired"
    LAST_ANSWER = "last_answer"
    CITED = "cited"
    CITING = "citing"


_KEPT_WHEN_LARGE = {Source.WORDS: 7, Source.WORDS_IN_LAW: 5, Source.BANK: 11, Source.PAIRED: 4}


@dataclass(frozen=True, slots=True)
class Pool:
    """The candidates for the main provision."""

    candidates: tuple[Analysis, ...]
    found: Mapping[Source, Mapping[int, float]]
    """Each source's scores, on its own scale, by entry id."""

    @property
    def ids(self) -> list[int]:
        return [one.entry.id for one in self.candidates]

    def scores(self, source: Source) -> Floats:
        """For each candidate, its share of that source's best score; 0 where the source did not find it."""
        found = _relative(self.found[source])
        return np.array([found.get(one, 0.0) for one in self.ids])


def gather_pool(query: Query) -> Pool:
    is_large = query.shelf.is_large
    whole = _relative(words.by_whole_question(query))
    given = {} if is_large else _relative(words.by_what_is_given(query))
    seeds = dict(islice(whole.items(), 3))
    seeds |= {one: seeds.get(one, score / 2) for one, score in islice(given.items(), 2)}
    banked = _relative(bank.by_bank(query.match))
    seeds |= {one: seeds.get(one, score / 2) for one, score in islice(banked.items(), 1)}
    found = {
        Source.WORDS: whole,
        Source.ASKED_WORDS: {} if is_large else words.by_what_is_asked(query),
        Source.GIVEN_WORDS: given,
        Source.WORDS_IN_LAW: words.within(query, bank.likely_laws(query.match)) if is_large else {},
        Source.BANK: banked,
        Source.QUESTION_VECTORS: vectors.by_meaning_of_questions(query.match),
        Source.TEXT_VECTORS: vectors.by_meaning_of_text(query.match),
        Source.PAIRED: links.paired_with(query, seeds),
        Source.LAST_ANSWER: conversation.around_the_last_answer(query),
        Source.CITED: links.cited_by_question(query),
        Source.CITING: links.citing_the_cited(query),
    }
    kept = (islice(scores, _KEPT_WHEN_LARGE.get(source) if is_large else None) for source, scores in found.items())
    everyone = query.shelf.analyses(dict.fromkeys(chain.from_iterable(kept)))
    return Pool(tuple(one for one in everyone if one.entry.id in found[Source.CITED] or _says_something(one)), found)


def _relative(scores: Mapping[int, float]) -> dict[int, float]:
    best = max(scores.values(), default=1)
    return {one: score / best for one, score in scores.items()}


def _says_something(candidate: Analysis) -> bool:
    provision = candidate.entry.provision
    return not provision.deleted and provision.text not in ("", "略")
