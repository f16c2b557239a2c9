"""Lists and ranges of citations as people type them: 民法709条、710条 and 労基法32条から36条まで."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from jobun.errors import InputError
from jobun.japanese.numerals import NUMBER
from jobun.statute.citation import LONGEST_CITATION, SENTENCE_PART, Citation, display, parse_citation

MOST_LISTED = 50

_UNITS = "編章節款目条項号"
_UNTIL = rf"から|乃至|ないし|[〜～~]|[-－–—](?=第?{NUMBER}[{_UNITS}])"
_AND = "及び|および|並びに|ならびに|又は|または|若しくは|もしくは|と"
_COMMA = r"[\s、,，・･;；]"
_SEPARATOR = re.compile(
    rf"\s*(?P<until>{_UNTIL})\s*|(?:まで|迄)?{_COMMA}*(?:{_AND}){_COMMA}*|(?:まで|迄){_COMMA}*|(?P<comma>{_COMMA}+)"
)
# 709・710条 and 32〜36条 write their unit once.
_WITHOUT_UNIT = re.compile(r"(?<![のノ\-－\d表式])(?<![表式]第)\d+(?=(?:(?:[、,，・〜～~\-－]|から)\d+)+([条項号章]))")
_SAME = re.compile("^(?:同[法令条項号]|本則)")
_FIRST_UNIT = re.compile(rf"第?\s?{NUMBER}\s?([{_UNITS}])")
_STEP = re.compile(rf"第\d+([{_UNITS}])(?!.*附則)")
_PARTS = {"本文": "本文", "ただし|但": "ただし書", "前段": "前段", "後段": "後段", "柱書|列記": "柱書", "各号": "各号"}
_LAST_SUBITEM = {"[ア-ン]": "[ア-ン].*$", r"[（(]\w{1,4}[）)]": r"\(\w+\)$"}


@dataclass(frozen=True, slots=True)
class CitedRange:
    law: str
    """As typed here or earlier in the list; empty if none was."""
    key: str
    through: str = ""
    """The last key of a range; empty for a single citation."""
    part: str = ""
    """本文, ただし書, 前段, 後段, 柱書 or 各号, of the last key."""


def parse_citations(text: str, titles: Collection[str] = ()) -> list[CitedRange]:
    """民法709条、710条から712条まで is 第709条, and 第710条 through 第712条, both of 民法.

    A member takes what it leaves out from the one before it. One of `titles` is never cut, whatever it holds.
    """
    if len(text) > LONGEST_CITATION:
        raise InputError(f"a citation or a list of them has at most {LONGEST_CITATION} characters")
    ranges: list[CitedRange] = []
    for cited, typed, ends_range in _members(_WITHOUT_UNIT.sub(r"\g<0>\1", text.strip()), titles):
        if not ends_range:
            ranges.append(CitedRange(cited.law, cited.key, part=_part(typed)))
        elif ranges[-1].through or cited.law != ranges[-1].law:
            raise InputError("a range has two ends, both in one law, as in 労働基準法32条から36条まで")
        else:
            ranges[-1] = CitedRange(cited.law, ranges[-1].key, cited.key, _part(typed))
    if len(ranges) > MOST_LISTED:
        raise InputError(f"a list has at most {MOST_LISTED} citations")
    return list(dict.fromkeys(ranges))


def display_list(keys: str) -> str:
    """`display` for each key of a range or list."""
    return "".join(map(display, re.split("(、|から)", keys)))


def _members(text: str, titles: Collection[str]) -> Iterator[tuple[Citation, str, bool]]:
    """Each citation, its words, and whether it ends a range. 及び parts two only after a whole citation."""
    separators = list(_SEPARATOR.finditer(text))
    ends = [*(one.start() for one in separators), len(text)][1:]
    start, ends_range = 0, False
    before: Citation | None = None
    for separator, end in zip(separators, ends, strict=True):
        cited = _read_or_none(text[start : separator.start()], before)
        if not cited or any(text.startswith(one, start) and start + len(one) > separator.start() for one in titles):
            continue
        if separator["comma"] and _goes_on(cited, _read_or_none(text[start:end], before), separator[0]):
            continue
        yield cited, text[start : separator.start()], ends_range
        start, before, ends_range = separator.end(), cited, bool(separator["until"])
    if start < len(text) or not before:
        yield _read(text[start:], before), text[start:], ends_range
    elif ends_range:
        raise InputError("the range has no end; write it as in 労働基準法32条から36条まで")


def _part(typed: str) -> str:
    found = SENTENCE_PART.search(typed)
    return next((name for sign, name in _PARTS.items() if found and re.search(sign, found[0])), "")


def _goes_on(cited: Citation, longer: Citation | None, comma: str) -> bool:
    """12条 4項 and 第3章・第2節 are one citation each; 第1章・第2章 and 第4章、89条 are two."""
    if not longer or longer.law != cited.law:
        return False
    depths = [_UNITS.index(unit) for unit in _STEP.findall(longer.key)]
    return depths == sorted(set(depths)) and (longer.key.startswith(cited.key) or "、" not in comma)


def _read_or_none(typed: str, before: Citation | None) -> Citation | None:
    try:
        return _read(typed, before)
    except InputError:
        return None


def _read(typed: str, before: Citation | None) -> Citation:
    if not before:
        return parse_citation(typed)
    own = _SAME.sub("", typed)
    cited = parse_citation(own if typed.startswith(("本則", "同法", "同令")) else _completed(own, before.key))
    return Citation(cited.law or before.law, cited.key)


def _completed(typed: str, key: str) -> str:
    """After 第32条第1項, 2項 is 第32条2項. A bare number or letter takes the place of the last one."""
    if bare := re.fullmatch(rf"[第の]?({NUMBER})", typed):
        return re.sub(r"\d+(?=\D*$)", bare[1], key)
    for label, last in _LAST_SUBITEM.items():
        if re.fullmatch(label, typed):
            return re.sub(last, "", key) + typed
    if SENTENCE_PART.fullmatch(typed):
        return key
    unit, steps = _FIRST_UNIT.match(typed), list(_STEP.finditer(key))
    if not unit or not steps:
        return typed
    replaced = (step.start() for step in steps if _UNITS.index(step[1]) >= _UNITS.index(unit[1]))
    return key[: next(replaced, len(key))] + typed
