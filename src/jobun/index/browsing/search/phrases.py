"""What is searched for, and how it is typed into one box: 善意 OR 悪意 第三者 NOT 登記."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from jobun.errors import InputError
from jobun.japanese.folding import folded
from jobun.japanese.numerals import to_int, to_kanji

LONGEST_PHRASE = 1000
MOST_PHRASES = 20
_LONGEST_QUERY = 4000
_AND, _OR, _NOT = "AND", "OR", "NOT"
_MEMBER = r"""(?:"(?:[^"]|"")*+"|[“”＂][^“”＂]*[“”＂]|「[^「」]*」|『[^『』]*』|[^\s()（）"“”＂「『][^\s()（）]*+)"""
_WORD = re.compile(
    rf"""(?P<minus>[-－−](?=\S))?
    (?: "(?P<straight>(?:[^"]|"")*)" | [“”＂](?P<curly>[^“”＂]*)[“”＂]
      | 「(?P<corner>[^「」]*)」(?!\S) | 『(?P<double>[^『』]*)』(?!\S)
      | [(（]\s*(?P<group>{_MEMBER}(?:\s+(?i:OR|ＯＲ)\s+{_MEMBER})+)\s*[)）] | (?P<bare>\S+) )""",
    re.VERBOSE,
)
_OPENING_QUOTES = '"“”＂'
_UNCLOSED = re.compile("[(（][^)）]*")
_MONTHS = re.compile("(?<=[〇一二三四五六七八九十百千0-9０-９])[箇個かカヵケヶｶｹ]月")
_SURROGATE = re.compile("[\ud800-\udfff]")
_DIGITS = re.compile(r"(?<![0-9A-Za-z.,])[1-9][0-9]{0,11}(?:,[0-9]{3}){0,3}(?![0-9A-Za-z.,])")


class _Word(NamedTuple):
    text: str
    is_operator: bool = False


@dataclass(frozen=True, slots=True)
class Phrases:
    """A paragraph must hold one phrase of each group, and none that is excluded. Each is taken letter for letter."""

    groups: tuple[tuple[str, ...], ...]
    excluded: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.groups or not all(self.groups):
            raise InputError("give a phrase to search for" + ", besides those to leave out" * bool(self.excluded))
        phrases = (*self.wanted, *self.excluded)
        if len(phrases) > MOST_PHRASES:
            raise InputError(f"a search has at most {MOST_PHRASES} phrases")
        if not all(0 < len(phrase) <= LONGEST_PHRASE for phrase in phrases):
            raise InputError(f"a phrase has from 1 to {LONGEST_PHRASE:,} characters")
        if any(map(_SURROGATE.search, phrases)):
            raise InputError("a phrase holds bytes that are not UTF-8")

    @classmethod
    def of(cls, *phrases: str) -> Self:
        """All of these."""
        return cls(tuple((phrase,) for phrase in phrases))

    @classmethod
    def of_arguments(cls, arguments: Sequence[str]) -> "Phrases":
        """Each is one phrase as it stands; among several, AND, OR and NOT are operators."""
        return _combined(_Word(one, len(arguments) > 1 and one in (_AND, _OR, _NOT)) for one in arguments)

    def with_more(self, *, also: Iterable[str] = (), either: Iterable[str] = (), but: Iterable[str] = ()) -> "Phrases":
        """`either` may stand in for the last phrase; `also` must be there too, and `but` must not."""
        groups = (*self.groups[:-1], (*self.groups[-1], *either), *((phrase,) for phrase in also))
        return Phrases(groups, (*self.excluded, *but))

    def respelled(self, is_found: Callable[[str], bool]) -> "Phrases | None":
        """With 三十日 for 30日, and 六箇月 or 六月 for 六ヶ月: those that are found. None where there are none."""
        others = {phrase: list(filter(is_found, _other_spellings(phrase))) for phrase in self.wanted}
        groups = tuple(
            tuple(dict.fromkeys(one for old in group for one in others[old] or [old])) for group in self.groups
        )
        if groups == self.groups or sum(map(len, groups)) + len(self.excluded) > MOST_PHRASES:
            return None
        return Phrases(groups, tuple(map(_in_kanji, self.excluded)))

    @property
    def wanted(self) -> tuple[str, ...]:
        return tuple(phrase for group in self.groups for phrase in group)

    @property
    def query(self) -> str:
        """As it is typed; `parse_query` reads it back."""
        groups = [f" {_OR} ".join(map(_quoted, group)) for group in self.groups]
        return " ".join([*groups, *(f"{_NOT} {_quoted(phrase)}" for phrase in self.excluded)])

    @property
    def in_japanese(self) -> str:
        """What goes before 条文: 「善意」と「第三者」を含み、「登記」を含まない."""
        groups = ["又は".join(f"「{phrase}」" for phrase in group) for group in self.groups]
        wanted = ("と、" if len(self.wanted) > len(groups) else "と").join(groups)
        excluded = "も".join(f"「{phrase}」" for phrase in self.excluded) + ("も" if len(self.excluded) > 1 else "を")
        return f"{wanted}を含み、{excluded}含まない" if self.excluded else f"{wanted}を含む"


def parse_query(typed: str) -> Phrases:
    """Spaces and AND mean and; OR binds tighter; NOT or a minus leaves out; quotes keep a phrase as it stands."""
    if len(typed) > _LONGEST_QUERY:
        raise InputError(f"a search has at most {_LONGEST_QUERY:,} characters")
    return _combined(_words(typed))


def _words(typed: str) -> Iterator[_Word]:
    for found in _WORD.finditer(typed):
        if found["minus"]:
            yield _Word(_NOT, True)
        if found["group"]:
            yield from _words(found["group"])
        elif (bare := found["bare"]) is None:
            quoted = found["curly"] or found["corner"] or found["double"]
            yield _Word(quoted or (found["straight"] or "").replace('""', '"'))
        elif _UNCLOSED.fullmatch(bare) and any(map(_is_operator, typed.split())):
            raise InputError("parentheses group only phrases joined by OR; to search for one, put the phrase in quotes")
        elif bare[0] in _OPENING_QUOTES:
            raise InputError("a quotation mark is not closed")
        else:
            yield _Word(folded(bare).upper(), True) if _is_operator(bare) else _Word(bare)


def _combined(words: Iterable[_Word]) -> Phrases:
    groups: list[list[str]] = []
    excluded: list[str] = []
    last: list[str] | None = None
    pending = ""
    for word in words:
        if not word.is_operator:
            if pending != _OR or last is None:
                last = excluded if pending == _NOT else []
                groups += [] if last is excluded else [last]
            last.append(word.text)
            pending = ""
        elif (pending and (pending, word.text) != (_AND, _NOT)) or (last is None and word.text != _NOT):
            raise _misplaced(word.text)
        else:
            pending = word.text
    if pending:
        raise _misplaced(pending)
    return Phrases(tuple(map(tuple, groups)), tuple(excluded))


def _misplaced(operator: str) -> InputError:
    return InputError(f'{operator} must stand between two phrases; to search for the word itself, write "{operator}"')


def _is_operator(word: str) -> bool:
    return folded(word).upper() in (_AND, _OR, _NOT)


def _quoted(phrase: str) -> str:
    is_plain = phrase.split() == [phrase] and phrase[0] not in f"{_OPENING_QUOTES}「『-－−" and not _is_operator(phrase)
    return phrase if is_plain and not _UNCLOSED.fullmatch(phrase) else '"' + phrase.replace('"', '""') + '"'


def _other_spellings(phrase: str) -> list[str]:
    kanji = _in_kanji(phrase)
    spellings = (kanji, *(_MONTHS.sub(counter, kanji) for counter in ("箇月", "月", "か月", "ヶ月", "カ月")))
    return [one for key, one in {folded(one): one for one in spellings}.items() if key != folded(phrase)]


def _in_kanji(phrase: str) -> str:
    narrow = re.sub("[０-９，．Ａ-Ｚａ-ｚ]", lambda found: folded(found[0]), phrase)
    written, count = _DIGITS.subn(lambda found: to_kanji(to_int(found[0].replace(",", ""))), narrow)
    return written if count and len(written) <= LONGEST_PHRASE else phrase
