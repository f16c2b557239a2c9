"""The numbers that Word prints before the paragraphs of a list, and does not store."""

import re

from jobun.statute.readers.counters import counter
from jobun.statute.readers.markup import Element
from jobun.statute.readers.word_values import attribute_of, inherited, integer, value_of

_LEVELS = 9


class Lists:
    def __init__(self, numbering: Element) -> None:
        self._lists = {attribute_of(entry, "numId"): entry for entry in numbering.iterfind("{*}num")}
        self._schemes = {attribute_of(entry, "abstractNumId"): entry for entry in numbering.iterfind("{*}abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def label(self, formats: list[Element]) -> tuple[str | None, int]:
        """Counts the paragraph in its list. The label is None for a bullet and empty outside a list."""
        list_id = inherited(formats, "pPr/numPr/numId")
        scheme = self._scheme(list_id)
        if scheme is None:
            return "", 0
        levels = {integer(attribute_of(entry, "ilvl")): entry for entry in scheme.iterfind("{*}lvl")}
        styled = (
            at
            for at, entry in levels.items()
            if value_of(entry, "pStyle") == (value_of(formats[0], "pPr/pStyle") or None)
        )
        level = integer(inherited(formats, "pPr/numPr/ilvl"), next(styled, 0))
        # Lists of one scheme count on together, unless one says where it starts.
        counts = self._counts.setdefault(scheme, {})
        for override in self._lists[list_id].iterfind("{*}lvlOverride"):
            at = integer(attribute_of(override, "ilvl"))
            if (replacement := override.find("{*}lvl")) is not None:
                levels[at] = replacement
            if at == level and (list_id, at) not in self._begun and (start := value_of(override, "startOverride")):
                counts[at] = integer(start) - 1
        self._begun.add((list_id, level))
        if level not in levels:
            return "", 0
        _count(counts, levels, level)
        if value_of(levels[level], "numFmt") == "bullet":
            return None, level
        return re.sub(
            "%([1-9])", lambda at: _shown(counts, levels, int(at[1]) - 1), value_of(levels[level], "lvlText")[:100]
        ), level

    def _scheme(self, list_id: str) -> Element | None:
        scheme = self._schemes.get(value_of(self._lists[list_id], "abstractNumId")) if list_id in self._lists else None
        if scheme is not None and (link := value_of(scheme, "numStyleLink")):
            return next((other for other in self._schemes.values() if value_of(other, "styleLink") == link), None)
        return scheme


def _count(counts: dict[int, int], levels: dict[int, Element], level: int) -> None:
    counts[level] = counts.get(level, integer(value_of(levels[level], "start")) - 1) + 1
    for deeper in range(level + 1, _LEVELS):
        # Articles run on through the chapters by naming no level to restart after.
        if deeper in levels and level < integer(value_of(levels[deeper], "lvlRestart"), deeper):
            counts.pop(deeper, None)


def _shown(counts: dict[int, int], levels: dict[int, Element], level: int) -> str:
    if level not in levels:
        return ""
    return counter(counts.get(level, integer(value_of(levels[level], "start"))), value_of(levels[level], "numFmt"))
