"""Decides, line by line, what starts a division, article, paragraph or item and what only looks as if it did."""

import re
from bisect import bisect_right
from itertools import pairwise, takewhile

from jobun.statute.builder import LawBuilder
from jobun.statute.numbering import numbered
from jobun.statute.readers import cues
from jobun.statute.readers.drafts import Draft, joined
from jobun.statute.readers.headings import COMMENTARY, SUPPLEMENT, caption_of, marked_words, split_caption
from jobun.statute.readers.lines import BULLETS, DIVISIONS, Break, Label, Line

_LONGEST_SUBHEADING = 20
_NOUN = re.compile("(?:[ァ-ヶー一-龥々・]{1,20}+(?:の|及び|と|[きりいし])?){1,5}")
_WIDEST_GAP = 20
"""How many paragraphs an excerpt may leave out before a number is more likely a figure."""


class BodyReader:
    """Reads the body of a law into `law`."""

    def __init__(self, lines: list[Line], law: LawBuilder) -> None:
        self._lines, self._law = lines, law
        self.subheadings: set[int] = set()
        """The lines that head a run of articles whose first has a caption of its own. A law has no place for them."""
        self._index = 0
        self._draft: Draft | None = None
        self._caption = ""
        self._article: tuple[int, ...] = ()
        self._divisions: dict[str, tuple[int, ...]] = {}
        self._supplements = [index for index, line in enumerate(lines) if SUPPLEMENT.fullmatch(line.text)]
        self._has_full_stops = any(line.text.endswith("。") for line in lines[: self._scope_end()])
        self._numbers_paragraphs = self._finds_paragraph_numbers()
        self._has_stray_breaks = any(
            line.break_ is Break.LOOSE and not before.text.endswith(cues.FINISHED) and cues.RUNS_ON.match(line.text)
            for before, line in pairwise(lines)
        )
        self._bare_captions = self._finds_bare_captions()
        self._second_subheadings = {
            label.style: index
            for index, line in enumerate(lines[1:], 1)
            for label in line.labels
            if label.numbers == (2,) and cues.is_caption_like(label.body) and self._article_ahead(index)
            if not any(other.style == label.style and other.numbers == (1,) for other in lines[index - 1].labels)
        }

    def read(self) -> None:
        steps = (
            self._supplement,
            self._appendix,
            self._commentary,
            self._division,
            self._take_caption,
            self._new_article,
            self._subheading,
            self._listed,
        )
        while self._index < len(self._lines):
            line = self._lines[self._index]
            if line.cells or not any(step(line) for step in steps):
                self._unlabelled(line)
            self._index += 1
        self._close()

    # Each step says whether it took the line.

    def _supplement(self, line: Line) -> bool:
        found = SUPPLEMENT.fullmatch(line.text)
        if not found or (line.text == "附則" and self._is_mid_sentence(line) and cues.carries_on(self._peek())):
            return False
        self._close()
        law = found["law"] or ""
        self._law.open_supplement(
            law if re.search("年.*(?:号|法律|令|規則|条例)", law) else "", excerpt=bool(found["excerpt"]) or law == "抄"
        )
        self._article, self._divisions = (), {}
        self._has_full_stops |= any(line.text.endswith("。") for line in self._lines[self._index : self._scope_end()])
        self._numbers_paragraphs = self._finds_paragraph_numbers()
        return True

    def _appendix(self, line: Line) -> bool:
        if not cues.is_appendix(line):
            return False
        own = line.text.lstrip("（(【〔").startswith("附則")
        certain = line.heading or re.search("関係[）)]$", line.text)
        if not certain and (cues.carries_on(self._peek()) or (line.break_ is Break.WRAPPED and not self._finished)):
            return False
        quoted = self._draft and self._draft.number and (self._draft.has_table or self._draft.amends)
        if quoted and not (own or certain) and self._scope_end() < len(self._lines):
            return False
        self._close()
        if not own and self._scope_end() == len(self._lines):
            if self._law.scope:
                self._article = ()  # the main provisions do not go on after a 附則
            self._law.close_supplements()
        self._draft = Draft(caption=line.text)
        return True

    def _commentary(self, line: Line) -> bool:
        """Passes over a 解説, up to where the law goes on. After the 附則, any article in it is a quotation."""
        if not COMMENTARY.fullmatch(line.text) or line.labels or self._draft is None:
            return False
        if self._is_mid_sentence(line) and (line.break_ is Break.WRAPPED or not self._in_appendix):
            return False
        article = self._article_ahead()
        heads_article = article and article.follows(self._article) and not self._after_main
        is_caption = heads_article or (caption_of(line.text) and self._paragraph_label(self._peek(), gaps=False))
        # A table or a form has its own 説明 and 参考.
        is_cell = self._is_guarded and not (self._in_appendix and re.search("解説|コメント|注釈", line.text))
        if is_caption or (is_cell and not line.heading):
            return False
        while (following := self._peek()).text and not cues.is_appendix(following):
            if not self._after_main and self._law_goes_on():
                break
            self._index += 1
        return True

    def _law_goes_on(self) -> bool:
        following, article = self._peek(), self._article_ahead()
        division = following.label(DIVISIONS)
        return bool(
            SUPPLEMENT.fullmatch(following.text)
            or (article and article.follows(self._article))
            or (division and division.set_apart and division.follows(self._divisions.get(division.style, ())))
        )

    def _subheading(self, line: Line) -> bool:
        """（１）総会 between two articles heads those below it."""
        label = line.labels[0] if cues.is_numbered(line) else None
        words = label.body if label else marked_words(line.text) or caption_of(line.text) or line.text
        if not cues.is_caption_like(words) or len(words) > _LONGEST_SUBHEADING or self._caption:
            return False
        article = self._article_ahead()
        if not (article and article.follows(self._article)) or (label and label.style in "条" + DIVISIONS):
            return False
        is_marked = line.heading or words != line.text
        if not (line.heading or self._ends_no_provision(line, label, words)):
            return False
        has_caption = split_caption(article.body)[0] or (self._bare_captions and cues.is_caption_like(article.body))
        if self._peek().label("条") and not has_caption:
            self._caption = words
        elif is_marked:
            self.subheadings.add(self._index)
        return is_marked or bool(self._caption)

    def _ends_no_provision(self, line: Line, label: Label | None, words: str) -> bool:
        """Whether a short line before an article is neither the last item nor the last words of the one above."""
        draft = self._draft
        if draft is None:
            return words != line.text
        opens_list = len(draft.blocks) == 1 and draft.announces_more
        if draft.is_empty or opens_list or draft.next_item(line) or self._is_guarded or line.level is not None:
            return False
        if label is None:
            return self._finished and (words != line.text or (len(draft.blocks) == 1 and bool(_NOUN.fullmatch(words))))
        if label.numbers == (1,):  # it is a list of one item, unless a second subheading follows
            return self._second_subheadings.get(label.style, 0) > self._index
        is_paragraph = self._paragraph_label(line, gaps=False) and not (self._has_full_stops and _NOUN.fullmatch(words))
        return not is_paragraph and (self._finished or bool(draft.open_items))

    def _division(self, line: Line) -> bool:
        label = line.label(DIVISIONS)
        if not label or label.body.endswith("。") or (self._in_appendix and not line.heading):
            return False
        in_turn = label.follows(self._divisions.get(label.style, ()))
        if label.set_apart and label.body:
            if not in_turn and not line.heading and (self._is_guarded or self._is_mid_sentence(line)):
                return False
        elif not in_turn or cues.CITATION_GOES_ON.match(label.body or self._peek().text.lstrip("（(")):
            return False
        title = label.body
        while cues.is_plain(following := self._peek()) and (not title or following.break_ is Break.WRAPPED):
            title = joined(title, following.text)
            self._index += 1
        self._close()
        above = DIVISIONS[: DIVISIONS.index(label.style)]
        self._divisions = {unit: last for unit, last in self._divisions.items() if unit in above}
        self._divisions[label.style] = label.through or label.numbers
        self._law.open_division(_key(label.numbers, label.style), title)
        return True

    def _take_caption(self, line: Line) -> bool:
        caption = caption_of(line.text) or (line.text if line.heading and not line.labels else "")
        if not caption:
            return False
        following = self._peek()
        if article := following.label("条"):
            heads = self._starts_article(following, article, self._peek(2), captioned=True)
        elif self._draft is None or self._draft.is_empty:
            heads = not self._in_appendix and bool(following.text) and not following.cells
        else:
            heads = not self._is_mid_sentence(line) or bool(self._paragraph_label(following, gaps=False))
            unnumbered = not self._numbers_paragraphs and self._draft.number and following.text.endswith("。")
            numbered = self._paragraph_label(following, gaps=True)
            heads = heads and not self._draft.article and bool(numbered or (unnumbered and not following.labels))
        if heads and self._draft and self._draft.is_empty and not article:
            self._draft.caption = caption
        elif heads:
            self._caption = caption
        return heads

    def _new_article(self, line: Line) -> bool:
        label = line.label("条")
        if not label or not self._starts_article(line, label, self._peek(), captioned=bool(self._caption)):
            return False
        caption, body = split_caption(label.body)
        if not caption and cues.is_caption_like(body) and (line.heading or self._bare_captions):
            caption, body = body, ""
        self._open(Draft(_key(label.numbers, "条"), 1, caption, _key(label.through, "条")), body)
        self._article = label.through or label.numbers
        return True

    def _starts_article(self, line: Line, label: Label, following: Line, *, captioned: bool) -> bool:
        in_turn = label.follows(self._article)
        if line.heading and not (self._in_appendix and self._after_main):
            return True
        if self._in_appendix:
            return in_turn and bool(self._article) and not self._law.scope and label.body.endswith("。")
        free = captioned or not self._is_mid_sentence(line)
        caption, rest = split_caption(label.body)
        # 第十二条（見出し）　第三条の… opens an article; 第十二条（第三項に係る部分）の規定 does not.
        spaced = label.body.removesuffix(rest)[-1:].isspace()
        cited = not spaced and (cues.CITATION_GOES_ON.match(rest) if rest else cues.carries_on(following))
        if caption and (in_turn or free) and not (cited and (rest[:1] not in "第" or not (in_turn and free))):
            return in_turn or not self._is_guarded or (label.numbers > self._article and self._is_prose())
        if not label.set_apart:
            return in_turn and free and not cues.CITATION_GOES_ON.match(label.body)
        if not label.body:
            set_off = following.indent > line.indent and following.break_ is not Break.WRAPPED
            if set_off or captioned:
                return in_turn or label.numbers > self._article or not self._is_guarded
            return not cues.carries_on(following) and (in_turn or (free and not self._is_guarded))
        if self._draft and self._draft.amends:
            return in_turn or (label.numbers > self._article and captioned and bool(self._law.scope))
        if self._is_guarded or not free:
            is_row = self._is_guarded and re.search(r"\s", label.body) and not label.body.endswith("。")
            return captioned or (not is_row and (in_turn or (label.numbers > self._article and self._is_prose())))
        return True

    def _listed(self, line: Line) -> bool:
        """A paragraph or an item. One that carries on its series comes before one that opens a series or skips."""
        draft = self._draft
        if not line.labels or not self._is_labelled(line) or (draft and draft.amends and draft.article):
            return False
        if draft and not draft.next_item(line):
            draft.free_first_item(line)
        item = draft.next_item(line) if draft else None
        paragraph = self._paragraph_label(line, gaps=False)
        # A list has more than one item, wherever its second stands.
        outdented = draft and item and line.indent < draft.open_items[item[1]].indent and item[0].numbers != (2,)
        if outdented and paragraph:
            item = None
        if draft and not item and not paragraph:
            item = draft.first_item(line)
        if not item and not paragraph and line.labels[0].set_apart and (line.labels[0].body or self._peek().indent):
            item = draft.later_item(line) if draft and not (draft.has_table and not draft.open_items) else None
            paragraph = self._paragraph_label(line, gaps=True)
        if draft and item:
            draft.add_item(line, *item)
        elif paragraph and draft and draft.is_empty and paragraph.numbers == (1,):
            draft.last.extend(paragraph.body)
        elif paragraph:
            self._open_paragraph(paragraph.numbers[0], paragraph.body)
        return bool(item or paragraph)

    def _is_labelled(self, line: Line) -> bool:
        label = line.labels[0]
        if label.style in "条" + DIVISIONS:
            return False
        if cues.is_quantity(label, in_turn=True) and not (label.numbers == (1,) or self._continues_list(line)):
            return False
        if label.style in "項号":
            free = not self._is_mid_sentence(line) or (self._draft is not None and self._draft.is_empty)
            runs_in = label.printed[0] != "第" and self._finished and not cues.CITATION_GOES_ON.match(label.body)
            return (label.set_apart or runs_in) and bool(label.body) and free and not self._is_guarded
        if label.set_apart and label.body:
            return True
        if label.set_apart:
            following = self._peek()
            if label.style == "1" and cues.FIGURES.fullmatch(following.text):
                return False
            in_table = self._draft is not None and self._draft.has_table
            return following.indent > line.indent or not (in_table or cues.carries_on(following))
        # (1)駐車場, ①正社員, 2.会社は and 2会社は, but neither 一時金 nor (1)に掲げる
        if label.style[-1] in ").①":
            return not cues.CITATION_GOES_ON.match(label.body) or label.body.startswith("第")
        return (
            label.style == "1" and self._finished and not cues.NUMBER_GOES_ON.match(label.body) and not self._is_guarded
        )

    def _continues_list(self, line: Line) -> bool:
        return self._draft is not None and self._draft.next_item(line) is not None

    def _paragraph_label(self, line: Line, *, gaps: bool) -> Label | None:
        label = line.labels[0] if line.labels else None
        if not label or label.style not in cues.PARAGRAPH_STYLES or len(label.numbers) > 1 or line.level:
            return None
        draft = self._draft
        if self._in_appendix:
            return None
        expected = 1 if draft is None else draft.number + (not draft.is_empty)
        if label.numbers[0] == expected:
            return label
        if cues.is_quantity(label, in_turn=False) or (label.style == "1" and not self._may_skip(label, expected)):
            return None
        skips = label.numbers[0] > expected and (not self._is_guarded or self._is_prose())
        # Writers do number two paragraphs alike; a list that says so is believed.
        return label if gaps and (skips or line.level == 0 or (self._is_prose() and not self._is_guarded)) else None

    def _may_skip(self, label: Label, expected: int) -> bool:
        """A 附則 may leave out any paragraphs. Elsewhere a bare number out of turn needs a sentence beside it."""
        near = label.numbers[0] <= expected + _WIDEST_GAP
        return bool(self._law.scope or (near and re.search("[ぁ-んァ-ヶ。]|削除|略", label.body)))

    def _unlabelled(self, line: Line) -> None:
        draft = self._draft
        bullet = line.level is not None
        if draft is None or self._caption or (bullet and not line.level and not draft.article and draft.number):
            self._open_paragraph(draft.number + 1 if draft else 1, "" if line.cells else line.text)
            if line.cells and self._draft:
                self._draft.add_line(line)
        elif line.cells or bullet or (not draft.number and draft.is_empty):
            draft.add_line(line)
        elif not draft.last.cells and (not draft.last.text or self._joins(line, draft)):
            draft.last.extend(line.text)
        elif self._is_unnumbered_paragraph(line, draft):
            self._open_paragraph(draft.number + 1, line.text)
        elif len(draft.blocks) == 1 and not self._is_guarded and self._is_prose() and not line.text.startswith(BULLETS):
            draft.last.extend(line.text)
        else:
            draft.add_line(line)

    def _joins(self, line: Line, draft: Draft) -> bool:
        before = draft.last.text
        if self._finished and cues.SENTENCE_GOES_ON.match(line.text):
            return True
        if line.break_ is Break.WRAPPED:
            starts_table = draft.has_table and len(draft.blocks) == 1 and not self._is_prose()
            set_off = line.indent and not self._numbers_paragraphs and not self._peek(-1).indent
            return not (self._finished and (starts_table or set_off))
        if line.break_ is Break.FIRM or line.text.startswith(BULLETS) or "\t" in line.text:
            return before.endswith("、") and not self._is_guarded
        if before.count("（") > before.count("）"):
            return True
        if len(draft.blocks) > 1 and not self._has_stray_breaks:
            return False
        is_loose_line = len(draft.blocks) > 1 and not draft.last.label
        return not self._finished and self._has_full_stops and not (is_loose_line and self._is_guarded)

    def _is_unnumbered_paragraph(self, line: Line, draft: Draft) -> bool:
        """Old laws start a paragraph with nothing but a new line."""
        if self._numbers_paragraphs or not draft.number or draft.amends or "\t" in line.text:
            return False
        in_table = draft.has_table and ("は、" not in line.text or "\u3000" in line.text)
        if in_table or (line.labels and line.labels[0].set_apart):
            return False
        return not line.text.startswith(BULLETS) and (self._is_prose() or not self._has_full_stops)

    def _open_paragraph(self, number: int, body: str) -> None:
        draft = self._draft
        self._open(
            Draft(draft.article, number, draft.caption, draft.through)
            if draft and draft.article
            else Draft(number=number),
            body,
        )

    def _open(self, draft: Draft, body: str) -> None:
        self._close()
        draft.caption, self._caption = draft.caption or self._caption, ""
        draft.last.extend(body)
        self._draft = draft

    def _close(self) -> None:
        draft, self._draft = self._draft, None
        if draft and draft.number:
            self._law.add_paragraph(draft.article, draft.number, draft.build(), draft.caption, draft.through)
        elif draft:
            self._law.add_appendix(draft.caption, draft.build())

    # What the surroundings say.

    def _peek(self, ahead: int = 1) -> Line:
        index = self._index + ahead
        return self._lines[index] if 0 <= index < len(self._lines) else Line("")

    def _article_ahead(self, ahead: int = 0) -> Label | None:
        """The number of the article that starts on the next line, or under a caption there."""
        following = self._peek(ahead + (2 if caption_of(self._peek(ahead + 1).text) else 1))
        label = following.label("条")
        return label if label and (label.set_apart or split_caption(label.body)[0]) else None

    @property
    def _after_main(self) -> bool:
        return bool(self._supplements) and self._index > self._supplements[0]

    def _scope_end(self) -> int:
        place = bisect_right(self._supplements, self._index)
        return self._supplements[place] if place < len(self._supplements) else len(self._lines)

    @property
    def _in_appendix(self) -> bool:
        return self._draft is not None and not self._draft.number

    @property
    def _is_guarded(self) -> bool:
        """In a table or an amendment, a line that starts with a number is as likely a quotation."""
        return self._draft is not None and (self._draft.has_table or self._draft.amends)

    @property
    def _finished(self) -> bool:
        return self._draft is None or self._draft.last.text.endswith(cues.FINISHED)

    def _is_mid_sentence(self, line: Line) -> bool:
        if line.break_ is Break.FIRM or self._finished or self._draft is None:
            return False
        # Items, rows and old laws end without a full stop.
        return line.break_ is Break.WRAPPED or (self._has_full_stops and len(self._draft.blocks) == 1)

    def _is_prose(self) -> bool:
        """The current line, with those it wraps onto, ends as a sentence does."""
        ahead = 0
        while not self._peek(ahead).text.endswith(cues.FINISHED):
            ahead += 1
            if self._peek(ahead).break_ is not Break.WRAPPED or ahead > 200:
                return False
        return True

    def _finds_paragraph_numbers(self) -> bool:
        lines = takewhile(lambda line: not cues.is_appendix(line), self._lines[self._index : self._scope_end()])
        labels = (line.labels[0] for line in lines if line.labels and "\t" not in line.labels[0].body)
        return any(
            label.style in cues.PARAGRAPH_STYLES and label.set_apart and label.numbers == (2,) for label in labels
        )

    def _finds_bare_captions(self) -> bool:
        """第1条　目的, with the text on the next line."""
        bodies = [
            cues.is_caption_like(label.body) and following.break_ is not Break.WRAPPED
            for line, following in pairwise(self._lines)
            if (label := line.label("条")) and label.set_apart and label.body
        ]
        return self._has_full_stops and sum(bodies) * 3 > len(bodies) * 2


def _key(numbers: tuple[int, ...], unit: str) -> str:
    return numbered(list(map(str, numbers)), unit) if numbers else ""
