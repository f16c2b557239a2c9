"""Steps 2 and 3: retrieve paragraphs for each part of the question, then add those that a reference pairs them with."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jobun.assistant.passage import Passages
from jobun.assistant.question import Keyword, Question
from jobun.assistant.weights import Weights
from jobun.index.model import Field, Term
from jobun.japanese.logic import Role
from jobun.statute.model import LawInfo

_WHOLE = {Field.OWN: 1.0, Field.REFERRED: 0.45, Field.CAPTION: 0.5, Field.HEADING: 0.8, Field.LAW: 0.4}
_OWN_WORDS = {Field.OWN: 1.0, Field.CAPTION: 0.5, Field.LAW: 0.4}
_SYNONYM_SHARE = 0.6
_SLOT_WEIGHT = 0.6
_PAIRED = 6


@dataclass(frozen=True, slots=True)
class Pool:
    """The candidates for the main provision."""

    ids: tuple[int, ...]
    scores: tuple[float, ...]
    """By the search for the whole question; 0 for one that came in another way."""


def retrieve(question: Question, weights: Weights, passages: Passages, laws: Sequence[LawInfo] = ()) -> Pool:
    is_used = {Field.HEADING: passages.method.headings > 0, Field.REFERRED: passages.method.references}

    def search(fields: dict[Field, float], limit: int, wanted: Callable[[Keyword], bool]) -> dict[int, float]:
        terms = [term for term in _terms(question, weights, fields, wanted) if is_used.get(term.field, True)]
        return dict(passages.shelf.search(terms, limit, laws)) if terms else {}

    whole = search(_WHOLE, 30, lambda _: True)
    asked = search(_OWN_WORDS, 10, lambda keyword: not keyword.background)
    given = search(_OWN_WORDS, 6, lambda keyword: keyword.roles != {Role.EFFECT})
    seeds = dict.fromkeys([*list(whole)[: _PAIRED - 2], *list(given)[:2]])
    paired = [other for seed in seeds for other in pair(seed, passages)]
    if laws:
        paired = [other for other in paired if passages.get(other).entry.law in laws]
    ids = [one for one in dict.fromkeys([*whole, *asked, *given, *paired]) if not _is_deleted(one, passages)]
    return Pool(tuple(ids), tuple(whole.get(one, 0.0) for one in ids))


def pair(entry_id: int, passages: Passages) -> list[int]:
    """The paragraphs that refer to this one, and the first that it refers to."""
    return [*passages.citing(entry_id), *(link.target for link in passages.links(entry_id)[:2])]


def _is_deleted(entry_id: int, passages: Passages) -> bool:
    provision = passages.get(entry_id).entry.provision
    return provision.deleted or provision.text in ("", "略")


def _terms(
    question: Question, weights: Weights, fields: dict[Field, float], wanted: Callable[[Keyword], bool]
) -> list[Term]:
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
