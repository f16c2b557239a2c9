"""What stands among the provisions and is none of them: commentaries, histories, signatures and subheadings."""

import re
from itertools import takewhile

from jobun.japanese.numerals import NUMBER
from jobun.statute.readers import cues
from jobun.statute.readers.cursor import Cursor
from jobun.statute.readers.headings import (
    ADVICE,
    COMMENTARY,
    HISTORY,
    REMARK,
    SUPPLEMENT,
    caption_of,
    marked_words,
    split_caption,
)
from jobun.statute.readers.lines import DIVISIONS, Break, Label, Line
from jobun.statute.readers.paragraphs import paragraph_label

_LONGEST_SUBHEADING = 20
_LOOKED_AHEAD = 200
_NOUN = re.compile("(?:その)?(?:[ァ-ヶー一-龥々・]{1,20}+(?:の|及び|と|に関する|[きりいし])?){1,5}(?:について)?")
_STATEMENT = re.compile("(?<![又く])は[^ぁ-ん]")
_SIGNER = re.compile(
    r"(?:取締役|[社会事市町村区学校院所]長|知事|代表(?:理事|社員|者)?)"
    r"\s+[^\d\s]{1,6}\s?[^\d\s]{0,6}(?:\s?[印㊞])?$"
    "|^(?:株式|有限|合同)会社|株式会社$"
)
_LONGEST_SIGNATURE = 8
_ON_AN_ARTICLE = re.compile(f"[（(【]?第{NUMBER}条.{{0,30}}(?:関係|について)[）)】]?")


def take_commentary(at: Cursor, line: Line) -> bool:
    """Passes over a 解説, up to where the law goes on. After the 附則, any article in it is a quotation."""
    if at.draft is None or not (_heads_commentary(at, line) or _heads_advice(at, line) or _is_remark(at, line)):
        return False
    heading = at.index
    while (following := at.peek()).text and not cues.is_appendix(following):
        if (not at.after_main or REMARK.fullmatch(line.text)) and _law_goes_on(at, heading):
            break
        at.index += 1
    return True


def take_history(at: Cursor, line: Line) -> bool:
    """Passes over a 改訂履歴, whose entries tell of rules that no longer hold."""
    if not HISTORY.fullmatch(line.text) or at.draft is None or at.is_mid_sentence(line) or at.peek().label("条"):
        return False
    # A form, or a list of things to state, has its own 沿革 and 変更の記録.
    may_be_listed = at.in_appendix or (at.draft.announces_more and not at.after_main)
    if (at.draft.is_empty and at.draft.number) or (may_be_listed and not re.search("改|履歴", line.text)):
        return False
    while (following := at.peek()).text and not _ends_scope(following):
        if (article := at.article_ahead()) and article.follows(at.article) and not at.after_main:
            break
        at.index += 1
    return True


def take_signature(at: Cursor, line: Line) -> bool:
    """Passes over 以上, and the date and the names under the last sentence."""
    draft = at.draft
    if draft is None or at.in_appendix or line.break_ is Break.WRAPPED or line.text.endswith("。"):
        return False
    block = list(takewhile(lambda one: not _ends_scope(one), at.lines[at.index : at.index + _LONGEST_SIGNATURE + 1]))
    if (
        not block
        or len(block) > _LONGEST_SIGNATURE
        or any("。" in one.text or cues.is_numbered(one) or one.cells for one in block)
    ):
        return False
    is_signed = any(_SIGNER.search(one.text) for one in block)
    if re.fullmatch(r"以\s*上", line.text) and (is_signed or (len(block) == 1 and at.finished)):
        at.subheadings.add(at.index)
    elif not is_signed or not at.finished or draft.announces_more or draft.has_table:
        return False
    at.index += len(block) - 1
    return True


def _ends_scope(line: Line) -> bool:
    return bool(SUPPLEMENT.fullmatch(line.text)) or cues.is_appendix(line)


def _heads_commentary(at: Cursor, line: Line) -> bool:
    if not COMMENTARY.fullmatch(line.text) or line.labels:
        return False
    if at.is_mid_sentence(line) and (line.break_ is Break.WRAPPED or not at.in_appendix):
        return False
    article = at.article_ahead()
    heads_article = article and article.follows(at.article) and not at.after_main
    is_caption = heads_article or (caption_of(line.text) and paragraph_label(at, at.peek(), gaps=False))
    # A table or a form has its own 説明 and 参考.
    is_cell = at.is_guarded and not (at.in_appendix and re.search("解説|コメント|注釈", line.text))
    return not is_caption and (line.heading or not is_cell)


