"""The stretches of a target in which a referent is looked for. Their number and length are bounded."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from jobun.japanese.phrases import Phrase, phrases
from jobun.japanese.sentences import brackets, masked
from jobun.japanese.span import Span
from jobun.japanese.words import stem
from jobun.resolver.model import Target
from jobun.resolver.referents.mentions import Mention
from jobun.resolver.target_spans import span_of_target
from jobun.statute.model import Provision

_PARAGRAPHS = 20
_CHARACTERS = 6000  # read of each paragraph
_PASSAGES = 3
_PASSAGE_CHARACTERS = 1500
_PHRASES = 120
_PASSAGE = re.compile(r"[^。\s][^。\n\u3000]*")


@dataclass(frozen=True, slots=True)
class TargetText:
    """The part of one paragraph that a position names."""

    provision: Provision
    span: Span
    is_item: bool

    @property
    def text(self) -> str:
        return self.span.of(self.provision.text)


@dataclass(frozen=True, slots=True)
class Stretch:
    """A sentence, a column of an item, or the inside of a parenthesis."""

    provision: str
    offset: int
    """Of `text` in its provision. The phrases' spans are spans of `text`."""
    text: str
    place: str
    """first, later, proviso, listed (in an item below the target), aside, or column0, column1 of the item named."""

    @property
    def phrases(self) -> Sequence[Phrase]:
        return _parse(self.text)


def target_texts(target: Target, paragraphs: Sequence[Provision]) -> list[TargetText]:
    """Nothing for a law, a division or an appendix, which is always meant whole."""
    found = []
    for paragraph in paragraphs[:_PARAGRAPHS] if re.search("[条項]", target.provision) else ():
        start, end = span_of_target(paragraph, target)
        at = bisect_left(paragraph.items, start, key=lambda item: item.span.start)
        item = next((item for item in paragraph.items[at : at + 1] if start and item.span.start == start), None)
        start = item.body.start if item else start
        if end > start and not paragraph.deleted:
            found.append(TargetText(paragraph, Span(start, min(end, start + _CHARACTERS)), item is not None))
    return found


def stretches(mention: Mention, within: Sequence[TargetText]) -> list[Stretch]:
    """The target's opening, and the stretches that share most with the mention, in the order of the text."""
    found = [stretch for scope in within for stretch in islice(_stretches_of(scope, mention.head), 100)]
    stems = {stem(word.lemma) for word in mention.words if word.pos in ("名詞", "動詞")}

    def promise(index: int) -> float:
        text, place = found[index].text, found[index].place
        bare = stem(text)
        shared = (
            (mention.noun in text) + (mention.head in text) + sum(each in bare for each in stems) / (len(stems) or 1)
        )
        if not index or place.startswith("column"):
            return 4
        return shared - 1.5 * (place == "listed")

    best = sorted(((promise(index), -index) for index in range(len(found))), reverse=True)[:_PASSAGES]
    return [found[index] for index in sorted(-index for value, index in best if value > 0)]


def _stretches_of(scope: TargetText, head: str) -> Iterator[Stretch]:
    text = scope.text
    first_line = len(text.partition("\n")[0])
    has_columns = scope.is_item and "\u3000" in text[:first_line]
    for found in _PASSAGE.finditer(masked(text)):
        start, end = found.span()
        if start > first_line:
            place = "listed"
        elif text.startswith(("ただし", "但し"), start):
            place = "proviso"
        elif has_columns:
            place = "column1" if "\u3000" in text[:start] else "column0"
        else:
            place = "later" if start else "first"
        words = text[start : min(end, start + _PASSAGE_CHARACTERS)]
        yield Stretch(scope.provision.key, scope.span.start + start, words, place)
        if head in words and head not in found[0] and f"「{head}」" not in words:
            yield from _aside(scope, Span(start, start + len(words)), head)


def _aside(scope: TargetText, within: Span, head: str) -> Iterator[Stretch]:
    """The innermost bracket around the head's first use."""
    text = within.of(scope.text)
    first = text.find(head)
    if holders := [span for span in brackets(text) if span.start < first < span.end]:
        start, end = holders[-1]
        offset = scope.span.start + within.start + start + 1
        yield Stretch(scope.provision.key, offset, text[start + 1 : end - 1].rstrip("。"), "aside")


@lru_cache(maxsize=256)
def _parse(text: str) -> Sequence[Phrase]:
    """Remembered, since a paragraph is often cited several times running."""
    parsed = phrases(text)
    return parsed if len(parsed) <= _PHRASES else phrases(text, Span(0, parsed[_PHRASES].span.start))
