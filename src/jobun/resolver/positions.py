"""Finds the words that point by position (第十二条第四項, 前二項) and reads their form, without resolving them."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from jobun.japanese.numerals import to_int
from jobun.resolver.address import Level
from jobun.statute.numbering import appendix_key, numbered, subitem_label

IROHA = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
KANJI = "一-龥々〇"

_DIGIT = "[〇一二三四五六七八九十百千0-9０-９]"
_N = f"{_DIGIT}{{1,9}}+"
# Company rules often leave 第 out before Arabic digits: 労働基準法32条, 前条1項1号、2号.
# Typists and converters also put spaces around digits: 第 2 条 第 3 項.
_SPACED = f"(?: {{1,2}}|\u3000)?{_N}(?: {{1,2}}|\u3000)?"
_NTH = f"(?:第{_SPACED}|(?<![0-9０-９表])(?<![0-9０-９][.．])[0-9０-９]{{1,4}}+ ?)"
# の二 is a branch; の一部, の二以上, の三月 and の三の項 (a table's row) are not.
_COUNTED = (
    "以[上内下]|分[のノ]|[月年日倍人割万億円歳個回種級類部欄方]|[箇かヶケカ][月年所]|週間|時間|親等|事業年度|の[項欄]"
)
_BRANCHES = f"(?:[のノ] ?(?![一1１](?!{_DIGIT})){_N}(?! ?(?:{_COUNTED}))){{0,6}}"
_UNIT = "(?:編(?![成入集])|章|節(?![約減])|款(?!症)|目(?![的標録次論安視]))"
_DIVISION = f"(?:(?:前{_N}|[前次同本]|この){_UNIT}|{_NTH}{_UNIT}{_BRANCHES})(?: ?{_NTH}{_UNIT}{_BRANCHES}){{0,4}}"


def _unit_left_out(unit: str) -> str:
    """The 第1 of 第1～3号, and the 2 of 第1、2、3項."""
    return f"(?:第|(?<=[0-9０-９][、・]))[0-9０-９]{{1,4}}+(?=(?:[～〜~、・]第?[0-9０-９]{{1,4}}+){{1,6}}{unit})"


_ARTICLE = (
    f"{_NTH}条{_BRANCHES}|{_unit_left_out('条')}"
    f"|(?:前(?:{_SPACED}|各|数| )?|[次同] ?|(?<![日基各資])本|この)条(?![例約件項文])"
)
_PARAGRAPH = (
    f"{_unit_left_out('項')}|(?:{_NTH}|前(?:{_SPACED}|各| )?|[次同本] ?|この|(?<=[条二三四五六七八九十])各)項(?!目)"
)
_ITEM = (
    f"{_NTH}号{_BRANCHES}|{_unit_left_out('号')}"
    f"|(?:前(?:{_SPACED}|各| )?|[次同本] ?|この"
    "|(?:[次左][のノ]?|当該)?各)号(?!列記|[俸給])"
)
_FORM = f"(?:別記|別紙)?(?:様式|書式)第{_N}号?{_BRANCHES}|(?:別記|別紙)?第{_N}号{_BRANCHES}(?:様式|書式)|別記様式"
# 別表1に and 別表一による name a table; 別表一の項 and 別表一及び二の項 name its rows.
_WITHOUT_DAI = (
    f"(?:別表|別紙|様式) ?(?:[0-9０-９]{{1,3}}+|(?<=別表){_N}(?!(?:、|及び|又は|[（(]){_DIGIT}))"
    f"(?=[にをはでと、。）)]|及び|又は|の(?![項欄]|{_DIGIT}))"
)
_APPENDIX = (
    f"{_WITHOUT_DAI}|(?:別表(?![示現])|別図(?=第)|[付附][録表](?=第))"
    f"(?: ?第 ?{_N}(?![号項条]){_BRANCHES}|第{_N}号(?=表))?|{_FORM}|同表"
)
_LETTER = f"[{IROHA}](?![ァ-ヶー])"
_BRACKETED = "[（(](?:[0-9０-９]{1,2}|[ivxｉｖｘ]{1,5}|[一二三四五六七八九十]{1,3}|[イロハニホヘト])[）)]"
_PART = "本文|ただし書き?|但し?書|前段(?!階)|中段|後段|各号列記以外の部分|柱書き?|括弧書き?"


def _before(unit: str) -> str:
    """The space between two steps. A wide one parts the columns of a table, where numbers are in kanji."""
    return f"(?:(?: |(?<=[条項])\u3000(?=第\\s?[0-9０-９]))(?={_NTH}{unit}))?"


def _pattern(*, letters: bool) -> re.Pattern[str]:
    subitem = f"{_LETTER}|{_BRACKETED}" if letters else _BRACKETED
    bare = f"|(?:(?<![ァ-ヶー{KANJI}])|(?<=当該)|(?<=以下)){_LETTER}|{_BRACKETED}" if letters else ""
    return re.compile(
        f"(?=[第前次同こ本当各左附付別様書た但後0-9０-９（({IROHA if letters else ''}])"
        f"(?=[第前次同本当各左附付別様書但後0-9０-９]|この[条項号編章節款目]|ただし書{bare})"
        f"(?P<supplement>[附付]則(?={_NTH}[条項]|別表|別記|様式))?"
        f"(?:(?P<division>{_DIVISION})|(?:(?P<appendix>{_APPENDIX})|(?P<article>{_ARTICLE}))?"
        f"{_before('項')}(?P<paragraph>{_PARAGRAPH})?(?P<table>(?<=[条項二三四五六七八九十])の表(?![示現明決彰]))?"
        f"(?:(?<=表)の(?=第{_N}号|各号))?{_before('号')}(?P<item>{_ITEM})?"
        f"(?P<subitems>(?<![条項])(?:{subitem}){{1,5}})?(?P<part>{_PART})?)"
    )


_MODERN = _pattern(letters=True)
# In a law written in katakana, the ニ of 第一号ニ掲グル is a particle.
_KATAKANA = _pattern(letters=False)
_PART_NAMES = {"た": "ただし書", "但": "ただし書", "柱": "各号列記以外の部分", "括": "括弧書"}
_HIRAGANA = re.compile("[ぁ-ん]")
_KATAKANA_PARTICLE = re.compile(f"[{KANJI}][ノニヲハ][{KANJI}]")
_NUMBERS = re.compile(f"{_DIGIT}+")
_DIVISION_STEP = re.compile(f"([^ ].*?)([編章節款目])((?:[のノ] ?{_N})*)")
_SUBITEM = re.compile(f"[（(].+?[）)]|[{IROHA}]")
# 第一号被保険者 and 第二項道路 are names. These are the kanji that may follow a true position.
_NAME_GOES_ON = re.compile(
    f"(?!中|及|又|若|並|乃至|等(?![{KANJI}])|以[外下降]|該当|所定|関係|規定|[上中下]欄|第|各|同|前|次|其|或)[{KANJI}]"
)
_AFTER_SUBITEM = re.compile("[にのをとでは、中（(]|及び|又は|若しくは|並びに|から|まで|以外")
_KANJI = re.compile(f"[{KANJI}]")
_LEADS_ON = re.compile(
    " ?(?:[、，・の～〜~]|から|ないし|乃至|、?(?:及び|又は|並びに|若しくは|および|または|ならびに|もしくは)) ?同?"
)
AFTER_LAW = re.compile("(?:法律?|令|[規会細学]則|規程|規約|条例|定款|約款) ?$")
_CITED = re.compile("の規[定程]|に(?:定め|規定|掲げ|該当|より|よる)|の(?:定め|場合)")
# Katakana ニ, ハ and the long-vowel mark look like 二, 八 and 一.
_MISTYPED = re.compile(
    f"[第前](?:{_DIGIT}|[ニハー]){{1,9}}(?=[条項号章節])|条の(?:{_DIGIT}?十)?ニ(?=[ぁ-ん第、。（）]|及び|又は)"
)
_MEANT = str.maketrans("ニハー", "二八一")
_ONES = "[一二三四五六七八九]"
_WELL_FORMED = re.compile(
    f"[0-9０-９]+|[〇一二三四五六七八九]+|(?:{_ONES}?千)?(?:{_ONES}?百)?(?:{_ONES}?十|〇)?{_ONES}?"
)


class Way(IntEnum):
    """How one level is pointed to."""

    NUMBER = auto()  # 第三項
    BEFORE = auto()  # 前項, 前二項
    ALL_BEFORE = auto()  # 前各項
    NEXT = auto()  # 次項
    SAME = auto()  # 同項
    THIS = auto()  # この項, 本項
    EACH = auto()  # 各号
    EACH_BELOW = auto()  # 次の各号
    EACH_SAID = auto()  # 当該各号


class Step(NamedTuple):
    way: Way
    key: str = ""
    """第3条の2, where it is numbered; a division's unit otherwise."""
    number: int = 1
    """Its number, or how many 前二項 counts."""


