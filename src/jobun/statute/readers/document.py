"""From lines to laws: tidies them, reads the title page, passes over the contents and outlines the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from jobun.errors import SourceError
from jobun.statute.builder import LawBuilder, TextBuilder
from jobun.statute.model import LawInfo
from jobun.statute.readers.accounting import account
from jobun.statute.readers.body import read_body
from jobun.statute.readers.books import split_book
from jobun.statute.readers.cues import CITATION_GOES_ON, is_listed, is_sentence
from jobun.statute.readers.headings import SUPPLEMENT, caption_of, split_caption
from jobun.statute.readers.lines import DIVISIONS, Break, Label, Line
from jobun.statute.readers.reading import Reading
from jobun.statute.readers.sections import first_section, with_sections
from jobun.statute.readers.tidying import tidied
from jobun.statute.readers.title_page import is_dated, is_number, number_in, title_in, unwrapped

_ENACTMENT_ENDS = re.compile("(?:制定する|定める|改正する|公布する|せしめる|定めた|定ム|セシム|改正ス|制定ス)。?$")
_ENACTS = re.compile("基づ|基い|基き|基ヅ|基キ|実施するため|施行するため|公布|次のように|次のとおり|左ノ|全部を改正")


def read_lines(lines: Iterable[Line], title: str = "", warnings: Sequence[str] = ()) -> list[Reading]:
    """Each law that the lines hold. `title` is what the file's properties say; it helps to pick the title."""
    book = split_book(tidied(lines))
    first, *others = (_read_law(own, heading, title if len(book) == 1 else "") for heading, own in book)
    return [replace(first, warnings=(*warnings, *first.warnings)), *others]


def _read_law(lines: list[Line], title: str, hint: str) -> Reading:
    if lines and re.fullmatch(r"以\s*上", lines[-1].text) and lines[-1].break_ is not Break.WRAPPED:
        lines = lines[:-1]
    if not _has_articles(lines):
        end = _first_supplement(lines, 0)
        lines = with_sections(lines[:end]) + lines[end:]
    contents, start = _contents(lines)
    front = list(unwrapped(lines[:contents]).values())
    law = LawBuilder()
    if _has_articles(lines):
        enactment = _read_preamble(unwrapped(lines[:start]).values(), law)
    else:
        start, enactment = _without_articles(lines, number_in(front))
    subheadings, doubts = read_body(lines[start:], law)
    read = law.build(LawInfo("", title or title_in(front, hint), number_in(front)), enactment)
    printed = tuple(line.text.partition("条")[0] + "条" for line in lines[start:] if line.label("条"))
    reading = account(replace(read, printed_numbers=printed), lines[:start], lines[start:], subheadings)
    return replace(reading, warnings=(*reading.warnings, *doubts))


def _has_articles(lines: list[Line]) -> bool:
    start = _contents(lines)[1]
    return any(line.label("条") for line in lines[start : _first_supplement(lines, start)])


def _contents(lines: list[Line]) -> tuple[int, int]:
    """Where the table of contents starts and where the body does; the same place if there is none."""
    marks = [(index, label) for index, line in enumerate(lines) if (label := _structural_label(line))]
    if not marks or marks[0][0] > _first_supplement(lines, 0):
        return len(lines), len(lines)
    first, opening = marks[0]
    again = next((i for i, label in marks[1:] if (label.style, label.numbers) == (opening.style, opening.numbers)), 0)
    start = again if again and _is_contents(lines[:first], lines[first:again]) else first
    above = lines[start - 1].text if start else ""
    has_caption = above and lines[start].label("条") and caption_of(above) and not is_dated(above)
    return min(first, start - bool(has_caption)), start - bool(has_caption)


def _structural_label(line: Line) -> Label | None:
    label = line.label("条" + DIVISIONS)
    if label is None or label.set_apart:
        return label
    cited = not split_caption(label.body)[0] and CITATION_GOES_ON.match(label.body)
    return None if cited or line.break_ is Break.WRAPPED else label


def _is_contents(before: list[Line], lines: list[Line]) -> bool:
    """Whether the lines up to the second 第一章 or 第一条 only list what follows. 附則 number from one again, too."""
    articles = [label for line in lines if (label := _structural_label(line)) and label.style == "条"]
    sentences = sum(map(is_sentence, unwrapped(lines).values()))
    if any(re.fullmatch(r"\W*目\s*次\W*", line.text) for line in before):
        # A preamble may stand between the contents and the body.
        return not articles or sentences * 4 < len(articles)
    return not articles or (not sentences and len(articles) > 2 and all(len(label.body) < 80 for label in articles))


def _first_supplement(lines: list[Line], start: int) -> int:
    return next((index for index in range(start, len(lines)) if SUPPLEMENT.fullmatch(lines[index].text)), len(lines))


def _read_preamble(front: Iterable[str], law: LawBuilder) -> str:
    """Adds the 前文, if any, and returns the enacting words."""
    sentences = [text for text in front if text.endswith("。") or _is_enacting(text)]
    count = next((i for i, text in enumerate(sentences) if not _is_enacting(text)), len(sentences))
    if sentences[count:]:
        text = TextBuilder()
        text.add_lead("\n".join(sentences[count:]))
        law.add_appendix("", text, "前文")
    return "\n".join(sentences[:count])


def _is_enacting(text: str) -> bool:
    return bool(_ENACTS.search(text) and _ENACTMENT_ENDS.search(text[-8:]))


def _without_articles(lines: list[Line], number: str) -> tuple[int, str]:
    """Where the paragraphs of a law without articles start, and its enacting words."""
    end = _first_supplement(lines, 0)
    if not number and end == len(lines) and first_section(lines) is None:
        raise SourceError(
            "it does not read as a statute: no line starts with an article's number, such as 第1条,"
            " and it has no title of rules above sections 1. and 2."
        )
    texts = unwrapped(lines[:end])
    body = [(index, text) for index, text in texts.items() if index and (is_sentence(text) or is_listed(lines[index]))]
    enactment = (
        body.pop(0)[1] if len(body) > 1 and _is_enacting(body[0][1]) and not is_listed(lines[body[0][0]]) else ""
    )
    after_number = [index for (_, text), (index, _) in pairwise(texts.items()) if is_number(text) and index > 1]
    start = body[0][0] if body else next(iter(after_number), end)
    return start - bool(start and caption_of(lines[start - 1].text)), enactment
