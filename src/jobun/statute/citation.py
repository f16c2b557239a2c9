"""Citations as people type them, turned into the keys that provisions carry."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from jobun.errors import InputError
from jobun.japanese.numerals import to_int
from jobun.japanese.periods import ERAS
from jobun.japanese.span import Span
from jobun.statute.numbering import APPENDIX_KINDS, appendix_key, law_number, numbered, subitem_label

LONGEST_CITATION = 500
_DIGIT = "[〇一二三四五六七八九十百千0-9０-９]"
_N = f"(?<!{_DIGIT}){_DIGIT}{{1,8}}(?!{_DIGIT})"
_GAP = r"[\s・、の]{0,2}"
# In 12条の4項 the の only joins; in 12条の2週間 and 2条の一部 it brings no number at all.
_BRANCHES = rf"(?:[のノ\-－ー]{_N}(?![項号節款目部つ定般時人週年月日歳回割円%％]|[かカヶケ箇]月)){{0,6}}"
_LAW_NUMBER = rf"(?:{'|'.join(ERAS)})(?:元|{_N})年(?:{_N}月{_N}日)?[^\s（()）第]{{1,40}}第?{_N}号"
_SUBITEM = rf"[ア-ン](?![ァ-ヶー]){_BRANCHES}|[（(](?:{_N}|[ア-ンa-zａ-ｚⅰ-ⅻ]{{1,4}})[）)]"


def _part(name: str, unit: str) -> str:
    return rf"(?P<{name}>第?\s?{_N}\s?{unit}{_BRANCHES})"


_SCOPE = (
    rf"(?:(?P<before>{_LAW_NUMBER})[）)]?\s?(?P<repeat>\([0-9]{{1,3}}\))?|(?P<again>\([0-9]{{1,3}}\)))?"
    rf"(?P<supplement>[附付]\s?則)(?:\s?[（(](?P<after>{_LAW_NUMBER})[）)])?"
)
_ITEM = rf"(?:{_GAP}{_part('item', '号(?!被保険者)')}(?P<subitems>(?:\s?(?:{_SUBITEM})){{0,10}}))?"
_PROVISION = (
    rf"(?:{_part('article', '[条條](?![件約例])')}|(?=第?\s?{_N}\s?項))"
    rf"(?:{_GAP}第?\s?(?P<paragraph>{_N})\s?項(?!目)(?P<twin>〔[0-9]{{1,3}}〕)?)?{_ITEM}"
)
_DIVISION = rf"第?\s?{_N}\s?[編章節款目]{_BRANCHES}"
_APPENDIX = rf"(?:{APPENDIX_KINDS})(?:\s?第?{_N}号?{_BRANCHES}(?:様式|書式)?)?|第{_N}号{_BRANCHES}(?:様式|書式)|前文"
_CITATION = (
    rf"(?=[第附付別様書前明大昭平令(]|{_DIGIT})(?:{_SCOPE}\s?)?"
    rf"(?:(?P<divisions>(?:{_DIVISION}{_GAP}){{0,4}}{_DIVISION})(?!{_GAP}第?{_N}[条編章節款目])"
    rf"|(?:{_DIVISION}{_GAP}){{0,5}}{_PROVISION}|(?P<appendix>{_APPENDIX})|(?(supplement)|(?!)))"
)
_UNIT = re.compile(rf"[条條項編章節款目]|[附付]\s?則|前文|{APPENDIX_KINDS}")
"""Every citation has one."""
SENTENCE_PART = re.compile(r"\s?の?(?:本文|ただし書き?|但し?書き?|前段|後段|柱書き?|各号(?:列記以外の部分)?)$")
_TITLE_BEFORE = re.compile(r"([一-龥々ァ-ヶー]{0,60}(?:法律?|令|規則|条例|規程))[」』]?(?:\s|の)?$")


@dataclass(frozen=True, slots=True)
class Citation:
    law: str
    """The law's name, number or id as typed; empty if none was."""
    key: str
    """A provision, article, item, division or 附則: 第12条第4項, 第8条, 第7条第1項第2号イ, 第3章第2節, 附則."""

    def __str__(self) -> str:
        return self.law + display(self.key)


