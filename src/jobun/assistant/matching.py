"""Which keywords of a question stand in which zones of which passages, as one array."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jobun.assistant.passage import ZONES, Passage, Passages
from jobun.assistant.question import Question
from jobun.index.analysis import Zone
from jobun.ranking.vectoriser import Floats

LAW_TITLE = len(ZONES)
"""The zone after the last of `ZONES`: the title of the passage's law."""
_ZONE_BITS = 1 << np.arange(LAW_TITLE + 1)


@dataclass(frozen=True, slots=True)
class Matches:
    strength: Floats
    """By passage, zone and keyword: 1 for the word itself, less for a synonym, 0 for neither."""

    def within(self, *zones: Zone) -> Floats:
        """By passage and keyword, the best of these zones."""
        best: Floats = self.strength[:, [ZONES.index(zone) for zone in zones]].max(axis=1)
        return best


def match(question: Question, found: Sequence[Passage], passages: Passages) -> Matches:
    spellings = [[(keyword.term, 1.0), *keyword.synonyms] for keyword in question.keywords]
    flat = [spelling for group in spellings for spelling in group]
    columns = {term: column for column, term in enumerate(dict.fromkeys(term for term, _ in flat))}
    wanted = columns.keys()
    bits = np.zeros((len(found), len(columns)), np.int32)
    for row, passage in zip(bits, found, strict=True):
        for term in wanted & passage.zones_of.keys():
            row[columns[term]] = passage.zones_of[term]
        for term in wanted & passages.law_terms(passage.entry.law):
            row[columns[term]] |= 1 << LAW_TITLE
    present = (bits[:, None, [columns[term] for term, _ in flat]] & _ZONE_BITS[:, None]) > 0
    weighted = present * np.array([strength for _, strength in flat], np.float32)
    starts = np.cumsum([0, *map(len, spellings[:-1])])
    return Matches(np.maximum.reduceat(weighted, starts, axis=2))
