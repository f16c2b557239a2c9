"""Decides which lines start a paragraph or an item, and where a line without a number belongs."""

import re

from jobun.statute.readers import cues
from jobun.statute.readers.cursor import Cursor
from jobun.statute.readers.drafts import Draft
from jobun.statute.readers.headings import SUPPLEMENT
from jobun.statute.readers.lines import BULLETS, DIVISIONS, Break, Label, Line

_LOOKED_AHEAD = 60
_WIDEST_GAP = 20
"""How many paragraphs an excerpt may leave out before a number is more likely a figure."""


def take_listed(at: Cursor, line: Line) -> bool:
    """A paragraph or an item. One that carries on its series comes before one that opens a series or skips."""
    draft = at.draft
    if not line.labels or not _is_labelled(at, line) or (draft and draft.amends and draft.article):
        return False
    if draft and not draft.next_item(line):
        draft.free_first_item(line)
    item = draft.next_item(line) if draft else None
    paragraph = paragraph_label(at, line, gaps=False)
    # A list has more than one item, wherever its second stands.
    outdented = draft and item and line.indent < draft.open_items[item[1]].indent and item[0].numbers != (2,)
    if outdented and paragraph:
        item = None
    if draft and not item and not paragraph:
        item = draft.first_item(line)
    if not item and not paragraph and line.labels[0].set_apart and (line.labels[0].body or at.peek().indent):
        item = draft.later_item(line) if draft and not (draft.has_table and not draft.open_items) else None
        paragraph = paragraph_label(at, line, gaps=True)
    if draft and item:
        draft.add_item(line, *item)
    elif paragraph and draft and draft.is_empty and paragraph.numbers == (1,):
        draft.last.extend(paragraph.body)
    elif paragraph:
        may_count = cues.is_quantity(paragraph, in_turn=False) and paragraph.body[1:2] != "の"
        if may_count and not _comes_later(at, paragraph.numbers[0] + 1):
            at.doubt("read as a paragraph's number, though it may be a quantity", line)
        at.open_paragraph(paragraph.numbers[0], paragraph.body)
    return bool(item or paragraph)


def _is_labelled(at: Cursor, line: Line) -> bool:
    label = line.labels[0]
    if label.style in "条" + DIVISIONS:
        return False
    if cues.is_quantity(label, in_turn=True) and not (label.numbers == (1,) or _continues_list(at, line)):
        return False
    if label.numbers == (1,) and cues.is_quantity(label, in_turn=False) and not _comes_later(at, 2):
        return "\u3000" in line.text[:2]  # 1 日の労働時間は…
    if label.style in "項号":
        free = not at.is_mid_sentence(line) or (at.draft is not None and at.draft.is_empty)
        runs_in = label.printed[0] != "第" and at.finished and not cues.CITATION_GOES_ON.match(label.body)
        has_words = bool(label.body) or (at.finished and not at.peek().labels and not cues.carries_on(at.peek()))
        return (label.set_apart or runs_in) and has_words and free and not at.is_guarded
    if label.set_apart and label.body:
        return True
    if label.set_apart:
        following = at.peek()
        if label.style == "1" and (cues.FIGURES.fullmatch(following.text) or _lists_figures(at)):
            return False
        in_table = at.draft is not None and at.draft.has_table
        return following.indent > line.indent or not (in_table or cues.carries_on(following))
    # (1)駐車場, ①正社員, 2.会社は and 2会社は, but neither 一時金 nor (1)に掲げる
    if label.style[-1] in ").①":
        return not cues.CITATION_GOES_ON.match(label.body) or label.body.startswith("第")
    return label.style == "1" and at.finished and not cues.NUMBER_GOES_ON.match(label.body) and not at.is_guarded


def _lists_figures(at: Cursor) -> bool:
    """A table that was copied a cell a line has names and figures by turns."""
    blocks = at.draft.blocks[1:][-2:] if at.draft else []
    return len(blocks) == 2 and not at.finished and not blocks[0].label and bool(cues.FIGURES.fullmatch(blocks[0].text))


def _continues_list(at: Cursor, line: Line) -> bool:
    return at.draft is not None and at.draft.next_item(line) is not None


def paragraph_label(at: Cursor, line: Line, *, gaps: bool) -> Label | None:
    label = line.labels[0] if line.labels else None
    if not label or label.style not in cues.PARAGRAPH_STYLES or len(label.numbers) > 1 or line.level:
        return None
    draft = at.draft
    if at.in_appendix:
        return None
    expected = 1 if draft is None else draft.number + (not draft.is_empty)
    if label.numbers[0] == expected:
        return label
    if cues.is_quantity(label, in_turn=False) or (label.style == "1" and not _may_skip(at, label, expected)):
        return None
    skips = label.numbers[0] > expected and (not at.is_guarded or at.is_prose())
    # Writers do number two paragraphs alike; a list that says so is believed.
    return label if gaps and (skips or line.level == 0 or (at.is_prose() and not at.is_guarded)) else None


