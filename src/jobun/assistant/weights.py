"""How much each keyword of a question counts: by its rarity, and by how often such a word proved to matter."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from jobun.assistant.passage import Passages
from jobun.assistant.question import Question
from jobun.assistant.similarity import idf
from jobun.index.model import Field
from jobun.japanese.wordlists import rows

Tally = Mapping[str, tuple[int, int]]
"""For a term: in how many training questions the right provision matched it, and in how many it stood."""
_PRIOR, _PRIOR_WEIGHT = 0.6, 3.0


@dataclass(frozen=True, slots=True)
class Weights:
    idf: Mapping[str, float]
    """Of each term and synonym that the library holds; the rarest possible has 1."""
    trust: tuple[float, ...]
    """For each keyword. 教えて and 必要 say little, however rare they are in statutes."""
    rarity: tuple[float, ...]
    """For each keyword; 0 where the library holds neither it nor a synonym."""


@cache
def shipped_tally() -> Tally:
    return {term: (int(matched), int(seen)) for term, matched, seen in rows("models/keyword-tally.tsv")}


def weigh(question: Question, passages: Passages, tally: Tally) -> Weights:
    shelf = passages.shelf
    rarest = idf(shelf.size, 0)
    known: dict[str, float] = {}
    wanted = {term for one in question.keywords for term in (one.term, *dict(one.synonyms)) if term}
    shelf.expect((Field.OWN, Field.HEADING, Field.CAPTION), wanted)
    for term in wanted:
        in_text = shelf.frequency(Field.OWN, term)
        # A word that is rare in statutes may still be common in headings (もらう).
        in_headings = shelf.frequency(Field.HEADING, term) if passages.method.headings else 0
        if frequency := max(in_text, in_headings) or shelf.frequency(Field.CAPTION, term):
            known[term] = idf(shelf.size, min(frequency, shelf.size)) / rarest
    trust, rarity = [], []
    for keyword in question.keywords:
        matched, seen = tally.get(keyword.name, (0, 0))
        trust.append((matched + _PRIOR * _PRIOR_WEIGHT) / (seen + _PRIOR_WEIGHT) / _PRIOR)
        stand_ins = [known[synonym] for synonym, _ in keyword.synonyms if synonym in known]
        theirs = sum(stand_ins) / len(stand_ins) if stand_ins else 0.0
        own = known.get(keyword.term, theirs)
        rarity.append((own + min(own, theirs)) / 2 if stand_ins else own)
    return Weights(known, tuple(trust), tuple(rarity))
