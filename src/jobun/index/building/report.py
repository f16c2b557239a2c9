"""What adding or updating did."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from jobun.statute.model import LawInfo

Progress = Callable[[int, int | None, str], None]
"""Takes how many are done, how many there are if that is known, and the title of the last."""


class Outcome(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"
    SUPERSEDED = "superseded"  # the library has a later revision of the same day


@dataclass(frozen=True, slots=True)
class Added:
    source: str
    law: LawInfo
    outcome: Outcome
    articles: int
    """In the main provisions."""
    provisions: int
    """Paragraphs and appendices, with those of every 附則."""
    warnings: tuple[str, ...] = ()
    """Such as gaps in the numbering."""


@dataclass(frozen=True, slots=True)
class AddReport:
    laws: tuple[Added, ...] = ()
    failures: tuple[str, ...] = ()
    """For each source that was skipped, one line with its name and the cause."""
    notes: tuple[str, ...] = ()
