"""The thesis's measures of how well a analysis matches a question (its section 5.4.4)."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from jobun.index.analysis import Analysis
from jobun.index.model import idf
from jobun.japanese.terms import bigrams, dependencies, terms

K1, B, K3 = 1.2, 0.75, 1000
VIEWS = ("words", "bigrams", "dependencies")
NAMES = (
    *(f"{measure}_{view}" for view in VIEWS for measure in ("bm25", "tfidf", "overall_match")),
    "same_word_sequence",
    "answer_span",
    "same_sentence_match",
    "informativeness",
)


@dataclass(frozen=True, slots=True)
class Query:
    """One view of a question, with what the collection says of its terms."""

    counts: Mapping[str, int]
    idf: Mapping[str, float]
    average_length: float


def query_over(counts: Mapping[str, int], collection: Sequence[Counter[str]]) -> Query:
    frequencies = Counter(term for bag in collection for term in bag.keys() & counts.keys())
    weights = {term: idf(frequencies[term], len(collection)) for term in counts}
    return Query(counts, weights, sum(bag.total() for bag in collection) / max(1, len(collection)) or 1.0)


def bm25(query: Query, bag: Counter[str], shared: Iterable[str]) -> float:
    """Equation 5.6, over the terms that the two share."""
    norm = K1 * (1 - B + B * bag.total() / query.average_length)
    return sum(
        query.idf[term] * (K1 + 1) * bag[term] / (norm + bag[term]) * (K3 + 1) * asked / (K3 + asked)
        for term in shared
        if (asked := query.counts[term])
    )


def tfidf(query: Query, bag: Counter[str], shared: Iterable[str]) -> float:
    """With the analysis's length as its norm, which needs no statistics for the words that were not asked."""
    return sum(query.counts[term] * math.sqrt(bag[term]) * query.idf[term] ** 2 for term in shared) / math.sqrt(
        bag.total() or 1
    )


def measure(sketched: str, analyses: Sequence[Analysis], collection: Sequence[Analysis] = ()) -> list[list[float]]:
    """A row of `NAMES` for each analysis. Term statistics come from `collection`, or else from the analyses."""
    asked = terms(sketched)
    views = (asked, bigrams(sketched), dependencies(sketched))
    queries = [
        query_over(Counter(view), [analysis.bags[index] for analysis in collection or analyses])
        for index, view in enumerate(views)
    ]
    order = {term: place for place, term in enumerate(dict.fromkeys(asked))}
    rows = []
    for analysis in analyses:
        row = []
        for query, bag in zip(queries, analysis.bags, strict=True):
            if shared := sorted(bag.keys() & query.counts.keys()):
                row += [bm25(query, bag, shared), tfidf(query, bag, shared), len(shared) / len(query.counts)]
            else:
                row += [0.0, 0.0, 0.0]
        rows.append(row + _density(order, analysis))
    return rows


def _density(order: Mapping[str, int], analysis: Analysis) -> list[float]:
    places = [place for place, word in enumerate(analysis.words) if word in order]
    size, length = len(order) or 1, len(analysis.words) or 1
    return [
        _longest_rising([order[analysis.words[place]] for place in places]) / size,
        (places[-1] - places[0]) / length if places else 0.0,
        max(len(sentence & order.keys()) for sentence in analysis.sentences[:30]) / size,
        (length - len(places)) / length,
    ]


def _longest_rising(values: Sequence[int]) -> int:
    tails: list[int] = []
    for value in values:
        place = bisect_left(tails, value)
        tails[place : place + 1] = [value]
    return len(tails)
