"""The slot that a question asks to have filled: who, when, how much, on what condition…"""

import re
from dataclasses import dataclass
from functools import cache

from jobun.japanese.data_files import rows

_compiled = cache(re.compile)


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    asked_by: re.Pattern[str] | None = None
    filler: str = ""

    @property
    def filled_by(self) -> re.Pattern[str] | None:
        """Compiled on first use: a range of all kanji takes milliseconds, and a question has only one slot."""
        return _compiled(self.filler) if self.filler else None

    @property
    def term(self) -> str:
        """How it is written among search terms. No word starts with a question mark."""
        return f"?{self.name}"


KEYWORDS = Slot("keywords")
"""For a question that only names a subject."""
QUANTITIES = frozenset({"age", "rate", "count", "deadline", "duration", "amount"})
VALUES = QUANTITIES | {"start", "when", "who", "order", "name"}
"""The slots that a few words can fill."""


@cache
def slots() -> tuple[Slot, ...]:
    return tuple(Slot(name, re.compile(asked), "".join(filled)) for name, asked, *filled in rows("slots.tsv"))


def slot_of(*wordings: str) -> Slot:
    """The slot of the first wording that has one; pass the asking clause before the whole question."""
    found = [
        next((slot for slot in slots() if slot.asked_by and slot.asked_by.search(wording)), KEYWORDS)
        for wording in wordings
    ]
    return next((slot for slot in found if slot is not KEYWORDS), KEYWORDS)
