"""Candidates by the question's words: BM25 for the whole of it, for what is asked, and for what is given."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from jobun.assistant.question.analysis import Keyword
from jobun.assistant.question.query import Query
from jobun.index.model import Field, Term
from jobun.japanese.logic import Role
from jobun.statute.model import LawInfo

_WHOLE = {Field.OWN: 1.0, Field.REFERRED: 0.45, Field.CAPTION: 0.5, Field.LAW: 0.4}
_OWN_WORDS = {Field.OWN: 1.0, Field.CAPTION: 0.5, Field.LAW: 0.4}
_SYNONYM_SHARE = 0.6
_MOST_TERMS = 18


def by_whole_question(query: Query) -> dict[int, float]:
    return _search(query, _WHOLE, 20, lambda _: True)


def by_what_is_asked(query: Query) -> dict[int, float]:
    return _search(query, _OWN_WORDS, 8, lambda keyword: not keyword.background)


def by_what_is_given(query: Query) -> dict[int, float]:
    return _search(query, _OWN_WORDS, 4, lambda keyword: keyword.roles != {Role.EFFECT})


def within(query: Query, laws: Sequence[LawInfo]) -> dict[int, float]:
    """In the laws that the bank points to, where the paragraph itself may have no row."""
    return _search(query, _WHOLE, 6, lambda _: True, laws) if laws else {}


def _search(
    query: Query,
    fields: dict[Field, float],
    limit: int,
    wanted: Callable[[Keyword], bool],
    laws: Sequence[LawInfo] = (),
) -> dict[int, float]:
    terms = [
        one for one in _terms(query, fields, wanted) if one.field is not Field.REFERRED or query.ablation.references
    ]
    return dict(query.shelf.search(terms, limit, laws or query.scope.laws))


def _terms(query: Query, fields: dict[Field, float], wanted: Callable[[Keyword], bool]) -> list[Term]:
    question, weights = query.question, query.weights
    boosts: dict[str, float] = defaultdict(float)
    for keyword, trust in zip(question.keywords, weights.trust, strict=True):
        if wanted(keyword):
            if keyword.term:
                boosts[keyword.term] = max(boosts[keyword.term], trust)
            for synonym, strength in keyword.synonyms:
                share = _SYNONYM_SHARE * strength / len(keyword.synonyms) ** 0.3
                boosts[synonym] = max(boosts[synonym], share * trust)
    # In a large library, the commonest and the faintest terms are most of a search's work and little of its result.
    worth = {term: boost * weights.idf[term] for term, boost in boosts.items() if term in weights.idf}
    searched = sorted(worth, key=lambda term: -worth[term])[: _MOST_TERMS if query.shelf.is_large else None]
    return [Term(field, term, boosts[term] * weight) for term in searched for field, weight in fields.items()]
