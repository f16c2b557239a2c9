"""Which law a name means: a title, a law number, 同法, or a name that the citing law gave it (法, 旧法)."""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from jobun.japanese.span import Span
from jobun.resolver.address import THIS_LAW, UNKNOWN_LAW, LawName
from jobun.resolver.layout import Layout
from jobun.resolver.positions import KANJI
from jobun.resolver.titles import LONGEST_TITLE, TITLE_END, Endings, guess_title, known_titles, last_word
from jobun.statute.identity import is_egov_id
from jobun.statute.model import MAIN, LawInfo, Provision
from jobun.statute.numbering import law_number

_N = "[元〇一二三四五六七八九十百千0-9０-９]{1,8}"
_NUMBER = f"(?:明治|大正|昭和|平成|令和|千九百){_N}年(?:{_N}月{_N}日)?[{KANJI}・、]{{1,60}}?第{_N}号"
_NUMBER_AHEAD = re.compile(_NUMBER)
_NUMBER_BEHIND = re.compile(f"{_NUMBER}$")
_NUMBERED = re.compile(f"[（(](?={_NUMBER})")
_TITLE_END = re.compile(f"(?:{TITLE_END})$")
_WORD_EDGES = frozenset(("", *"、。（「\n\u3000はるびてにでがをもとり"))
_DIGITS = frozenset("〇一二三四五六七八九十")
_LAST_LETTERS = frozenset("法律令則例程約定書章準示綱款範告号）)") | _DIGITS
_MENTION_END = re.compile(
    f"(?:法律|令)第{_N}号(?=第|附則)|"
    f"(?:法律?|令|規則|条例|規程|条約|協定)(?:(?![{KANJI}])|(?=第|附則|別表|及|又|若|並|中|等|上))"
)
_SAME = re.compile("同(?:法律?|[政省府勅]?令|(?:施行)?規則|施行令|条例|規程|条約|協定|告示)")
_SELF = re.compile("(?:この|本|此ノ?)(?:法律?|[政省府勅命]?令|規則|条例|規程)$")
_COMMON_NOUN = re.compile(
    "(?:[方手用工療寸製技]法|[命指法政省府発司]令|^法律|^[違適不合司立]法|規定|基準|^条例|^条約|^協定|^規程|^定款|^規約)$"
)
_GENERIC = re.compile(f"(?:当該|各|施行|改正|一部改正|整備|措置|関係|[政省府命勅法新])?(?:{TITLE_END})|.*年新.*")
_DATED = re.compile(f"(?:明治|大正|昭和|平成|令和){_N}年")
_NAMES_FORMER = re.compile("年旧|改正前|廃止前")
_FORMER = re.compile("(?:改正|廃止|失効)前[のノ]$")
_GIVEN_NAME = re.compile(
    f"「([^「」\n]{{0,40}}(?:{TITLE_END}|則|(?:法律|令)第{_N}号))」(?:と(?:いう|略称する|総称する)|(とは、?))"
)
_GIVEN_IN_COLUMN = re.compile(f"([^\\s「」]{{0,40}}(?:{TITLE_END}))\u3000(?=.*をいう。?$)")
# The National Personnel Authority numbers its rules 一六―二 and puts their subject in parentheses.
_AUTHORITY = "人事院"
_AUTHORITY_RULE = re.compile(f"(?:{_AUTHORITY})?(規則{_N}(?:[―－-]{_N}){{1,2}})$")
_MEANS = re.compile("をいう")
_ORDER = re.compile("(.+)施行(?:令|規則|細則)")
_MOST_RECALLED = 12


class Named(NamedTuple):
    """A law's name as it stands in the text."""

    start: int
    law: LawName


class _Mention(NamedTuple):
    offset: int
    law: LawName
    shortest: bool
    """法 or 令, which a drafter repeats rather than write 同法."""


def parent_act(title: str) -> str:
    """The Act that an order is named after, if it is."""
    return found[1] if (found := _ORDER.fullmatch(title)) else ""


def is_national(info: LawInfo) -> bool:
    """An Act or an order, whose drafters keep to conventions that a company's or a school's do not."""
    return is_egov_id(info.law_id) or bool(re.search("(?:法律|[政省府勅]令)第", info.number))


