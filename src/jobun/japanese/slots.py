"""The slot that a question asks to have filled: who, when, how much, on what condition…"""

import re
from dataclasses import dataclass
from functools import cache

from jobun.japanese.wordlists import rows


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    asked_by: re.Pattern[str] | None = None
    filled_by: re.Pattern[str] | None = None

    @property
    def term(self) -> str:
        """How it is written among search terms. No word starts with a question mark."""
        return f"?{self.name}"


KEYWORDS = Slot("keywords")
"""For a question that only names a subject."""
QUANTITIES = frozenset({"age", "rate", "count", "deadline", "duration", "amount"})


@cache
def slots() -> tuple[Slot, ...]:
    return tuple(
        Slot(name, re.compile(asked), re.compile(filled[0]) if filled and filled[0] else None)
        for name, asked, *filled in rows("slots.tsv")
    )


def slot_of(*wordings: str) -> Slot:
    """The slot of the first wording that has one; pass the asking clause before the whole question."""
    found = [
        next((slot for slot in slots() if slot.asked_by and slot.asked_by.search(wording)), KEYWORDS)
        for wording in wordings
    ]
    return next((slot for slot in found if slot is not KEYWORDS), KEYWORDS)
