"""A place in the lines of a law's body: what is open there, and what the surroundings say."""

from bisect import bisect_right
from itertools import pairwise, takewhile

from jobun.statute.builder import LawBuilder
from jobun.statute.readers import cues
from jobun.statute.readers.drafts import Draft
from jobun.statute.readers.headings import SUPPLEMENT, caption_of, split_caption
from jobun.statute.readers.lines import Break, Label, Line
from jobun.statute.readers.reading import quoted


class Cursor:
    def __init__(self, lines: list[Line], law: LawBuilder) -> None:
        self.lines, self.law = lines, law
        self.subheadings: set[int] = set()
        """The lines that head a run of articles whose first has a caption of its own. A law has no place for them."""
        self.doubts: dict[str, list[str]] = {}
        """The lines that could be read another way, by what was made of them."""
        self.index = 0
        self.draft: Draft | None = None
        self.caption = ""
        self.article: tuple[int, ...] = ()
        self.divisions: dict[str, tuple[int, ...]] = {}
        self._supplements = [index for index, line in enumerate(lines) if SUPPLEMENT.fullmatch(line.text)]
        self.has_full_stops = any(line.text.endswith("。") for line in lines[: self.scope_end()])
        self.numbers_paragraphs = self._finds_paragraph_numbers()
        self.has_stray_breaks = any(
            line.break_ is Break.LOOSE and not before.text.endswith(cues.FINISHED) and cues.RUNS_ON.match(line.text)
            for before, line in pairwise(lines)
            if not cues.SENTENCE_GOES_ON.match(line.text)
        )
        self.bare_captions = self._finds_bare_captions()
        above = [before for before, line in pairwise([Line(""), *lines[: self.scope_end()]]) if line.label("条")]
        captioned = [bool(caption_of(line.text)) for line in above]
        self.lacks_captions = len(above) > 2 and sum(captioned) == 1 and not captioned[0]
        """Only one article has a line in brackets above it."""
        self.second_subheadings = {
            label.style: index
            for index, line in enumerate(lines[1:], 1)
            for label in line.labels
            if label.numbers == (2,) and cues.is_caption_like(label.body) and self.article_ahead(index)
            if not any(other.style == label.style and other.numbers == (1,) for other in lines[index - 1].labels)
        }

    def open_supplement(self, amending_law: str, *, excerpt: bool) -> None:
        self.close()
        self.law.open_supplement(amending_law, excerpt=excerpt)
        self.article, self.divisions = (), {}
        self.has_full_stops |= any(line.text.endswith("。") for line in self.lines[self.index : self.scope_end()])
        self.numbers_paragraphs = self._finds_paragraph_numbers()

    def open_paragraph(self, number: int, body: str) -> None:
        draft = self.draft
        self.open(
            Draft(draft.article, number, draft.caption, draft.through)
            if draft and draft.article
            else Draft(number=number),
            body,
        )

    def open(self, draft: Draft, body: str) -> None:
        self.close()
        draft.caption, self.caption = draft.caption or self.caption, ""
        draft.last.extend(body)
        self.draft = draft

    def close(self) -> None:
        draft, self.draft = self.draft, None
        if draft and draft.number:
            self.law.add_paragraph(draft.article, draft.number, draft.build(), draft.caption, draft.through)
        elif draft:
            self.law.add_appendix(draft.caption, draft.build())

    def doubt(self, reading: str, line: Line) -> None:
        self.doubts.setdefault(reading, []).append(f"{quoted(line.text)} ({line.place})")

    def peek(self, ahead: int = 1) -> Line:
        index = self.index + ahead
        return self.lines[index] if 0 <= index < len(self.lines) else Line("")

    def article_ahead(self, ahead: int = 0) -> Label | None:
        """The number of the article that starts on the next line, or under a caption there."""
        following = self.peek(ahead + (2 if caption_of(self.peek(ahead + 1).text) else 1))
        label = following.label("条")
        return label if label and (label.set_apart or split_caption(label.body)[0]) else None

    @property
    def after_main(self) -> bool:
        return bool(self._supplements) and self.index > self._supplements[0]

    def scope_end(self) -> int:
        place = bisect_right(self._supplements, self.index)
        return self._supplements[place] if place < len(self._supplements) else len(self.lines)

    @property
    def in_appendix(self) -> bool:
        return self.draft is not None and not self.draft.number

    @property
    def is_guarded(self) -> bool:
        """In a table or an amendment, a line that starts with a number is as likely a quotation."""
        return self.draft is not None and (self.draft.has_table or self.draft.amends)

    @property
    def finished(self) -> bool:
        return self.draft is None or self.draft.last.text.endswith(cues.FINISHED)

    def is_mid_sentence(self, line: Line) -> bool:
        if line.break_ is Break.FIRM or self.finished or self.draft is None:
            return False
        # Items, rows and old laws end without a full stop.
        return line.break_ is Break.WRAPPED or (self.has_full_stops and len(self.draft.blocks) == 1)

    def is_prose(self) -> bool:
        """The current line, with those it wraps onto, ends as a sentence does."""
        ahead = 0
        while not self.peek(ahead).text.endswith(cues.FINISHED):
            ahead += 1
            if self.peek(ahead).break_ is not Break.WRAPPED or ahead > 200:
                return False
        return True

    def _finds_paragraph_numbers(self) -> bool:
        lines = takewhile(lambda line: not cues.is_appendix(line), self.lines[self.index : self.scope_end()])
        labels = (line.labels[0] for line in lines if line.labels and "\t" not in line.labels[0].body)
        return any(
            label.style in cues.PARAGRAPH_STYLES and label.set_apart and label.numbers == (2,) for label in labels
        )

    def _finds_bare_captions(self) -> bool:
        """第1条　目的, with the text on the next line."""
        bodies = [
            cues.is_caption_like(label.body) and following.break_ is not Break.WRAPPED
            for line, following in pairwise(self.lines)
            if (label := line.label("条")) and label.set_apart and label.body
        ]
        return self.has_full_stops and sum(bodies) * 3 > len(bodies) * 2
