"""Candidates by the question's words: BM25 for the whole of it, for what is asked, and for what is given."""

from collections import defaultdict
from collections.abc import Callable

from jobun.assistant.question.analysis import Keyword
from jobun.assistant.question.query import Query
from jobun.index.analysis import PARAPHRASED
from jobun.index.model import Field, Term
from jobun.japanese.logic import Role

_WHOLE = {Field.OWN: 1.0, Field.REFERRED: 0.45, Field.CAPTION: 0.5, Field.HEADING: 0.8, Field.LAW: 0.4}
_OWN_WORDS = {Field.OWN: 1.0, Field.CAPTION: 0.5, Field.LAW: 0.4}
_SYNONYM_SHARE = 0.6
_SLOT_WEIGHT = 0.6


def by_whole_question(query: Query) -> dict[int, float]:
    return _search(query, _WHOLE, 30, lambda _: True)


def by_what_is_asked(query: Query) -> dict[int, float]:
    return _search(query, _OWN_WORDS, 10, lambda keyword: not keyword.background)


def by_what_is_given(query: Query) -> dict[int, float]:
    return _search(query, _OWN_WORDS, 6, lambda keyword: keyword.roles != {Role.EFFECT})


def _search(
    query: Query, fields: dict[Field, float], limit: int, wanted: Callable[[Keyword], bool]
) -> dict[int, float]:
    ablation = query.ablation
    is_used = {Field.HEADING: ablation.headings > 0, Field.REFERRED: ablation.references}
    terms = [term for term in _terms(query, fields, wanted) if is_used.get(term.field, True)]
    if ablation.paraphrases:
        terms += [term._replace(text=PARAPHRASED + term.text) for term in terms if term.field is Field.HEADING]
    return dict(query.shelf.search(terms, limit, query.scope.laws))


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
    asks_the_same = Field.HEADING in fields and boosts and question.slot.filled_by
    return [Term(Field.HEADING, question.slot.term, _SLOT_WEIGHT)] * bool(asks_the_same) + [
        Term(field, term, boost * weight)
        for term, boost in boosts.items()
        if term in weights.idf
        for field, weight in fields.items()
    ]
