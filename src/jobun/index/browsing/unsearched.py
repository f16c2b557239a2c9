"""The laws that a look at a past day passes over, since the library holds only later texts of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from jobun.index.shelf import Shelf
from jobun.japanese.periods import ERAS
from jobun.statute.force import written_day
from jobun.statute.model import LawInfo
from jobun.statute.places_json import law_json

_NAMED = 3


@dataclass(frozen=True, slots=True)
class Unsearched:
    day: date
    laws: tuple[LawInfo, ...]
    """The first stored revision of each."""

    @property
    def in_japanese(self) -> str:
        titles = "、".join(law.title for law in self.laws[:_NAMED]) + "など" * (len(self.laws) > _NAMED)
        return (
            f"{len(self.laws):,}法令（{titles}）は、{written_day(self.day)}時点の条文が収録されていないため、"
            f"調べていません。管理者は jobun add 法令名かファイル --revision {self.day} で追加できます。"
        )

    @property
    def in_english(self) -> str:
        return f"{self._fact} To add it: {self._command}"

    def to_json(self) -> dict[str, Any]:
        laws = [law_json(law) for law in self.laws[:_NAMED]]
        return {"count": len(self.laws), "laws": laws, "message": self._fact, "operator_command": self._command}

    @property
    def _fact(self) -> str:
        titles = ", ".join(law.title for law in self.laws[:_NAMED]) + ", …" * (len(self.laws) > _NAMED)
        return f"Not searched, as the library has no text for {self.day}: {len(self.laws):,} of its laws ({titles})."

    @property
    def _command(self) -> str:
        return f"jobun add LAW_OR_FILE --revision {self.day}"


def unsearched(shelf: Shelf, is_wanted: Callable[[LawInfo], bool] = lambda _: True) -> Unsearched | None:
    laws = tuple(law for law in shelf.lacking if is_wanted(law) and not _is_made_after(law, shelf.day))
    return Unsearched(shelf.day, laws) if laws else None


def _is_made_after(law: LawInfo, day: date) -> bool:
    """By the year of its number, which is all that is known."""
    made = re.match(f"({'|'.join(ERAS)})(元|[0-9]+)年", law.number)
    return bool(made and ERAS[made[1]] + int(made[2].replace("元", "1")) > day.year)
