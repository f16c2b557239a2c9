"""A changed provision as rows of old and new wording, with the changed words marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from markupsafe import Markup

from jobun.assistant.web.markup import MarkedText
from jobun.index.browsing.changes import Change
from jobun.japanese.edits import Edit, edits
from jobun.japanese.span import Span
from jobun.statute.model import Provision

_FEWEST_LEFT_OUT = 3


@dataclass(frozen=True, slots=True)
class Row:
    old: Span
    new: Span
    left_out: int = 0
    """How many unchanged lines it stands for, where it does not show them."""


@dataclass(frozen=True, slots=True)
class SideBySide:
    old: MarkedText | None
    new: MarkedText | None
    rows: Sequence[Row]
    captions: tuple[Markup, ...] = ()
    """The old and the new, where they differ."""


def side_by_side(change: Change) -> SideBySide:
    before, after = change.before, change.after
    texts = [one.text if one else "" for one in (before, after)]
    found = edits(*texts)
    old = MarkedText(before, removed=[gone for gone, _ in found], folds=False) if before else None
    new = MarkedText(after, inserted=[come for _, come in found], folds=False) if after else None
    cuts = [(-1, -1), *(_shared_breaks(before, after, found) if before and after else ()), tuple(map(len, texts))]
    rows = [Row(Span(start[0] + 1, end[0]), Span(start[1] + 1, end[1])) for start, end in pairwise(cuts)]
    return SideBySide(old, new, [rows[0], *_shortened(rows[1:], *texts)], _captions(before, after))


def _captions(before: Provision | None, after: Provision | None) -> tuple[Markup, ...]:
    if not (before and after) or before.caption == after.caption:
        return ()
    pairs = (("del", before.caption), ("ins", after.caption))
    return tuple(Markup("（<{0}>{1}</{0}>）" if caption else "").format(tag, caption) for tag, caption in pairs)


def _shared_breaks(before: Provision, after: Provision, found: Sequence[Edit]) -> Iterator[tuple[int, int]]:
    """The line breaks outside every edit and table, at which both sides can start a row together."""
    old_start = new_start = 0
    end = Span(len(before.text), len(before.text))
    for gone, come in (*found, (end, end)):
        for old in range(old_start, gone.start):
            new = old - old_start + new_start
            if before.text[old] == "\n" and not (_in_table(before, old) or _in_table(after, new)):
                yield old, new
        old_start, new_start = gone.end, come.end


def _in_table(provision: Provision, offset: int) -> bool:
    return any(table.span.start <= offset < table.span.end for table in provision.tables)


def _shortened(rows: Sequence[Row], before: str, after: str) -> Iterator[Row]:
    for is_same, group in groupby(rows, lambda row: row.old.of(before) == row.new.of(after)):
        run = list(group)
        yield from [Row(run[0].old, run[0].new, len(run))] if is_same and len(run) >= _FEWEST_LEFT_OUT else run
