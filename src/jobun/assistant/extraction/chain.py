"""The chain of provisions that makes the main one the answer: references, definitions, delegation and 準用."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from jobun.assistant.extraction.referred import ReferredAnswer
from jobun.assistant.points import Hop
from jobun.assistant.question.analysis import Question
from jobun.assistant.question.keyword_weights import KeywordWeights
from jobun.index.analysis import Analysis
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.resolver.model import Reference, Relation, State, Target

LONGEST_CHAIN = 8
"""Pieces of evidence shown. They may all lie in one line, however long."""
_LEAST_NEED = 0.12
_MOST_EXPLORED = 12


@dataclass(frozen=True, slots=True)
class Evidence:
    entry: Entry
    hop: Hop
    reference: Reference | None = None
    """The reference that leads to it, where one does."""
    named: Target | None = None


def follow(
    main: Entry,
    pieces: Sequence[Span],
    question: Question,
    weights: KeywordWeights,
    shelf: Shelf,
    referred: ReferredAnswer | None,
) -> list[Evidence]:
    """Best first. A step is needed where the answer's own words take it, or where it explains more of the question."""
    chain: list[Evidence] = []
    seen, arrival = {main.id}, count()
    unexplained = _Unexplained(question, weights)
    unexplained.remove(shelf.analysis(main.id))
    frontier: list[tuple[float, int, Evidence]] = []
    if referred:
        reference = referred.reference
        hop = Hop(0, reference.relation.value, reference.position.of(main.provision.text))
        frontier.append((-math.inf, -1, Evidence(referred.entry, hop, reference, reference.targets[0])))
    source, need = main, 1.0
    while len(chain) < LONGEST_CHAIN:
        for prior, step in _steps(source, len(chain), pieces if not chain else None, question, shelf):
            if step.entry.id not in seen:
                gain = unexplained.share(shelf.analysis(step.entry.id))
                heapq.heappush(frontier, (-(prior * min(need, 1) + 2 * gain), next(arrival), step))
        while frontier and frontier[0][2].entry.id in seen:
            heapq.heappop(frontier)
        if not frontier or -frontier[0][0] < _LEAST_NEED:
            break
        priority, _, step = heapq.heappop(frontier)
        chain.append(step)
        seen.add(step.entry.id)
        unexplained.remove(shelf.analysis(step.entry.id))
        source, need = step.entry, -priority
    return chain


class _Unexplained:
    """The keywords that no provision of the chain has matched so far."""

    def __init__(self, question: Question, weights: KeywordWeights) -> None:
        self._total = sum(weights.rarity) or 1
        self._left = [
            ({keyword.term, *dict(keyword.synonyms)}, rarity)
            for keyword, rarity in zip(question.keywords, weights.rarity, strict=True)
        ]

    def share(self, analysis: Analysis) -> float:
        own = analysis.bags[0].keys()
        return math.fsum(rarity for terms, rarity in self._left if not own.isdisjoint(terms)) / self._total

    def remove(self, analysis: Analysis) -> None:
        self._left = [one for one in self._left if analysis.bags[0].keys().isdisjoint(one[0])]


def _steps(
    source: Entry, index: int, pieces: Sequence[Span] | None, question: Question, shelf: Shelf
) -> Iterator[tuple[float, Evidence]]:
    """Each step from `source`, with how much it is needed whatever it says. Only the main provision has pieces."""
    text = source.provision.text
    for place, link in enumerate(shelf.neighbours.cited(source.id)):
        reference = source.links.references[link.reference]
        if pieces is None:
            prior = 0.3 if reference.position.start < 12 and not place else 0.0
        else:
            is_quoted = any(piece.overlaps(reference.position) for piece in pieces)
            prior = (0.6 if is_quoted else 0.3) / (1 + 0.4 * place)
        hop = Hop(index, link.relation.value, reference.position.of(text))
        yield prior, Evidence(shelf.analysis(link.id).entry, hop, reference, link.named)
    for use in source.links.terms[:_MOST_EXPLORED]:
        is_quoted = pieces is not None and any(piece.covers(span) for piece in pieces for span in use.spans)
        is_asked = use.term in question.text
        if (is_quoted or (is_asked and pieces is not None)) and use.definition.state is not State.FORMER:
            for entry in shelf.locate(source.law, use.definition)[:1]:
                hop = Hop(index, Relation.USES_TERM.value, use.term)
                yield 0.08 + 0.08 * is_quoted * (not is_asked), Evidence(entry, hop, None, use.definition)
    if pieces is not None:
        for other in shelf.analyses(shelf.neighbours.citing(source.id)):
            yield from _applications(source, other, shelf)


def _applications(main: Entry, other: Analysis, shelf: Shelf) -> Iterator[tuple[float, Evidence]]:
    """A 準用 that carries the main provision over to the case in the question."""
    for link in shelf.neighbours.cited(other.entry.id):
        if link.id == main.id and link.relation is Relation.APPLIES:
            yield -0.1, Evidence(other.entry, Hop(0, link.relation.value, "準用", incoming=True))