def _heads_advice(at: Cursor, line: Line) -> bool:
    """【趣旨】 above plain sentences; after the 附則, 留意点 and its like above a quoted article."""
    if not (cues.is_caption_like(line.text) and ADVICE.search(line.text)) or line.labels or not at.draft:
        return False
    if at.in_appendix:
        return at.after_main and not re.search("[様書]式|別[記紙]", at.draft.caption) and _quotes_an_article(at)
    following = at.peek()
    if not at.finished or at.is_guarded or line.text[0] in "（(" or at.draft.announces_more:
        return False
    is_caption = caption_of(line.text) and cues.is_numbered(following)
    if at.after_main:
        return not is_caption and (_quotes_an_article(at) or bool(re.search("解説|コメント", line.text)))
    return bool(caption_of(line.text)) and not (following.labels or caption_of(following.text))


def _quotes_an_article(at: Cursor) -> bool:
    for line in at.lines[at.index + 1 : min(at.index + _LOOKED_AHEAD, at.scope_end())]:
        if cues.is_appendix(line):
            break
        is_article = line.label("条") and cues.is_listed(line) and line.text.endswith("。")
        if is_article or _ON_AN_ARTICLE.fullmatch(line.text):
            return True
    return False


def _is_remark(at: Cursor, line: Line) -> bool:
    return bool(REMARK.fullmatch(line.text)) and not at.in_appendix


def _law_goes_on(at: Cursor, heading: int) -> bool:
    following, article = at.peek(), at.article_ahead()
    division = following.label(DIVISIONS)
    return bool(
        SUPPLEMENT.fullmatch(following.text)
        or _takes_up_numbering(at, following, heading)
        or (article and article.follows(at.article))
        or (division and division.set_apart and division.follows(at.divisions.get(division.style, ())))
    )


def _takes_up_numbering(at: Cursor, line: Line, heading: int) -> bool:
    """A commentary may follow each paragraph or item. The 2 of its own list has a 1 before it."""
    if not (at.draft and cues.is_numbered(line)):
        return False
    if not (at.draft.next_item(line) or (line.text.endswith("。") and paragraph_label(at, line, gaps=False))):
        return False
    own = at.lines[max(heading, at.index - _LOOKED_AHEAD) : at.index + 1]
    return not any(one.labels and one.labels[0].style == line.labels[0].style for one in own)


def take_subheading(at: Cursor, line: Line) -> bool:
    """（１）総会 between two articles heads those below it."""
    label = line.labels[0] if cues.is_numbered(line) else None
    words = label.body if label else marked_words(line.text) or caption_of(line.text) or line.text
    if not cues.is_caption_like(words) or len(words) > _LONGEST_SUBHEADING or at.caption:
        return False
    article = at.article_ahead()
    if not (article and article.follows(at.article)) or (label and label.style in "条" + DIVISIONS):
        return False
    is_marked = line.heading or words != line.text
    if not (line.heading or _ends_no_provision(at, line, label, words)):
        return False
    has_caption = split_caption(article.body)[0] or (at.bare_captions and cues.is_caption_like(article.body))
    if at.peek().label("条") and not has_caption:
        at.caption = words
    elif is_marked:
        at.subheadings.add(at.index)
    return is_marked or bool(at.caption)


def _ends_no_provision(at: Cursor, line: Line, label: Label | None, words: str) -> bool:
    """Whether a short line before an article is neither the last item nor the last words of the one above."""
    draft = at.draft
    if draft is None:
        return words != line.text
    opens_list = len(draft.blocks) == 1 and draft.announces_more
    if _STATEMENT.search(words):
        return False
    if draft.is_empty or opens_list or draft.next_item(line) or at.is_guarded or line.level is not None:
        return False
    if label is None:
        return at.finished and (words != line.text or (len(draft.blocks) == 1 and bool(_NOUN.fullmatch(words))))
    if label.numbers == (1,):  # it is a list of one item, unless a second subheading follows
        return at.second_subheadings.get(label.style, 0) > at.index
    is_paragraph = paragraph_label(at, line, gaps=False) and not (at.has_full_stops and _NOUN.fullmatch(words))
    return not is_paragraph and (at.finished or bool(draft.open_items))
