"""Links each use of a defined term to the definition that holds where it stands."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobun.japanese.sentences import brackets, outermost
from jobun.japanese.span import Span
from jobun.resolver.definitions import LETTER
from jobun.resolver.lists import amending_words
from jobun.resolver.model import Definition, Links, Target, TermUse
from jobun.resolver.outline import Outline
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Provision

_WORD = re.compile(f"{LETTER}+")
# A term inside a longer word (被保険者 in 被保険者期間) is not that term. These may touch it without making one.
_BEFORE = ("当該", "各", "中", "場合")
_AFTER = (
    "及",
    "又",
    "若",
    "並",
    "以外",
    "中",
    "間",
    "以後",
    "以前",
    "以上",
    "以下",
    "以内",
    "未満",
    "前",
    "後",
    "内",
    "別",
)
_WORD_ENDS = re.compile(f"(?:{'|'.join(_AFTER)})?(?!{LETTER})")
_SETTINGS = (
    *((before, "") for before in ("", *_BEFORE)),
    *(("", after) for after in _AFTER),
    *(("当該", after) for after in _AFTER[:5]),
)
_AS_DEFINED_THERE = re.compile("に規定する|の規定による|の")
_MOST_ALIKE = 24


class _Defined(NamedTuple):
    place: tuple[int, int]
    """The index of its provision, and its offset there."""
    definition: Definition
    key: str
    """Of the item or paragraph that holds it."""


class Glossary:
    """The definitions of one law."""

    def __init__(self, outline: Outline, links: Sequence[Links]) -> None:
        self._outline = outline
        self._defined: dict[tuple[str, str], list[_Defined]] = defaultdict(list)
        terms: dict[str, None] = {}
        for index, (provision, own) in enumerate(zip(outline.law.provisions, links, strict=True)):
            for definition in own.definitions:
                holder = self._item_keys(provision, definition.span.start)[0]
                for key in definition.scope or (provision.scope,):
                    self._defined[definition.term, key].append(
                        _Defined((index, definition.span.start), definition, holder)
                    )
                terms[definition.term] = None
        self._by_word = _index_by_first_word(sorted(terms, key=len, reverse=True))

    def uses(self, index: int, provision: Provision, links: Links) -> tuple[TermUse, ...]:
        found = list(self._occurrences(provision.text)) if self._by_word else []
        if not found:
            return ()
        foreign = _foreign_words(provision, links)
        keys = self._keys_around(provision)
        own_keys = [provision.key, *keys]
        spans: dict[tuple[str, str], list[Span]] = defaultdict(list)
        for term, span in found:
            nearest = bisect_right(foreign, span.start, key=lambda stretch: stretch.start) - 1
            if nearest >= 0 and span.start < foreign[nearest].end:
                continue
            around = [*self._item_keys(provision, span.start), *keys] if provision.items else own_keys
            if defined := self._holding(term, around, (index, span.start)):
                spans[term, defined.key].append(span)
        return tuple(TermUse(term, tuple(places), Target(key)) for (term, key), places in spans.items())

    def _occurrences(self, text: str) -> Iterator[tuple[str, Span]]:
        done, by_word = 0, self._by_word
        for word in [word for word in _WORD.finditer(text) if word[0] in by_word]:
            for term, shift in by_word[word[0]]:
                start = word.start() + shift
                end = start + len(term)
                if start >= done and text.startswith(term, start) and _WORD_ENDS.match(text, end):
                    done = end
                    yield term, Span(start, end)
                    break

    def _holding(self, term: str, keys: list[str], place: tuple[int, int]) -> _Defined | None:
        """The narrowest scope wins; within one, the latest definition."""
        for key in keys:
            if candidates := self._defined.get((term, key)):
                index = bisect_left(candidates, place, key=lambda defined: defined.place)
                defined = candidates[max(0, index - 1)]
                definition = defined.definition
                # In X（…をいう。以下「X」という。）, the X that stands first is not yet the term.
                reaches = index > 0 or not definition.onward or (definition.scope and defined.place[0] != place[0])
                if defined.place[0] == place[0] and definition.phrase.start <= place[1] < definition.phrase.end:
                    continue
                if reaches and not (definition.excluded and any(key in definition.excluded for key in keys)):
                    return defined
        return None

    def _item_keys(self, provision: Provision, offset: int) -> list[str]:
        """The keys of the sub-item, item and paragraph in which a character stands, innermost first."""
        if not provision.items:
            return [provision.key]
        item, subitems = self._outline.items(provision.key).path_at(offset)
        below = [provision.key + item + "".join(subitems[:depth]) for depth in range(len(subitems), -1, -1)]
        return [*below, provision.key]

    def _keys_around(self, provision: Provision) -> list[str]:
        keys, division = [provision.article_key], provision.division
        while division:
            keys.append(division)
            division = self._outline.parents.get(division, "")
        # An amending law's 附則 is another law's text, and defines its own terms.
        return [*keys, provision.scope, *([MAIN] if provision.scope == ORIGINAL_SUPPLEMENT else [])]


def _index_by_first_word(terms: list[str]) -> dict[str, list[tuple[str, int]]]:
    """For each way in which a term's first word can stand in a text: the term, and where it starts from there."""
    index: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for term in terms:
        if first := _WORD.search(term):
            word, (start, end) = first[0], first.span()
            for before, after in _SETTINGS:
                if not (before and start) and not (after and end < len(term)):
                    alike = index[before + word + after]
                    if len(alike) < _MOST_ALIKE:
                        alike.append((term, len(before) - start))
    return dict(index)


def _foreign_words(provision: Provision, links: Links) -> list[Span]:
    """Where a term's letters are not the term: in a definition of it, a quotation, a citation, another law's sense."""
    text = provision.text
    stretches = [*amending_words(provision), *(definition.span for definition in links.definitions)]
    if "「" in text:
        stretches += [span for span in brackets(text) if text[span.start] == "「"]
    if provision.tables:
        stretches += [span for rewording in links.rewordings for span in (rewording.old, rewording.new)]
    for reference in links.references:
        start, end = reference.position
        if reference.targets and reference.targets[0].law and (said := _AS_DEFINED_THERE.match(text, end)):
            end = said.end() + 1
        stretches.append(Span(start, end))
    return outermost(sorted(stretches))
