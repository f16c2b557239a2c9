"""Candidates by what people ask: the paragraphs whose rows of the bank are nearest to the question."""

import numpy as np

from jobun.assistant.question.bank_match import BankMatch
from jobun.learning.vectoriser import Floats
from jobun.statute.model import LawInfo

_MOST_FOUND, _MOST_TRIED = 14, 40
_LIKELY_SHARE = 0.75


def by_bank(match: BankMatch) -> dict[int, float]:
    return nearest_entries(match, match.scores, _MOST_FOUND)


def nearest_entries(match: BankMatch, scores: Floats, limit: int) -> dict[int, float]:
    """Best first. A row whose paragraph this revision lacks gives none."""
    found: dict[int, float] = {}
    for row in best_rows(scores * match.in_scope, _MOST_TRIED):
        for _, entry, strength in match.entries_of(row):
            found[entry] = max(found.get(entry, 0), float(scores[row]) * strength)
        if len(found) >= limit:
            break
    return dict(sorted(found.items(), key=lambda pair: -pair[1])[:limit])


def likely_laws(match: BankMatch) -> list[LawInfo]:
    rows = best_rows(match.scores * match.in_scope, 4)
    groups = [match.bank.groups[row] for row in rows if match.scores[row] >= _LIKELY_SHARE * match.scores[rows[0]]]
    return list(dict.fromkeys(law for group in groups if group >= 0 and (law := match.bank.laws[group])))


def best_rows(scores: Floats, count: int) -> list[int]:
    """Of those above 0, best first."""
    best = np.argpartition(-scores, count)[:count]
    return [int(row) for row in best[np.lexsort((best, -scores[best]))] if scores[row] > 0]
