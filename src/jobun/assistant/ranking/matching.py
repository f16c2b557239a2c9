"""Which keywords of a question stand in which zones of which shelf, as one array."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jobun.assistant.question.query import Query
from jobun.index.analysis import PARAPHRASED, ZONES, Analysis, Zone
from jobun.learning.vectoriser import Floats

LAW_TITLE = len(ZONES)
"""The zone after the last of `ZONES`: the title of the candidate's law."""
_HEADING_BIT = 1 << ZONES.index(Zone.HEADING)
_ZONE_BITS = 1 << np.arange(LAW_TITLE + 1)


@dataclass(frozen=True, slots=True)
class Matches:
    strength: Floats
    """By candidate, zone and keyword: 1 for the word itself, less for a synonym, 0 for neither."""

    def within(self, *zones: Zone) -> Floats:
        """By candidate and keyword, the best of these zones."""
        best: Floats = self.strength[:, [ZONES.index(zone) for zone in zones]].max(axis=1)
        return best


def match(query: Query, found: Sequence[Analysis]) -> Matches:
    question, ablation = query.question, query.ablation
    spellings = [[(keyword.term, 1.0), *keyword.synonyms] for keyword in question.keywords]
    flat = [spelling for group in spellings for spelling in group]
    columns = {term: column for column, term in enumerate(dict.fromkeys(term for term, _ in flat))}
    wanted = columns.keys()
    paraphrased = {PARAPHRASED + term: columns[term] for term in wanted} if ablation.paraphrases else {}
    bits = np.zeros((len(found), len(columns)), np.int32)
    for row, analysis in zip(bits, found, strict=True):
        for term in wanted & analysis.zones_of.keys():
            row[columns[term]] = analysis.zones_of[term]
        for term in wanted & analysis.title_terms:
            row[columns[term]] |= 1 << LAW_TITLE
        for term in paraphrased.keys() & analysis.zones_of.keys():
            row[paraphrased[term]] |= _HEADING_BIT
        if not ablation.keeps_headings(analysis.entry):
            row &= ~_HEADING_BIT
    present = (bits[:, None, [columns[term] for term, _ in flat]] & _ZONE_BITS[:, None]) > 0
    weighted = present * np.array([strength for _, strength in flat], np.float32)
    starts = np.cumsum([0, *map(len, spellings[:-1])])
    return Matches(np.maximum.reduceat(weighted, starts, axis=2))