def _may_skip(at: Cursor, label: Label, expected: int) -> bool:
    """A 附則 may leave out any paragraphs. Elsewhere a bare number out of turn needs a sentence beside it."""
    near = label.numbers[0] <= expected + _WIDEST_GAP and not (
        label.numbers[0] > expected and _comes_later(at, expected)
    )
    return bool(at.law.scope or (near and re.search("[ぁ-んァ-ヶ。]|削除|略", label.body)))


def _comes_later(at: Cursor, number: int) -> bool:
    """Whether a later line of this article starts with the bare number."""
    for line in at.lines[at.index + 1 : at.index + _LOOKED_AHEAD]:
        if line.label("条") or SUPPLEMENT.fullmatch(line.text) or cues.is_appendix(line):
            break
        if any(label.style == "1" and label.numbers == (number,) and label.set_apart for label in line.labels):
            return True
    return False


def take_proviso(at: Cursor, line: Line) -> bool:
    """ただし on a line of its own under the last item is the whole paragraph's, unless it is indented as the item's."""
    draft = at.draft
    if not (draft and draft.last.label and cues.SENTENCE_GOES_ON.match(line.text)) or line.level is not None:
        return False
    if line.break_ is Break.WRAPPED or draft.last.text.endswith("、") or not draft.last.text or at.in_appendix:
        return False
    if line.indent <= draft.open_items[0].indent and not _list_goes_on(at, draft):
        if at.finished:
            at.doubt("read as the paragraph's proviso, though it may be the last item's", line)
        draft.open_items.clear()
    elif at.finished:
        return False  # it is the item's next sentence
    draft.add_line(line)
    return True


def _list_goes_on(at: Cursor, draft: Draft) -> bool:
    following = next(
        (one for one in at.lines[at.index + 1 : at.index + _LOOKED_AHEAD] if cues.is_numbered(one) or one.label("条")),
        None,
    )
    return bool(
        following and (draft.next_item(following) or (draft.first_item(following) and not at.peek().label("条")))
    )


def take_unlabelled(at: Cursor, line: Line) -> None:
    draft = at.draft
    bullet = line.level is not None
    if draft is None or at.caption or (bullet and not line.level and not draft.article and draft.number):
        at.open_paragraph(draft.number + 1 if draft else 1, "" if line.cells else line.text)
        if line.cells and at.draft:
            at.draft.add_line(line)
    elif line.cells or bullet or (not draft.number and draft.is_empty):
        draft.add_line(line)
    elif line.break_ is Break.LOOSE and draft.last.text[-1:].isdecimal() and line.text[:1].isdecimal():
        if len(draft.blocks) == 1:
            at.doubt("figures one above the other, which may be a fraction", line)
        draft.add_line(line)
    elif not draft.last.cells and (not draft.last.text or _joins(at, line, draft)):
        draft.last.extend(line.text)
    elif _is_unnumbered_paragraph(at, line, draft):
        at.open_paragraph(draft.number + 1, line.text)
    elif len(draft.blocks) == 1 and not at.is_guarded and at.is_prose() and not line.text.startswith(BULLETS):
        draft.last.extend(line.text)
    else:
        draft.add_line(line)


def _joins(at: Cursor, line: Line, draft: Draft) -> bool:
    before = draft.last.text
    if at.finished and cues.SENTENCE_GOES_ON.match(line.text):
        return True
    if line.break_ is Break.WRAPPED:
        starts_table = draft.has_table and len(draft.blocks) == 1 and not at.is_prose()
        set_off = line.indent and not at.numbers_paragraphs and not at.peek(-1).indent
        return not (at.finished and (starts_table or set_off))
    if line.break_ is Break.FIRM or line.text.startswith(BULLETS) or "\t" in line.text:
        return before.endswith("、") and not at.is_guarded
    if before.count("（") > before.count("）"):
        return True
    if len(draft.blocks) > 1 and not at.has_stray_breaks:
        return False
    is_loose_line = len(draft.blocks) > 1 and not draft.last.label
    return not at.finished and at.has_full_stops and not (is_loose_line and at.is_guarded)


def _is_unnumbered_paragraph(at: Cursor, line: Line, draft: Draft) -> bool:
    """Old laws start a paragraph with nothing but a new line."""
    if at.numbers_paragraphs or not draft.number or draft.amends or "\t" in line.text:
        return False
    in_table = draft.has_table and ("は、" not in line.text or "\u3000" in line.text)
    if in_table or (line.labels and line.labels[0].set_apart):
        return False
    return not line.text.startswith(BULLETS) and (at.is_prose() or not at.has_full_stops)
