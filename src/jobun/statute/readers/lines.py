"""What every format without e-Gov's structure is reduced to: lines, and the labels that they start with."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from jobun.japanese.numerals import to_int
from jobun.statute.cells import Cell

IROHA = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
AIUEO = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
ROMAN = tuple(
    tens + ones
    for tens in ("", "x", "xx", "xxx")
    for ones in ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
)
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟"
DIVISIONS = "編章節款目"
LIST_BULLETS = ("・", "●", "■", "◆", "•")
BULLETS = (*LIST_BULLETS, "※")

_KANJI = "[〇一二三四五六七八九十百千]{1,8}"
_DIGITS = "[0-9０-９]{1,4}"
_N = f"(?:{_KANJI}|{_DIGITS})"
_BRANCHES = f"(?:[のノ]{_N}){{0,6}}"
# Without 第, as in 2項 and 3条（目的）, only what follows tells a label from a citation.
_WITHOUT_DAI = (
    rf"(?={_DIGITS} ?[条章節項号]{_BRANCHES}(?:\s+\S|[:：.．]|[（(【].{{1,40}}[）)】](?:\s|$))"
    rf"|{_DIGITS}項(?![目0-9０-９])|{_KANJI}項\s+\S)"
)
_NAMED = rf"(?:第\s?|{_WITHOUT_DAI}){_N}\s?(?P<unit>[条條{DIVISIONS}項号]){_BRANCHES}"
_RANGE = "(?:から|及び|及|乃至|・|、|[～〜―~-])"
_NAMED_LABEL = re.compile(rf"(?P<first>{_NAMED})(?:{_RANGE}(?P<last>第{_N}(?P=unit){_BRANCHES})(?:まで)?(?=\s|$))?")
_SIGN = f"(?:{_N}|[ア-ン]|[a-zａ-ｚ]|[ivxｉｖｘ]{{2,6}}|[ⅰ-ⅻ])"
_LIST_LABEL = re.compile(
    rf"(?P<first>[（(]{_SIGN}[）)]{_BRANCHES}|[①-⑳㉑-㉟⑴-⒛㈠-㈩]|○?{_SIGN}(?:[.．](?![0-9０-９])|[）)]|(?<=[0-9０-９])、(?![0-9０-９])|{_BRANCHES}))"
    rf"(?:{_RANGE}(?P<last>[（(]?{_SIGN}[）)]?{_BRANCHES})(?:まで)?(?=\s|$))?"
)
_LOOK_ALIKES = {
    first + place: ord(CIRCLED[skipped + place])
    for first, skipped in ((ord("➀"), 0), (ord("❶"), 0), (ord("➊"), 0), (ord("⓵"), 0), (ord("⓫"), 10), (ord("㊀"), 0))
    for place in range(10)
}
_BRACKETED_PARAGRAPH = re.compile(rf"[（(【〔]第?({_N})項[）)】〕](?=\s+\S)")
_FULLY_CITED = re.compile(rf"第{_DIGITS}条{_BRANCHES}\s?第?(?![1１]項)({_DIGITS})項(?=\s+[^\u3000\t]+。$)")
_FIRST_PARAGRAPH = re.compile(r"\s+第?[1１一]項(?=\s+\S)|第?[1１]項(?=\s+[^\u3000\t]+。$)")
_MISTYPED_TWO = re.compile("^第[一二三四五六七八九十百]{0,4}ニ[一二三四五六七八九十]{0,2}[条章節項号]")


class Break(Enum):
    """What the break before a line means."""

    FIRM = auto()
    """The line starts something."""
    LOOSE = auto()
    """It may only carry on the line before."""
    WRAPPED = auto()
    """The line before reached the margin."""


@dataclass(frozen=True)
class Label:
    """第三条の二, ２, 一 or （イ） at the start of a line."""

    printed: str
    style: str
    """The unit (条, 章, 号) of a named label; for others, the first of its series: 一, (1), 1., ①, イ."""
    numbers: tuple[int, ...]
    through: tuple[int, ...]
    body: str
    set_apart: bool
    """A space or the line's end follows it."""

    def follows(self, last: tuple[int, ...]) -> bool:
        """After 3の2 come 3の2の2, 3の3 and 4."""
        successors = [(*last[:depth], last[depth] + 1) for depth in range(len(last))]
        return self.numbers in (*successors, (*last, 2)) if last else self.numbers == (1,)


