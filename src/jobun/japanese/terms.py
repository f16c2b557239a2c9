"""Search terms: the content words of a text, spelt one way whoever wrote it.

A text is first *sketched*: each compound's short units joined by +, then a mark for how it attaches.
保険料の額を改定する is `保険+料> 額, 改定!`. A sketch is compact enough to store, and gives terms, bigrams and
dependencies without analysing the text again.
"""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from jobun.japanese.data_files import rows
from jobun.japanese.numerals import NUMBER, with_ascii_digits
from jobun.japanese.spelling import modernised
from jobun.japanese.words import part_of_speech, stem, tokenizer

TO_NEXT, TO_PREDICATE, PREDICATE = ">", ",", "!"

_N = NUMBER.removesuffix("+") + "{1,12}"
_NUMERAL = re.compile(NUMBER)
# Sudachi reads these as words (はたち, ふたり), and 20歳 or 2人 as a number and a counter.
_COUNTED = re.compile(f"({_N})(歳|人|日|月|年|回|級)")
_DECIMAL = re.compile(f"({_N})・({_N})(?=パーセント)")
# Positions and law numbers say where, not what.
_POSITIONS = re.compile(
    f"(?:明治|大正|昭和|平成|令和)[元〇一二三四五六七八九十]+年[^第、。（）]{{1,12}}第{_N}号"
    f"|(?:附則)?第{_N}[編章節款条項](?:の{_N})*(?:第{_N}号(?:の{_N})*)?|第{_N}号(?![被改厚])(?:の{_N})*"
    f"|[前次同](?:{_N}|各)?[条項号](?![件例目])|の規定(?:に(?:より|よる|よつて|よって))?|に規定する"
)
_CLAUSE = re.compile(r"[^、。，（）()「」\s]{1,500}")
_CHARACTERS = re.compile(r"[\w.%]+")
_SPELLINGS = {
    "箇月": "月",
    "カ月": "月",
    "ヶ月": "月",
    "%": "パーセント",
    "才": "歳",
    "週間": "週",
    "年間": "年",
    "日間": "日",
}
_MOST_REMEMBERED = 200_000


class _Kind(Enum):
    NOUN = auto()
    VERB = auto()
    LIGHT_VERB = auto()
    CASE = auto()
    OTHER = auto()


_units: dict[tuple[str, int], tuple[_Kind, str]] = {}


def sketch(text: str) -> str:
    """The sketch of any text."""
    if "・" in text:
        text = _DECIMAL.sub(lambda found: with_ascii_digits(f"{found[1]}.{found[2]}"), text)
    clauses = _CLAUSE.findall(_POSITIONS.sub(" ", modernised(text)))
    return " ".join(filter(None, map(_sketch_clause, clauses)))


def terms(sketched: str) -> list[str]:
    """Each word, and each pair of neighbours within a compound, so that 障害年金 meets 障害基礎年金."""
    return [term for compound in sketched.split() for term in compound_terms(compound)]


def joined_terms(sketched: str) -> str:
    """`terms`, parted by spaces."""
    return " ".join(map(_joined_compound_terms, sketched.split()))


@lru_cache(maxsize=100_000)
def compound_terms(compound: str) -> tuple[str, ...]:
    units = compound[:-1].split("+")
    if len(units) == 1:
        return () if units[0] in _weak_words() else (units[0],)
    words = [unit for unit in units if len(unit) > 1 and not unit[0].isdigit() and unit not in _weak_words()]
    return (*words, *(left + right for left, right in pairwise(units)))


def bigrams(sketched: str) -> list[str]:
    """Neighbouring compounds, by the words that touch."""
    compounds = [compound[:-1] for compound in sketched.split()]
    return [f"{left.rpartition('+')[2]} {right.partition('+')[0]}" for left, right in pairwise(compounds)]


def dependencies(sketched: str) -> list[str]:
    """Each compound with the one that it modifies."""
    found = []
    following = predicate = ""
    for compound in reversed(sketched.split()):
        word, mark = compound[:-1].replace("+", ""), compound[-1]
        if head := predicate if mark == TO_PREDICATE else following:
            found.append(f"{word} {head}")
        following = word
        if mark == PREDICATE:
            predicate = word
    return found[::-1]


@lru_cache(maxsize=100_000)
def _joined_compound_terms(compound: str) -> str:
    return " ".join(compound_terms(compound))


@lru_cache(maxsize=100_000)
def _sketch_clause(clause: str) -> str:
    """Statutes repeat themselves, so half of all clauses are answered from the cache."""
    compounds: list[str] = []
    open_compound = ""
    for word in tokenizer().tokenize(clause):
        key = (word.surface(), word.part_of_speech_id())
        kind, unit = _units.get(key) or _learn(key, word)
        if kind is _Kind.NOUN:
            open_compound = f"{open_compound}+{unit}" if open_compound else unit
            continue
        if open_compound:
            mark = PREDICATE if kind is _Kind.LIGHT_VERB else TO_PREDICATE if kind is _Kind.CASE else TO_NEXT
            compounds.append(open_compound + mark)
            open_compound = ""
        if kind is _Kind.VERB:
            compounds.append(unit + PREDICATE)
    if open_compound:
        compounds.append(open_compound + TO_NEXT)
    return " ".join(compounds)


def _learn(key: tuple[str, int], word: Any) -> tuple[_Kind, str]:
    if len(_units) > _MOST_REMEMBERED:
        _units.clear()
    lemma = word.normalized_form()
    unit = _spelt(lemma)
    kind = _kind(key[0], lemma, part_of_speech(key[1]), unit)
    if counted := _COUNTED.fullmatch(unit):
        unit = f"{with_ascii_digits(counted[1])}+{counted[2]}"
    elif kind is _Kind.NOUN and len(unit) > 2:
        unit = "+".join(_short_units(word)) or unit
    _units[key] = kind, unit
    return kind, unit


def _short_units(word: Any) -> list[str]:
    """老齢基礎年金 in three. A compound verb stays whole, since 繰 and 下 mean nothing apart."""
    units: list[str] = []
    after_verb = False
    for part in word.split("A"):
        lemma, pos = part.normalized_form(), part_of_speech(part.part_of_speech_id())
        if after_verb:
            units[-1] += _spelt(lemma)
        elif lemma != "第" and _CHARACTERS.fullmatch(lemma):
            units.append(_spelt(lemma))
        after_verb = bool(units) and pos[0] == "動詞" and not after_verb
    return units


def _spelt(lemma: str) -> str:
    return with_ascii_digits(lemma) if _NUMERAL.fullmatch(lemma) else stem(_SPELLINGS.get(lemma, lemma))


def _kind(surface: str, lemma: str, pos: tuple[str, ...], unit: str) -> _Kind:
    if lemma in ("為る", "出来る"):
        return _Kind.LIGHT_VERB
    if pos[0] == "助詞":
        return _Kind.OTHER if surface in ("の", "や") else _Kind.CASE
    if lemma in _stop_words() or not _CHARACTERS.fullmatch(unit):
        return _Kind.OTHER
    if pos[0] in ("名詞", "接頭辞", "接尾辞", "形状詞", "記号") or lemma == "%":
        return _Kind.NOUN
    return _Kind.VERB if pos[0] in ("動詞", "形容詞", "副詞") else _Kind.OTHER


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word for kind, words in rows("stop-words.tsv") if kind == "stop" for word in words.split())


@cache
def _weak_words() -> frozenset[str]:
    return frozenset(word for kind, words in rows("stop-words.tsv") if kind == "weak" for word in words.split())