class Form(NamedTuple):
    """What a position says, level by level."""

    top: Level
    bottom: Level
    relative: bool
    """Its first step is no number, so that it takes nothing from its list."""
    supplement: bool
    divisions: tuple[Step, ...]
    appendix: Step | None
    article: Step | None
    paragraph: Step | None
    item: Step | None
    subitems: tuple[str, ...]
    part: str
    table: bool
    """第五条の表: any item that follows is a row."""


EACH = (Way.EACH, Way.EACH_BELOW, Way.EACH_SAID)


class Position(NamedTuple):
    start: int
    end: int
    form: Form


def find_positions(text: str) -> Iterator[Position]:
    katakana = not _HIRAGANA.search(text) and _KATAKANA_PARTICLE.search(text)
    if "ニ" in text or "ー" in text or "第ハ" in text or "十ハ" in text:
        text = _MISTYPED.sub(lambda found: found[0].translate(_MEANT), text)
    last_end = None
    for found in (_KATAKANA if katakana else _MODERN).finditer(text):
        start, end = found.span()
        if start < end:
            form = _read_form(found.groups())
            if _stands_alone(text, start, end, form) and not _is_count(text, start, end, form, last_end):
                last_end = end
                yield Position(start, end, form)


def is_well_formed(words: str) -> bool:
    """第十十条 is a slip of the pen, and which article was meant cannot be told."""
    return all(map(_WELL_FORMED.fullmatch, _NUMBERS.findall(words)))