@dataclass(frozen=True)
class Line:
    text: str
    break_: Break = Break.FIRM
    indent: int = 0
    level: int | None = None
    """Its depth in a list, where the format says so."""
    heading: bool = False
    cells: tuple[Cell, ...] = ()
    """Set for a row of a table."""
    place: str = ""
    """Where its writer finds it: line 12, page 3."""
    given: Label | None = None
    """What its number means, where only the whole document can tell."""
    unnumbered: bool = False
    """A figure at its start is one of its words."""

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """Each way to read its start: イ is first in イロハ and second in アイウ."""
        if self.given:
            return (self.given,)
        return () if self.cells or self.unnumbered else _labels(self.text)

    def label(self, styles: str) -> Label | None:
        """Its label, if that has one of these units."""
        return self.labels[0] if self.labels and self.labels[0].style in styles else None


def cell_of(lines: Sequence[Line], rows: int = 1, columns: int = 1, *, continues: bool = False) -> Cell:
    """The cell that holds these lines, some of which may be the rows of a table."""
    parts: list[list[str]] = [[]]
    for index, line in enumerate(lines):
        if index and line.text and any(parts[-1]) and (line.cells or lines[index - 1].cells):
            parts.append([])
        parts[-1].append(line.text)
    first, *below = ("\n".join(part) for part in parts)
    return Cell(first, rows, columns, continues, tuple(below))


def row_of(cells: list[Cell], place: str) -> Line:
    """A table's row. Its text keeps the lines of its cells, for a table that is only layout."""
    flat = (cell._replace(text="\u3000".join(filter(None, cell.text.split("\n")))) for cell in cells)
    return Line("\n".join(cell.text for cell in cells), cells=tuple(flat), place=place)


def _labels(text: str) -> tuple[Label, ...]:
    if named := _BRACKETED_PARAGRAPH.match(text) or _FULLY_CITED.match(text):
        return (Label(named[0], "項", _numbers(named[1]), (), text[named.end() :].strip(), set_apart=True),)
    first = "一" if text.startswith(("ー ", "ー\u3000")) else text[:1].translate(_LOOK_ALIKES)
    meant = _MISTYPED_TWO.sub(lambda typed: typed[0].replace("ニ", "二"), first + text[1:])
    found = _NAMED_LABEL.match(meant) or _LIST_LABEL.match(meant)
    if not found:
        return ()
    is_article = found.re is _NAMED_LABEL and found["unit"] == "条"
    end = ((is_article and _FIRST_PARAGRAPH.match(text, found.end())) or found).end()
    rest = re.sub("^[:：]|^[.．](?![0-9０-９])" if found.re is _NAMED_LABEL else "^[:：]", " ", text[end:])
    if found.re is _NAMED_LABEL:
        readings = {found["unit"].replace("條", "条"): (_numbers(found["first"]), _numbers(found["last"] or ""))}
    else:
        ends = _places(found["last"]) if found["last"] else {}
        readings = {style: (numbers, ends.get(style, ())) for style, numbers in _places(found["first"]).items()}
    return tuple(
        Label(text[: found.end()], style, numbers, through, rest.strip(), not rest or rest[0].isspace())
        for style, (numbers, through) in readings.items()
    )


def _numbers(label: str) -> tuple[int, ...]:
    return tuple(map(to_int, re.findall(_N, label)))


def _places(label: str) -> dict[str, tuple[int, ...]]:
    """The label's place in each series that holds it."""
    plain = unicodedata.normalize("NFKC", label).replace("、", ".")
    if "①" <= label <= "⑳" or "㉑" <= label <= "㉟":
        return {"①": (int(plain),)}
    parts = re.fullmatch(rf"([(○]?)({_N}|[ア-ン]|[a-z]+)([.)]?)({_BRANCHES})", plain)
    if not parts:
        return {}
    before, sign, after, branches = parts.groups()
    if re.fullmatch(_N, sign):
        places = {"1" if sign.isdigit() else "一": to_int(sign)}
    else:
        series = {"イ": ("", *IROHA), "ア": ("", *AIUEO), "a": ("", *ALPHABET), "i": ROMAN}
        places = {first: signs.index(sign) for first, signs in series.items() if sign in signs}
        places |= {"一": 2} if sign == "ニ" else {}  # often typed for 二
    return {before + first + after: (place, *_numbers(branches)) for first, place in places.items()}
