"""Joins the candidates of every source, and keeps what each source made of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

import numpy as np

from jobun.assistant.question.query import Query
from jobun.assistant.retrieval import links, words
from jobun.index.analysis import Analysis
from jobun.learning.vectoriser import Floats


class Source(StrEnum):
    WORDS = "words"
    ASKED_WORDS = "asked_words"
    GIVEN_WORDS = "given_words"
    PAIRED = "paired"
    CITED = "cited"
    CITING = "citing"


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
    whole, given = _relative(words.by_whole_question(query)), _relative(words.by_what_is_given(query))
    seeds = dict(islice(whole.items(), 4))
    seeds |= {one: seeds.get(one, score / 2) for one, score in islice(given.items(), 2)}
    found = {
        Source.WORDS: whole,
        Source.ASKED_WORDS: words.by_what_is_asked(query),
        Source.GIVEN_WORDS: given,
        Source.PAIRED: links.paired_with(query, seeds),
        Source.CITED: links.cited_by_question(query),
        Source.CITING: links.citing_the_cited(query),
    }
    everyone = query.shelf.analyses(dict.fromkeys(one for scores in found.values() for one in scores))
    return Pool(tuple(one for one in everyone if one.entry.id in found[Source.CITED] or _says_something(one)), found)


def _relative(scores: Mapping[int, float]) -> dict[int, float]:
    best = max(scores.values(), default=1)
    return {one: score / best for one, score in scores.items()}


def _says_something(candidate: Analysis) -> bool:
    provision = candidate.entry.provision
    return not provision.deleted and provision.text not in ("", "略")
