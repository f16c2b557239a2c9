"""A provision's text as HTML. All of it is escaped; marks, links and folds are only ever put around it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from markupsafe import Markup, escape

from jobun.japanese.sentences import masked, parentheses
from jobun.japanese.span import Span
from jobun.statute.marks import omissions
from jobun.statute.model import Provision, Table

_LONGEST_UNFOLDED = 26
# A folded parenthesis still shows that it narrows or widens the words before it.
_GIST = re.compile("を除く|に限る|を含む")
_DIGIT = "[〇一二三四五六七八九十百千万億0-9０-９]"
_NUMBER = re.compile(
    f"((?<!第)(?<!{_DIGIT}){_DIGIT}(?:{_DIGIT}|[、，,](?={_DIGIT}{{3}})|[・.]{_DIGIT}|分の{_DIGIT}){{0,16}}+"
    f"(?:円|歳|年|[箇かヶ]?月|週間|日|時間|割(?:[一二三四五六七八九]分)?|分|人|パーセント|(?<={_DIGIT}{{2}})|(?<=分の.)))"
)
_LINE = re.compile("[^\n]+")


class Wrap(NamedTuple):
    span: Span
    opening: Markup
    closing: Markup


class Anchor(NamedTuple):
    """Words that lead somewhere: to a page of its own or, with JavaScript, to a panel in place."""

    span: Span
    kind: str
    href: str


_Spanned = TypeVar("_Spanned", Wrap, Table)


@dataclass(frozen=True, slots=True)
class Line:
    """The lead, an item, or a whole table."""

    span: Span
    depth: int = 0
    """0 outside items, 1 for an item, 2 for イ."""
    label: Span | None = None
    """An item's number, with the space after it."""
    item: str = ""
    """An item's key."""
    table: Table | None = None


class MarkedText:
    def __init__(
        self,
        provision: Provision,
        anchors: Sequence[Anchor] = (),
        *,
        marks: Sequence[Span] = (),
        focus: Sequence[Span] = (),
        removed: Sequence[Span] = (),
        inserted: Sequence[Span] = (),
        folds: bool = True,
    ) -> None:
        """`marks` are stressed and `focus` is highlighted; a parenthesis in which either starts or ends stays open."""
        self.provision = provision
        links = _apart([Wrap(one.span, _opening_of(one), Markup("</a>")) for one in anchors])
        self._layers = (
            list(_folds(provision.text, links, [*marks, *focus])) if folds else [],
            [Wrap(span, Markup('<span class="omitted">'), Markup("</span>")) for span in omissions(provision.text)],
            links,
            _apart([Wrap(span, Markup('<b class="piece">'), Markup("</b>")) for span in marks]),
            *(_tagged(tag, spans) for tag, spans in (("mark", focus), ("del", removed), ("ins", inserted)) if spans),
        )

    def html(self, span: Span) -> Markup:
        return Markup("").join(_layered(self.provision.text, span, self._layers))

    def lines(self, within: Span | None = None) -> list[Line]:
        text = self.provision.text
        start, end = within or (0, len(text))
        items = {item.span.start: item for item in self.provision.items}
        tables = sorted(self.provision.tables, key=lambda table: table.span)
        lines: list[Line] = []
        for found in _LINE.finditer(text, start, end):
            span = Span(*found.span())
            if table := next(iter(_overlapping(tables, span)), None):
                lines += [Line(table.span, table=table)] * (not lines or lines[-1].table is not table)
            elif (item := items.get(span.start)) and item.body.start <= span.end:
                label = Span(span.start, item.body.start)
                lines.append(Line(Span(item.body.start, span.end), min(item.depth + 1, 4), label, item.key))
            else:
                lines.append(Line(span))
        return lines


def unbroken(text: str) -> Markup:
    """Escaped, with each number and its unit kept on one line."""
    pieces = _NUMBER.split(text)
    return Markup("").join(
        Markup('<span class="number{}">{}</span>').format(" grouped" * (not piece.isalnum()), piece)
        if place % 2
        else escape(piece)
        for place, piece in enumerate(pieces)
    )


def _tagged(tag: str, spans: Sequence[Span]) -> list[Wrap]:
    return _apart([Wrap(span, Markup("<{}>").format(tag), Markup("</{}>").format(tag)) for span in spans])


def _opening_of(anchor: Anchor) -> Markup:
    return Markup('<a class="{}" href="{}" data-peek>').format(anchor.kind, anchor.href)


def _folds(text: str, links: Sequence[Wrap], stressed: Sequence[Span]) -> Iterator[Wrap]:
    for aside in parentheses(text, in_quotes=True):
        cuts_link = any(not aside.covers(link.span) for link in _overlapping(links, aside))
        is_needed = any(span.overlaps(aside) and (aside == span or not span.covers(aside)) for span in stressed)
        if aside.length > _LONGEST_UNFOLDED and not cuts_link and not is_needed:
            gist = "・".join(dict.fromkeys(_GIST.findall(masked(text[aside.start + 1 : aside.end - 1]))))
            yield Wrap(aside, Markup('<span class="aside" data-gist="{}">').format(gist), Markup("</span>"))


def _apart(wraps: Sequence[Wrap]) -> list[Wrap]:
    """In order, without any that overlaps an earlier one."""
    kept: list[Wrap] = []
    for wrap in sorted(wraps, key=lambda wrap: (wrap.span.start, -wrap.span.end)):
        if wrap.span.length > 0 and (not kept or wrap.span.start >= kept[-1].span.end):
            kept.append(wrap)
    return kept


def _overlapping(apart: Sequence[_Spanned], span: Span) -> Sequence[_Spanned]:
    """`apart` is in order. A long table asks this once for each cell, so it must not look at them all."""
    first = bisect_right(apart, span.start, key=lambda one: one.span.end)
    return apart[first : bisect_left(apart, span.end, key=lambda one: one.span.start)]


def _layered(text: str, within: Span, layers: Sequence[Sequence[Wrap]]) -> Iterator[Markup]:
    """An inner layer is cut where an outer one starts or ends, so the tags always nest."""
    if within.length <= 0:
        return
    if not any(layers):
        yield unbroken(within.of(text))
        return
    done = within.start
    for wrap in _overlapping(layers[0], within):
        part = Span(max(wrap.span.start, within.start), min(wrap.span.end, within.end))
        yield from _layered(text, Span(done, part.start), layers[1:])
        yield wrap.opening
        yield from _layered(text, part, layers[1:])
        yield wrap.closing
        done = part.end
    yield from _layered(text, Span(done, within.end), layers[1:])