def _is_count(text: str, start: int, end: int, form: Form, last_end: int | None) -> bool:
    """全10条, 3号館: without 第, a number is a position only where a law's name or the words around it say so."""
    if not text[start].isdigit() or (form.top <= Level.ARTICLE and AFTER_LAW.search(text, max(0, start - 3), start)):
        return False
    if last_end is not None and _LEADS_ON.fullmatch(text, last_end, start):
        return False
    in_word = start > 0 and (text[start - 1] in "の―－-" or _KANJI.match(text, start - 1))
    return bool(in_word) or not (form.top < form.bottom <= Level.ITEM or _CITED.match(text, end))


def _stands_alone(text: str, start: int, end: int, form: Form) -> bool:
    """Whether a position is one, and no label or part of a word."""
    if form.top < Level.PARAGRAPH:
        return not text.startswith(("施行日", "改正前", "改正後"), end)  # 第五十条施行日
    if form.top is Level.SUBITEM:
        return start > 0 and text[start - 1] != "\n" and bool(_AFTER_SUBITEM.match(text, end))
    if form.top is Level.SENTENCE and start and _KANJI.match(text, start - 1):
        return False
    return (form.relative and form.top is not Level.SENTENCE) or not _NAME_GOES_ON.match(text, end)


@lru_cache(maxsize=65536)
def _read_form(groups: tuple[str | None, ...]) -> Form:
    supplement, division, appendix, article, paragraph, table, item, subitems, part = groups
    # 同条同項同号 says no more than 同号.
    if paragraph == "同項" or item == "同号":
        article = None if article == "同条" else article
        paragraph = None if paragraph == "同項" and item == "同号" else paragraph
    said = (division, appendix or article, paragraph, item, subitems, part)
    levels = [Level(level) for level, words in enumerate(said, 1) if words] or [Level.SENTENCE]
    divisions = tuple(_step(found[0], found[2]) for found in _DIVISION_STEP.finditer(division or ""))
    steps = (
        _appendix_step(appendix) if appendix else None,
        _step(article, "条") if article else None,
        _step(paragraph, "項") if paragraph else None,
        _step(item, "号") if item else None,
    )
    first = next(filter(None, (*divisions, *steps)), None)
    return Form(
        Level.ARTICLE if supplement else levels[0],
        max((level for level in levels if level is not Level.SENTENCE), default=Level.SENTENCE),
        first is not None and first.way not in (Way.NUMBER, Way.EACH),
        bool(supplement),
        divisions,
        *steps,
        tuple(subitem_label(label) for label in _SUBITEM.findall(subitems or "")),
        _PART_NAMES.get(part[0], part) if part else "",
        bool(table),
    )


def _appendix_step(words: str) -> Step:
    return Step(Way.SAME) if words == "同表" else Step(Way.NUMBER, appendix_key(words.replace("ノ", "の")))


def _step(words: str, unit: str) -> Step:
    numbers = [to_int(numeral) for numeral in _NUMBERS.findall(words)]
    if words[0] == "第" or words[0].isdigit():
        return Step(Way.NUMBER, numbered([str(number) for number in numbers], unit), numbers[0])
    if words[0] == "前":
        return Step(Way.ALL_BEFORE, unit) if words[1] in "各数" else Step(Way.BEFORE, unit, *numbers[:1])
    if "各" in words:
        return Step({"各": Way.EACH, "当": Way.EACH_SAID}.get(words[0], Way.EACH_BELOW), unit)
    return Step({"次": Way.NEXT, "同": Way.SAME}.get(words[0], Way.THIS), unit)
