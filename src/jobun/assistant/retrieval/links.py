"""Candidates by reference: the thesis's pairing of paragraphs, and the provisions that the question cites."""

from collections.abc import Mapping

from jobun.assistant.question.query import Query

_CITED_FOLLOWED = 4
_TARGETS_PAIRED = 2


def paired_with(query: Query, seeds: Mapping[int, float]) -> dict[int, float]:
    """The paragraphs that refer to a seed, and the first that it refers to, each with its best seed's score."""
    shelf, laws = query.shelf, query.scope.laws
    found: dict[int, float] = {}
    for seed, score in seeds.items() if query.ablation.references else ():
        cited = [one.id for one in shelf.neighbours.cited(seed)[:_TARGETS_PAIRED]]
        for other in (*shelf.neighbours.citing(seed), *cited):
            if not laws or shelf.analysis(other).entry.law in laws:
                found[other] = max(score, found.get(other, 0))
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def cited_by_question(query: Query) -> dict[int, float]:
    return {entry.id: 1.0 for entry in query.scope.cited}


def citing_the_cited(query: Query) -> dict[int, float]:
    followed = query.scope.cited[:_CITED_FOLLOWED] if query.ablation.references else ()
    return {other: 1.0 for entry in followed for other in query.shelf.neighbours.citing(entry.id)}
