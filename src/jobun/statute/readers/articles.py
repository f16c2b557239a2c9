"""Decides which lines start a division or an article, or are its caption, and which only cite one."""

import re

from jobun.statute.numbering import numbered
from jobun.statute.readers import cues
from jobun.statute.readers.cursor import Cursor
from jobun.statute.readers.drafts import Draft, joined
from jobun.statute.readers.headings import caption_of, split_caption
from jobun.statute.readers.lines import DIVISIONS, Break, Label, Line
from jobun.statute.readers.paragraphs import paragraph_label

_MAY_QUALIFY = re.compile(r"\d|(?:[者込別抜ぁ-ん]|場合)$")


def take_division(at: Cursor, line: Line) -> bool:
    label = line.label(DIVISIONS)
    if not label or label.body.endswith("。") or (at.in_appendix and not line.heading):
        return False
    in_turn = label.follows(at.divisions.get(label.style, ()))
    if label.set_apart and label.body:
        if not in_turn and not line.heading and (at.is_guarded or at.is_mid_sentence(line)):
            return False
    elif not in_turn or cues.CITATION_GOES_ON.match(label.body or at.peek().text.lstrip("（(")):
        return False
    title = label.body
    while cues.is_plain(following := at.peek()) and (not title or following.break_ is Break.WRAPPED):
        title = joined(title, following.text)
        at.index += 1
    at.close()
    above = DIVISIONS[: DIVISIONS.index(label.style)]
    at.divisions = {unit: last for unit, last in at.divisions.items() if unit in above}
    at.divisions[label.style] = label.through or label.numbers
    at.law.open_division(_key(label.numbers, label.style), title)
    return True


def take_caption(at: Cursor, line: Line) -> bool:
    caption = caption_of(line.text) or (line.text if line.heading and not line.labels else "")
    if not caption:
        return False
    following = at.peek()
    if article := following.label("条"):
        heads = _starts_article(at, following, article, at.peek(2), captioned=True)
    elif at.draft is None or at.draft.is_empty:
        heads = not at.in_appendix and bool(following.text) and not following.cells
    else:
        heads = not at.is_mid_sentence(line) or bool(paragraph_label(at, following, gaps=False))
        unnumbered = not at.numbers_paragraphs and at.draft.number and following.text.endswith("。")
        numbered = paragraph_label(at, following, gaps=True)
        heads = heads and not at.draft.article and bool(numbered or (unnumbered and not following.labels))
    if heads and at.draft and at.draft.is_empty and not article:
        at.draft.caption = caption
    elif heads:
        at.caption = caption
        is_lone = at.lacks_captions and article and not (at.after_main or split_caption(article.body)[0])
        if is_lone and not line.heading and _MAY_QUALIFY.search(caption):
            at.doubt("read as the next article's caption, though no other has one", line)
    return heads


def take_article(at: Cursor, line: Line) -> bool:
    label = line.label("条")
    if not label or not _starts_article(at, line, label, at.peek(), captioned=bool(at.caption)):
        return False
    caption, body = split_caption(label.body)
    if not caption and cues.is_caption_like(body) and (line.heading or at.bare_captions):
        caption, body = body, ""
    at.open(Draft(_key(label.numbers, "条"), 1, caption, _key(label.through, "条")), body)
    at.article = label.through or label.numbers
    return True


def _starts_article(at: Cursor, line: Line, label: Label, following: Line, *, captioned: bool) -> bool:
    in_turn = label.follows(at.article)
    if line.heading and not (at.in_appendix and at.after_main):
        return True
    if at.in_appendix:
        return in_turn and bool(at.article) and not at.law.scope and label.body.endswith("。")
    free = captioned or not at.is_mid_sentence(line)
    caption, rest = split_caption(label.body)
    # 第十二条（見出し）　第三条の… opens an article; 第十二条（第三項に係る部分）の規定 does not.
    spaced = label.body.removesuffix(rest)[-1:].isspace()
    cited = not spaced and (cues.CITATION_GOES_ON.match(rest) if rest else cues.carries_on(following))
    if caption and (in_turn or free) and not (cited and (rest[:1] not in "第" or not (in_turn and free))):
        return in_turn or not at.is_guarded or (label.numbers > at.article and at.is_prose())
    if not label.set_apart:
        return in_turn and free and not cues.CITATION_GOES_ON.match(label.body)
    if not label.body:
        set_off = following.indent > line.indent and following.break_ is not Break.WRAPPED
        if set_off or captioned:
            return in_turn or label.numbers > at.article or not at.is_guarded
        return not cues.carries_on(following) and (in_turn or (free and not at.is_guarded))
    if at.draft and at.draft.amends:
        return in_turn or (label.numbers > at.article and captioned and bool(at.law.scope))
    if at.is_guarded or not free:
        is_row = at.is_guarded and re.search(r"\s", label.body) and not label.body.endswith("。")
        return captioned or (not is_row and (in_turn or (label.numbers > at.article and at.is_prose())))
    return True


def _key(numbers: tuple[int, ...], unit: str) -> str:
    return numbered(list(map(str, numbers)), unit) if numbers else ""
