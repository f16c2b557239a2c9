"""Candidates by meaning: through the bank's questions, and for own rules by the paragraphs' own words too."""

import numpy as np

from jobun.assistant.question.bank_match import BankMatch
from jobun.assistant.retrieval.bank import nearest_entries

_MOST_FOUND = 8


def by_meaning_of_questions(match: BankMatch) -> dict[int, float]:
    return nearest_entries(match, match.views["meaning"], _MOST_FOUND) if match.encoder else {}


def by_meaning_of_text(match: BankMatch) -> dict[int, float]:
    found: list[tuple[float, int]] = []
    for law in map(match.attached, match.own_rules):
        if law.vectors is not None and match.vector is not None:
            nearness = law.vectors @ match.vector
            found += [(float(nearness[one]), law.first_entry + int(one)) for one in np.argsort(-nearness)[:_MOST_FOUND]]
    return {entry: score for score, entry in sorted(found, reverse=True)[:_MOST_FOUND] if score > 0}
