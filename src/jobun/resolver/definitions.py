"""Finds where a provision defines a term, the words that the term names, and how far it holds."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from jobun.japanese.sentences import masked
from jobun.japanese.span import Span
from jobun.resolver.address import UNKNOWN_LAW
from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import amending_words
from jobun.resolver.model import Definition, Reference
from jobun.resolver.positions import KANJI
from jobun.statute.model import Provision

LETTER = f"[{KANJI}ァ-ヶー・Ａ-ＺA-Zａ-ｚa-z0-9０-９]"
"""What the words of a term are made of."""

_ANY_CUE = re.compile("」[とにのト]|をいう|同じ|用語")
_TERM = "「[^「」\n]{1,60}」"
_TERMS = f"(?:{_TERM}(?:、|及び|又は|若しくは|並びに|と、)?){{1,20}}"
_ONE_TERM = re.compile(_TERM)
_CALLED = re.compile(f"{_TERMS}(?:と(?:いう|いい|総称する|略称する|称する)|ト(?:称ス|謂フ))")
_MEANS = re.compile(f"{_TERMS}(?:とは|トハ|には(?=[^。「]{{0,200}}含む)|の意義は)、?")
_MEANS_UNQUOTED = re.compile(f"この[^。、「]{{1,30}}?(?:において|で)、?({LETTER}{{2,30}})とは、")
_SAME = re.compile("をいう。[）)]|同じ。?[）)]")
_EXPLAINED = re.compile("(?:をい[うい]|を含[むみ]|を除[くき]|に限[るり]|とする)[。、]")
_GLOSSARY = re.compile("用語の(?:意義|定義|意味)|用語は")
_COLUMN = re.compile("([^\\s。「」（）]{1,60})\u3000")
_LIST_MARK = re.compile("、|又は|及び|若しくは|並びに")
_CONJUNCTION = re.compile("又は|及び|若しくは|並びに|その他")
_WHOLE_LAW = re.compile("(?:この|本)(?:法律?|[政省府命]?令|規則|条例|規程)")
_LAST_TERM = re.compile(f"(?:{LETTER}|(?<={LETTER})[いきぎしちみりえけげせめれ](?={LETTER}{{1,12}}$|$)){{2,40}}$")
_NOT_OF_THE_TERM = re.compile("^(?:当該|各(?=..))")
_POSITION_END = re.compile("(?:[条項号]|規定|場合|本文|前段|後段|[条号]の[二三四五六七八九十]+)$")
_LONGEST_PHRASE = 300


def find_definitions(
    provision: Provision, layout: Layout, references: tuple[Reference, ...], names: LawNames
) -> tuple[Definition, ...]:
    text = provision.text
    if not _ANY_CUE.search(text):
        return ()
    finder = _Finder(provision, layout, references, names)
    found = [*finder.called(), *finder.stated(), *finder.unquoted(), *finder.explained(), *finder.listed()]
    inserted = min((span.start for span in amending_words(provision)), default=len(text))
    return tuple(sorted((each for each in found if each.span.start < inserted), key=lambda each: each.span))


class _Finder:
    def __init__(
        self, provision: Provision, layout: Layout, references: tuple[Reference, ...], names: LawNames
    ) -> None:
        self._provision, self._layout, self._references = provision, layout, references
        self._text, self._names = provision.text, names

    def called(self) -> Iterator[Definition]:
        """…（以下この条において「X」という。）"""
        if "」と" not in self._text and "」ト" not in self._text:
            return
        for found in _CALLED.finditer(self._text):
            if self._layout.quote_at(found.start()):
                continue
            around = self._layout.around(found.start())
            clause = Span(self._sentence_start(found.start()), found.start())
            if not around:
                phrase = clause
            elif (means := self._text.rfind("をいう。", max(around[-1].start, clause.start - 4), clause.start)) > 0:
                phrase = Span(around[-1].start + 1, means)
            else:
                phrase = Span(
                    self._title_start(around[-1], found[0]) or self._phrase_start(around[-1].start), around[-1].start
                )
                phrase = Span(phrase.start, around[-1].end) if clause.start > around[-1].start + 1 else phrase
            for term in self._terms(found):
                yield self._define(term, phrase, clause)

    def stated(self) -> Iterator[Definition]:
        """この法律において「X」とは、…をいう。"""
        if not any(cue in self._text for cue in ("」とは", "」には", "」トハ", "」の意義")):
            return
        for found in _MEANS.finditer(self._text):
            if self._layout.around(found.start()):
                continue
            end = self._sentence_end(found.end())
            if end == self._provision.lead.end - 1 and self._provision.items:
                end = len(self._text)  # 次に掲げるものをいう
            start = self._sentence_start(found.start())
            first = self._text.find("「", start, found.start())
            for term in self._terms(found):
                yield self._define(term, Span(found.end(), end), Span(start, found.start() if first < 0 else first))

    def unquoted(self) -> Iterator[Definition]:
        """この節においてXとは、…をいう。"""
        found = _MEANS_UNQUOTED.match(self._text)
        if found and self._text.endswith("をいう", 0, end := self._sentence_end(found.end())):
            yield self._define(Span(*found.span(1)), Span(found.end(), end), Span(0, found.start(1)))

    def explained(self) -> Iterator[Definition]:
        """X（…をいう。以下同じ。） and X（…を含む。以下同じ。）"""
        for found in _SAME.finditer(self._text):
            start = self._layout.openers.get(found.end())
            if start is None or self._layout.quote_at(start) or (term := self._term_before(start)) is None:
                continue
            inside = Span(start + 1, found.end() - 1)
            if found[0].startswith("をいう"):
                yield Definition(term.of(self._text), term, Span(inside.start, found.start()), (self._provision.key,))
                continue
            clause = Span(self._sentence_start(found.start()), found.start())
            if clause.start > inside.start and _EXPLAINED.search(self._text, clause.start - 5, clause.start):
                means = self._text.endswith("をいう。", 0, clause.start)
                if not means and self._narrows_a_phrase(term, clause):
                    continue
                phrase = Span(inside.start, clause.start - 4) if means else Span(term.start, found.end())
                yield self._define(term, phrase, clause)

    def listed(self) -> Iterator[Definition]:
        """次の各号に掲げる用語の意義は、当該各号に定めるところによる。　一　X　…をいう。"""
        provision, text = self._provision, self._text
        if not (glossary := _GLOSSARY.search(text, *provision.lead)):
            return
        said = text.find("において", 0, glossary.start())
        clause = Span(0, said + 4 if said >= 0 else 0)
        for item in provision.items:
            if not item.depth and (column := _COLUMN.match(text, *item.body)):
                phrase = Span(column.end(), item.span.end)
                whole = Span(*column.span(1))
                several = text.startswith("それぞれ", phrase.start)
                for term in self._split(whole) if several else [whole]:
                    yield self._define(term, phrase, clause)

    def _narrows_a_phrase(self, word: Span, clause: Span) -> bool:
        """納付された保険料（…を除く。以下同じ。） says nothing of 保険料 alone."""
        modified = self._text.endswith(("た", "る"), 0, word.start)
        return modified and self._text.endswith(("除く。", "限る。"), 0, clause.start)

    def _split(self, terms: Span) -> list[Span]:
        edges = [
            terms.start,
            *(edge for mark in _LIST_MARK.finditer(self._text, *terms) for edge in mark.span()),
            terms.end,
        ]
        return [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]

    def _terms(self, found: re.Match[str]) -> list[Span]:
        return [Span(term.start() + 1, term.end() - 1) for term in _ONE_TERM.finditer(self._text, *found.span())]

    def _define(self, term: Span, phrase: Span, clause: Span) -> Definition:
        """`clause` holds the words that set the scope: 以下この条及び次条において, 第五条を除き、以下."""
        text = self._text
        clause = Span(max(clause.start, clause.end - _LONGEST_PHRASE), clause.end)
        but = text.find("を除き", *clause)
        scope: list[str] = []
        excluded: list[str] = []
        limited = False
        index = bisect_left(self._references, clause.start, key=lambda reference: reference.position.start)
        for reference in self._references[index : index + 20]:
            position = reference.position
            if position.end <= clause.end:
                leaves_out = position.start < but or text.startswith("を除く", position.end)
                limited |= not leaves_out
                keys = (target.provision for target in reference.targets if not target.law)
                (excluded if leaves_out else scope).extend(keys)
        if _WHOLE_LAW.search(text, *clause):
            scope = []
        elif limited and not scope:
            scope = [self._provision.key]
        means = next((words for words in ("をいう。", "をいう") if text.endswith(words, *phrase)), "")
        phrase = Span(phrase.start, phrase.end - len(means))
        onward = text.find("以下", *clause) >= 0
        if scope and onward and text.find("まで", *clause) >= 0 and text.find("から", *clause) < 0:
            scope.append(self._provision.article_key)  # 以下第五条までにおいて
        return Definition(term.of(text), term, phrase, tuple(dict.fromkeys(scope)), tuple(excluded), onward)

    def _term_before(self, end: int) -> Span | None:
        found = _LAST_TERM.search(self._text[max(0, end - 40) : end])
        if not found or _POSITION_END.search(found[0]) or self._text.endswith("この", 0, end - len(found[0])):
            return None
        word = _NOT_OF_THE_TERM.sub("", found[0])
        return Span(end - len(word), end) if len(word) > 1 else None

    def _sentence_start(self, offset: int) -> int:
        """Where the sentence starts, within whatever bracket holds it."""
        floor = max(0, offset - _LONGEST_PHRASE)
        while offset > floor and self._text[offset - 1] not in "。\n（(":
            offset = self._layout.openers.get(offset, offset - 1)
        return offset

    @cached_property
    def _stops(self) -> list[int]:
        return [found.start() for found in re.finditer("[。\n]|$", masked(self._text))]

    def _sentence_end(self, offset: int) -> int:
        return self._stops[bisect_left(self._stops, offset)]

    def _title_start(self, parenthesis: Span, called: str) -> int | None:
        """A law's short name stands for its title alone, unless it is for the text before or after an amendment."""
        named = None if "旧" in called or "新" in called else self._names.before(parenthesis.end)
        return named.start if named and named.law is not UNKNOWN_LAW and named.law.number else None

    def _phrase_start(self, end: int) -> int:
        """A named phrase reaches back to a comma, and over the commas of a list of nouns."""
        text, start = self._text, end
        while start > max(0, end - _LONGEST_PHRASE):
            if start in self._layout.openers:
                start = self._layout.openers[start]
            elif text[start - 1] in "。\n\u3000（(「" or (text[start - 1] == "、" and not self._lists_on(start, end)):
                break
            else:
                start -= 1
        return start

    def _lists_on(self, after_comma: int, end: int) -> bool:
        before = self._text[max(0, after_comma - 3) : after_comma - 1]
        is_noun = bool(before) and not "ぁ" <= before[-1] <= "ん" and before not in ("場合", "の際", "結果", "の間")
        return is_noun and _CONJUNCTION.search(self._text, after_comma, end) is not None
