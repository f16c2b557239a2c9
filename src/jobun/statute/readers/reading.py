"""What a reader makes of a file, and how it words a warning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from jobun.statute.model import Law

_MOST_NAMED = 8
_LONGEST_QUOTED = 20


@dataclass(frozen=True, slots=True)
class Reading:
    law: Law
    warnings: tuple[str, ...] = ()
    places: Mapping[str, str] = field(default_factory=dict)
    """The page or line on which each provision starts, by its key. Empty for a format that states its structure."""


def listed(fault: str, cases: Sequence[str]) -> list[str]:
    """One warning that names the first few cases, or none."""
    more = f", and {len(cases) - _MOST_NAMED:,} more" if len(cases) > _MOST_NAMED else ""
    return [f"{fault}: {', '.join(cases[:_MOST_NAMED])}{more}"] if cases else []


def quoted(words: str) -> str:
    words = " ".join(words.split())
    return f"「{words[:_LONGEST_QUOTED]}{'…' * (len(words) > _LONGEST_QUOTED)}」"