class LawNames:
    """The names in use in one law. Provisions are read in order, since a name holds from where it is given."""

    def __init__(self, info: LawInfo) -> None:
        self.info = info
        self._names: dict[str, LawName] = dict.fromkeys((info.title, *info.short_titles, "本則"), THIS_LAW)
        self._names.pop("", None)
        if act := parent_act(info.title):
            self._names |= dict.fromkeys(("条例" if act.endswith("条例") else "法", act), LawName(act))
            order = THIS_LAW if info.title.endswith("施行令") else LawName(act + "施行令")
            self._names |= dict.fromkeys(("令", "施行令"), order)
        if info.title.startswith(_AUTHORITY + "規則"):
            self._names["法"] = LawName("国家公務員法")
        self._endings = Endings(self._names)
        self._local: dict[str, LawName] = {}
        self._local_endings = Endings()
        self._dated: dict[str, LawName] = {}
        self._scope = MAIN
        self._layout = Layout("")
        self._mentions: dict[Span | None, list[_Mention]] | None = None
        self.titles: list[tuple[int, int]] = []
        """Where the provision last read writes out a title with its number."""

    def read(self, provision: Provision, layout: Layout) -> None:
        """Learns the titles and names that a provision introduces, and makes it the one that `before` looks at."""
        if provision.scope != self._scope:
            self._scope, self._local, self._local_endings = provision.scope, {}, Endings()
        self._layout, self._mentions, self.titles = layout, None, []
        text = provision.text
        if layout.spans:
            for found in _NUMBERED.finditer(text):
                self._learn_title(found.start())
            if "」と" in text:
                for found in _GIVEN_NAME.finditer(text):
                    # The new words of a 読替え give names to another law's text; only a dated one is safe here too.
                    quoted = layout.quote_at(found.start()) or (provision.tables and found.start() > provision.lead.end)
                    if not quoted or _DATED.match(found[1]):
                        self._learn_name(found[1], self._end_of_meaning(found))
        if provision.items and "をいう" in text:
            for item in provision.items:
                if column := _GIVEN_IN_COLUMN.match(text, *item.body):
                    self._learn_name(column[1], self._before_means(column.end()))
        self._mentions = None

    def before(self, end: int) -> Named | None:
        """The law whose name ends here, with any parenthesis that gives its number."""
        text = self._layout.text
        if not end or text[end - 1] not in _LAST_LETTERS:
            return None
        number, closed = None, end
        for _ in range(2):  # （明治三十二年法律第九十五号）（以下「法」という。）
            if end and text[end - 1] in "）)":
                closed, end = end, self._layout.openers.get(end, 0)
                number = _NUMBER_AHEAD.match(text, end + 1) or number
        if end and text[end - 1] in _DIGITS:
            rule = _AUTHORITY_RULE.search(text, max(0, end - 24), end)
            subject = text[end:closed] if text.find("。", end, closed) < 0 else ""
            return Named(rule.start(), LawName(_AUTHORITY + rule[1] + subject)) if rule else None
        named = self._name_before(end, numbered=bool(number)) if end else None
        if named is None:
            return None
        law = named.law
        if number and law is not THIS_LAW:
            law = self._numbered(law, law_number(number[0]))
        if text[named.start - 1 : named.start] in ("の", "ノ"):
            if _FORMER.search(text, max(0, named.start - 4), named.start):
                law = self.former(law)
            elif text.endswith("改正後の", 0, named.start):
                law = self._current(law)
        return Named(named.start, law)

    def former(self, law: LawName) -> LawName:
        if law is UNKNOWN_LAW:
            return law
        return LawName(self.info.title, self.info.number, True) if law is THIS_LAW else law._replace(former=True)

    def _current(self, law: LawName) -> LawName:
        if not law.former:
            return law
        return THIS_LAW if law.title == self.info.title else law._replace(former=False)

    def _numbered(self, law: LawName, number: str) -> LawName:
        if number == self.info.number and not law.former:
            return THIS_LAW
        return LawName(law.title or number, number, law.former)

    def _name_before(self, end: int, *, numbered: bool) -> Named | None:
        text = self._layout.text
        # Half of all names are a lone 法 or 令, and need no search.
        if not numbered and text[end - 1] in "法令" and text[end - 2 : end - 1] in _WORD_EDGES:
            return Named(end - 1, self._meaning(text[end - 1]))
        window = text[max(0, end - LONGEST_TITLE) : end]
        if window[-1] == "号":
            number = _NUMBER_BEHIND.search(window[-40:])
            if (length := self._longest_given(window[::-1])) and not (number and len(number[0]) > length):
                return Named(end - length, self._meaning(window[-length:]))
            return number and Named(end - len(number[0]), self._numbered(UNKNOWN_LAW, law_number(number[0])))
        if not numbered and not _TITLE_END.search(window[-3:]):
            length = self._longest_given(window[::-1]) if window[-1] == "則" else 0  # 国年則
            return Named(end - length, self._meaning(window[-length:])) if length else None
        backwards = window[::-1]
        word = last_word(backwards)
        if _SAME.fullmatch(word):
            return Named(end - len(word), self._recall(word, end - len(word)))
        if (own := _SELF.search(window[-5:])) and len(word) <= len(own[0]):
            return Named(end - len(own[0]), self.own_text())
        length = self._longest_given(backwards)
        if numbered or length <= len(word):
            length = max(length, known_titles().longest(backwards))
        name = window[-length:] if length else ""
        if len(word) == length + 1 and word[0] in "旧新":
            return Named(end - len(word), self._old_or_new(word[0], name))
        if length < len(word) or (numbered and name in ("法", "令", "条例")):
            name = guess_title(backwards)
        if not name:
            return None
        if name[0] in "旧新" and length < len(word) and self._is_old_or_new(name):
            return Named(end - len(name), self._old_or_new(name[0], name[1:]))
        return Named(end - len(name), self._meaning(name, numbered=numbered))

    def own_text(self) -> LawName:
        """この法律. In an amending law's 附則, that is the amending law."""
        number = self._scope.removesuffix("附則").partition("(")[0]
        return LawName(number, number) if number else THIS_LAW

    def _is_old_or_new(self, name: str) -> bool:
        """新都市基盤整備法 is a title; in a 附則, 新国年法 is a name whose definition was cut."""
        return name[0] == "旧" or bool(self._scope)

    def _old_or_new(self, prefix: str, name: str) -> LawName:
        if prefix == "旧":
            known = len(name) > 2 and self._meaning(name)
            return self.former(known) if known and known is not UNKNOWN_LAW else LawName("旧" + name, "", True)
        is_title = len(name) > 2 and (name in self._names or known_titles().longest(name[::-1]) == len(name))
        return self._meaning(name) if is_title else UNKNOWN_LAW

    def _meaning(self, name: str, *, numbered: bool = False) -> LawName:
        if law := self._local.get(name) or self._names.get(name) or self._dated.get(name):
            return law
        if not numbered and "改正後" in name:  # its definition was cut with the rest of the amending law
            return self._old_or_new("新", name.rpartition("改正後")[2].removeprefix("の"))
        if not numbered and (len(name) < 2 or _GENERIC.fullmatch(name)):
            return UNKNOWN_LAW
        return LawName(name, "", not numbered and _NAMES_FORMER.search(name) is not None)

    def _learn_title(self, end: int) -> None:
        close = self._layout.closers.get(end)
        named = self.before(close) if close else None
        if named:
            self.titles.append((named.start, end))
            title = self._layout.text[named.start : end]
            if title == named.law.title and not named.law.former:
                # Many amending laws share a title, so the number of one says nothing of the next.
                self._give(title, LawName(title) if named.law.amends else named.law)

    def _end_of_meaning(self, given: re.Match[str]) -> int:
        if given[2]:  # 「法」とは、…をいう
            return self._before_means(given.end())
        around = self._layout.around(given.start())
        if not around:
            return 0
        return self._before_means(around[-1].start, given.start()) or around[-1].end

    def _before_means(self, start: int, end: int = 0) -> int:
        means = _MEANS.search(self._layout.text, start, min(end or start + 400, start + 400))
        return means.start() if means else 0

    def _learn_name(self, name: str, end: int) -> None:
        named = self.before(end)
        if named and (named.law is not UNKNOWN_LAW or not _COMMON_NOUN.search(name)):
            former = name[0] == "旧" or "改正前" in name
            self._give(name, self.former(named.law) if former else named.law)

    def _give(self, name: str, law: LawName) -> None:
        """A name given in a 附則 holds in that 附則 alone."""
        names, endings = (self._local, self._local_endings) if self._scope else (self._names, self._endings)
        if name not in names:
            endings.add(name)
        names[name] = law
        if _DATED.match(name):  # 平成六年改正法 means the same in any 附則, unless two laws have gone by it
            self._dated[name] = law if self._dated.get(name, law) == law else UNKNOWN_LAW

    def _longest_given(self, backwards: str) -> int:
        return max(self._endings.longest(backwards), self._local_endings.longest(backwards))

    def _recall(self, word: str, start: int) -> LawName:
        """同法 is the last Act named, 同令 the last order."""
        if self._mentions is None:
            self._mentions = self._find_mentions()
        mentions = self._mentions[self._layout.quote_at(start)]
        last = bisect_left(mentions, start, key=lambda mention: mention.offset)
        # A ministry's order is called 同令 even if its title ends in 規則.
        kinds = ("法", "") if "法" in word else ("令", "則", "") if word[-1] == "令" else (word[-1], "")
        nearest = reversed(mentions[max(0, last - _MOST_RECALLED) : last])
        recent = [each for each in nearest if self._kind(each.law) in kinds]
        if not recent:
            return UNKNOWN_LAW
        return min(recent, key=lambda each: (each.shortest, self._layout.is_aside_from(each.offset, start))).law

    def _kind(self, law: LawName) -> str:
        title = (
            self.info.title
            if law is THIS_LAW
            else law.title.partition("第")[0]
            if law.title == law.number
            else law.title
        )
        return "法" if title.endswith("法律") else title[-1:]

    def _find_mentions(self) -> dict[Span | None, list[_Mention]]:
        """Every law that the provision names, apart for each quotation."""
        text = self._layout.text
        mentions: dict[Span | None, list[_Mention]] = defaultdict(list)
        self._mentions = mentions  # a 同法 among them recalls those found so far
        for found in _MENTION_END.finditer(text):
            end = found.end()
            if text.startswith("第", end) and _NUMBER_AHEAD.search(text, max(0, end - 24), end + 10):
                continue
            numbered = _NUMBERED.match(text, end)
            named = self.before(self._layout.closers.get(end, end) if numbered else end)
            if named is None or _SELF.search(name := text[named.start : end]):
                continue
            cited = numbered or text.startswith(("第", "附則"), end)
            if cited or (named.law is not UNKNOWN_LAW and not _COMMON_NOUN.search(name)):
                mentions[self._layout.quote_at(end - 1)].append(_Mention(end - 1, named.law, len(name) == 1))
        return mentions
