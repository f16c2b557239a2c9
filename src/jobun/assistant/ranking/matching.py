"""Which keywords of a question stand in which zones of which shelf, as one array."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jobun.assistant.question.query import Query
from jobun.index.analysis import ZONES, Analysis, Zone
from jobun.learning.vectoriser import Floats

LAW_TITLE = len(ZONES)
"""The zone after the last of `ZONES`: the title of the candidate's law."""
BANK_ROW = LAW_TITLE + 1
"""And the one after that: the questions of its best row."""
_ZONE_BITS = 1 << np.arange(BANK_ROW + 1)


@dataclass(frozen=True, slots=True)
class Matches:
    strength: Floats
    """By candidate, zone and keyword: 1 for the word itself, less for a synonym, 0 for neither."""

    def within(self, *zones: Zone) -> Floats:
        """By candidate and keyword, the best of these zones."""
        best: Floats = self.strength[:, [ZONES.index(zone) for zone in zones]].max(axis=1)
        return best


def match(query: Query, found: Sequence[Analysis], rows: Sequence[int] = ()) -> Matches:
    """`rows` are the bank's rows of the first candidates; -1 for one that has none."""
    question = query.question
    spellings = [[(keyword.term, 1.0), *keyword.synonyms] for keyword in question.keywords]
    flat = [spelling for group in spellings for spelling in group]
    columns = {term: column for column, term in enumerate(dict.fromkeys(term for term, _ in flat))}
    wanted = columns.keys()
    bits = np.zeros((len(found), len(columns)), np.int32)
    for row, analysis in zip(bits, found, strict=True):
        for term in wanted & analysis.zones_of.keys():
            row[columns[term]] = analysis.zones_of[term]
        for term in wanted & analysis.title_terms:
            row[columns[term]] |= 1 << LAW_TITLE
    for term, column in columns.items() if len(rows) else ():
        holding = query.match.bank.rows_with(term)
        is_held = np.searchsorted(holding, rows, "right") > np.searchsorted(holding, rows)
        bits[: len(rows), column] |= is_held << BANK_ROW
    present = (bits[:, None, [columns[term] for term, _ in flat]] & _ZONE_BITS[:, None]) > 0
    weighted = present * np.array([strength for _, strength in flat], np.float32)
    starts = np.cumsum([0, *map(len, spellings[:-1])])
    return Matches(np.maximum.reduceat(weighted, starts, axis=2))
