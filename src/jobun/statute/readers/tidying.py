"""Undoes what layout and copying did to a law's lines, and takes out the furniture that any format may have."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from jobun.japanese.numerals import NUMBER
from jobun.statute import limits
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.marks import OMISSION
from jobun.statute.readers.cues import is_appendix, is_numbered
from jobun.statute.readers.drafts import joined
from jobun.statute.readers.headings import SUPPLEMENT, caption_of
from jobun.statute.readers.letters import as_typed
from jobun.statute.readers.lines import DIVISIONS, Break, Line

_ARTICLE = f"第{NUMBER}条(?:の{NUMBER})*(?:\\s(?!第\\s?{NUMBER}\\s?[項号]\\S)|$)"
_CAPTION = "[（(](?![0-9０-９]{1,3}[）)]|.[）)])(?:[^（）()。]|[（(][^（）()]{1,60}[）)]){1,120}[）)]"
_RUN_ON = re.compile(rf"(?:(?<=。)|^)\s?({_CAPTION})\s?(?={_ARTICLE})|(?<=。)(?={_ARTICLE})")
_OPENS_BRACKET = re.compile(r"(?:[附付]\s*則|別表[^（(]{0,12})?\s*[（(]")
_CHANGE = "(?:一部改正|全改|全部改正|追加|改称|旧.{1,20}繰[上下]げ?)"
# The two ways in which 例規集 note an article's history.
_HISTORY_NOTE = re.compile(
    rf"[（(][明大昭平令][^。]{{1,400}}・{_CHANGE}[）)]|(?:{_CHANGE}〔[^。〕]{{1,400}}〕[、\s]?){{1,5}}"
)


def tidied(lines: Iterable[Line]) -> list[Line]:
    return list(_with_brackets_closed(_without_echoes(_without_ornaments(_cleaned(_without_layout_tables(lines))))))


def _without_layout_tables(lines: Iterable[Line]) -> Iterator[Line]:
    """Some writers set the whole law in a table. A table is that kind if the first article stands in it."""
    is_layout = None
    for is_table, run in groupby(lines, lambda line: bool(line.cells)):
        block = list(run)
        loose = (
            [Line(text.strip(), place=line.place) for line in block for text in line.text.splitlines()]
            if is_table
            else block
        )
        has_article = is_layout is not False and any(line.label("条") for line in loose)
        if has_article and is_layout is None and any(line.text.endswith("。") for line in loose):
            is_layout = is_table
        yield from loose if is_layout and has_article else block


def _cleaned(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        text = as_typed(line.text)
        if line.cells:
            if text:
                cells = tuple(cell._replace(text=" ".join(as_typed(cell.text).splitlines())) for cell in line.cells)
                yield replace(line, text=COLUMN_GAP.join(cell.text for cell in cells), cells=cells)
        elif not _HISTORY_NOTE.fullmatch(text):
            limits.check_sentence(text)
            # 「…とする。（見出し）第八十条　…」: a copy that lost its line breaks
            for count, piece in enumerate(filter(None, _RUN_ON.split(text))):
                yield Line(piece.strip(), Break.LOOSE, place=line.place) if count else replace(line, text=piece.strip())


def _without_ornaments(lines: Iterable[Line]) -> Iterator[Line]:
    """A picture before a number, before the text starts or under a heading is an icon or a logo."""
    may_follow = False
    for line in lines:
        picture = None if line.cells else OMISSION.match(line.text)
        rest = replace(line, text=line.text[picture.end() :].lstrip()) if picture else line
        is_heading = rest.label(DIVISIONS) or caption_of(rest.text) or SUPPLEMENT.fullmatch(rest.text)
        if rest.text or may_follow:
            yield rest if is_heading or is_numbered(rest) else line
        if rest.text:
            may_follow = not is_heading and (may_follow or bool(rest.labels) or "。" in rest.text or is_appendix(rest))


def _without_echoes(lines: Iterable[Line]) -> list[Line]:
    """Some converters print a table twice: run together after the sentence that announces it, and then as a table."""
    kept: list[Line] = []
    for is_table, run in groupby(lines, lambda line: bool(line.cells)):
        block = list(run)
        if is_table and kept:
            kept[-1] = replace(kept[-1], text=_before_echo(kept[-1].text, block))
        kept += block
    return kept


def _before_echo(text: str, rows: list[Line]) -> str:
    echo = "".join("".join(row.text.split()) for row in rows)
    places = [index for index, letter in enumerate(text) if not letter.isspace()]
    if len(places) <= len(echo) or not "".join(text.split()).endswith("。" + echo):
        return text
    return text[: places[-len(echo) - 1] + 1]


def _with_brackets_closed(lines: list[Line]) -> Iterator[Line]:
    """Puts a caption or heading that was broken inside its parentheses back on one line."""
    index = 0
    while index < len(lines):
        line, taken = lines[index], 1
        if _OPENS_BRACKET.match(line.text) and _is_open(line.text):
            text = line.text
            for count, later in enumerate(lines[index + 1 : index + 8], 2):
                if later.break_ is Break.FIRM:
                    break
                text = joined(text, later.text)
                if not _is_open(text):
                    line, taken = replace(line, text=text), count
                    break
        yield line
        index += taken


def _is_open(text: str) -> bool:
    return text.count("（") + text.count("(") > text.count("）") + text.count(")")