@cache
def _pattern() -> re.Pattern[str]:
    """It is slow to compile, and most questions cite nothing."""
    return re.compile(_CITATION)


def parse_citation(text: str) -> Citation:
    """国民年金法12条4項 is 国民年金法 and 第12条第4項. Raises InputError if the text ends in no provision."""
    typed = SENTENCE_PART.sub("", text.strip()) if len(text) <= LONGEST_CITATION else ""
    # A title may hold 第N条 itself, so the citation is the longest one that reaches the end.
    found = next(filter(None, (_pattern().fullmatch(typed, start) for start in range(len(typed)))), None)
    if not found:
        shown = " ".join(text.split())[:60]
        raise InputError(f"'{shown}' names no provision; write it as in 国民年金法12条4項, 附則9条 or 別表第1")
    law = typed[: found.start()].strip().removesuffix("の").rstrip("、,・ ")
    return Citation(law.removeprefix("「").removesuffix("」"), _key(found))


def find_citations(text: str) -> list[tuple[Span, Citation]]:
    """The citations in a question. A span leaves out the law's name, which has no marked start and is a guess."""
    citations = []
    for found in _pattern().finditer(text) if _UNIT.search(text) else ():
        title = _TITLE_BEFORE.search(text[max(0, found.start() - 70) : found.start()])
        if _is_citation(found, after_title=title is not None):
            citations.append((Span(*found.span()), Citation(title[1] if title else "", _key(found))))
    return citations


def display(key: str) -> str:
    """A key as a reader expects it: 平成16年法律第104号附則第19条 is 附則（平成16年法律第104号）第19条."""
    key = re.sub(r"^\(([0-9]+)\)附則", r"附則（\1番目）", key)
    key = re.sub(r"^(.+号)(?:\([0-9]+\))?附則", r"附則（\1）", key)
    return re.sub("〔([0-9]+)〕", r"（\1番目）", key)


def _is_citation(found: re.Match[str], *, after_title: bool) -> bool:
    """三条市, 5項目, 2編 and 生活様式 are ordinary words."""
    marked = after_title or bool(found["supplement"])
    if article := found["article"]:
        return marked or bool(found["paragraph"] or found["item"]) or article[0] == "第" or article[0].isdecimal()
    if divisions := found["divisions"]:
        return marked or divisions[0] == "第" or "章" in divisions
    if appendix := found["appendix"]:
        return marked or appendix.startswith("別表") or bool(re.search(_DIGIT, appendix))
    return marked and bool(found["paragraph"])


def _key(found: re.Match[str]) -> str:
    scope = ""
    if found["supplement"]:
        amending = re.sub(f"第?({_N})号$", r"第\1号", found["before"] or found["after"] or "")
        scope = law_number(amending) + (found["repeat"] or found["again"] or "") + "附則"
    if found["divisions"]:
        steps = re.finditer(f"{_N}\\s?([編章節款目]){_BRANCHES}", found["divisions"])
        return scope + "".join(_numbered(step[0], step[1]) for step in steps)
    if found["appendix"]:
        return scope + appendix_key(unicodedata.normalize("NFKC", found["appendix"]).replace("-", "の"))
    key = scope + _numbered(found["article"], "条")
    if found["paragraph"] or found["item"]:
        key += _numbered(found["paragraph"] or "1", "項") + (found["twin"] or "")
    return key + _numbered(found["item"], "号") + subitem_label(re.sub(r"\s", "", found["subitems"] or ""))


def _numbered(label: str | None, unit: str) -> str:
    return numbered([str(to_int(number)) for number in re.findall(_N, label)], unit) if label else ""
