"""How much each keyword of a question counts: by its rarity, and by how often such a word proved to matter."""

from collections.abc import Mapping
from dataclasses import dataclass

from jobun.assistant.question.analysis import Question
from jobun.assistant.question.bank_match import BankMatch
from jobun.index.model import Field, idf
from jobun.index.shelf import Shelf

Tally = Mapping[str, tuple[int, int]]
"""For a term: in how many training questions the right provision matched it, and in how many it stood."""
_PRIOR, _PRIOR_WEIGHT = 0.6, 3.0


@dataclass(frozen=True, slots=True)
class KeywordWeights:
    idf: Mapping[str, float]
    """Of each term and synonym that the library holds; the rarest possible has 1."""
    trust: tuple[float, ...]
    """For each keyword. 教えて and 必要 say little, however rare they are in statutes."""
    rarity: tuple[float, ...]
    """For each keyword; 0 where the library holds neither it nor a synonym."""


def weigh_keywords(question: Question, shelf: Shelf, tally: Tally, match: BankMatch) -> KeywordWeights:
    rarest = idf(0, shelf.size)
    known: dict[str, float] = {}
    wanted = {term for one in question.keywords for term in (one.term, *dict(one.synonyms)) if term}
    shelf.expect((Field.OWN, Field.CAPTION), wanted)
    rows = int(match.in_scope.sum())
    for term in wanted:
        found = []
        if frequency := shelf.frequency(Field.OWN, term) or shelf.frequency(Field.CAPTION, term):
            found.append(idf(min(frequency, shelf.size), shelf.size) / rarest)
        # A word that is rare in statutes may still be common in questions (もらう).
        if asked := int(match.in_scope[match.bank.rows_with(term)].sum()):
            found.append(idf(asked, rows) / idf(0, rows))
        if found:
            known[term] = min(found)
    trust, rarity = [], []
    for keyword in question.keywords:
        matched, seen = tally.get(keyword.name, (0, 0))
        trust.append((matched + _PRIOR * _PRIOR_WEIGHT) / (seen + _PRIOR_WEIGHT) / _PRIOR)
        stand_ins = [known[synonym] for synonym, _ in keyword.synonyms if synonym in known]
        theirs = sum(stand_ins) / len(stand_ins) if stand_ins else 0.0
        own = known.get(keyword.term, theirs)
        rarity.append((own + min(own, theirs)) / 2 if stand_ins else own)
    return KeywordWeights(known, tuple(trust), tuple(rarity))
