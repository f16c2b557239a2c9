"""Rules numbered without 条. Section 2. is read as 第2条, 2.1 as its first paragraph and 2.1.3 as an item of that."""

import re
from dataclasses import replace

from jobun.japanese.numerals import to_int
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.readers import cues
from jobun.statute.readers.headings import caption_of, split_caption
from jobun.statute.readers.lines import Break, Label, Line
from jobun.statute.readers.title_page import KIND, TITLE, number_in, plain_title

_DOTTED = re.compile(r"([0-9０-９]{1,3}(?:[.．\-－][0-9０-９]{1,3}){1,4})(?:[.．]\s*|\s+|(?=[（(【]))(\S.*)")
_ORDINAL = re.compile(r"(第\s?([0-9０-９]{1,3}|[一二三四五六七八九十]{1,3}))(?:[.．]\s*|\s+|(?=[（(【]))(\S.*)")
_OWN_ARTICLE = re.compile("(?<![法令則程例款約])第[0-9０-９一二三四五六七八九十]+条|[前次本]条")
_CITES_ITSELF = re.compile("(?<![一-龥）)」])(?:第[0-9０-９]{1,2}条|前条)[のに第]")
_SPEAKS_OF_ITSELF = re.compile(f"(?:この|本){KIND}")


def first_section(lines: list[Line]) -> int | None:
    """Where 1. stands, if the lines are rules and a 2. follows it."""
    sections = list(_sections(lines))
    if len(sections) < 2 or not any(cues.is_sentence(line.text) for line in lines):
        return None
    titled = any(TITLE.fullmatch(plain_title(line.text)) for line in lines[: sections[0]][:60])
    # Its title may be any words where it cites its own sections as articles.
    speaks = (_SPEAKS_OF_ITSELF.search(line.text) or _CITES_ITSELF.search(line.text) for line in lines)
    return sections[0] if titled or any(speaks) else None


def with_sections(lines: list[Line]) -> list[Line]:
    """The lines with their numbers explained. A plain run of numbered sentences is left to be read as paragraphs."""
    given, lines = lines, lines if len(_sections(lines)) > 1 else _with_implied_sections(lines)
    first = first_section(lines)
    if first is None:
        return given
    sections = _sections(lines)
    headed = sum(_is_headed(label) for label in sections.values()) * 2 > len(sections)
    dotted = any(_dotted(line)[1:2] == (1,) for line in lines[first:])
    official = number_in([line.text for line in lines[:first]])
    cites = not official and any(_OWN_ARTICLE.search(line.text) for line in lines[first:])
    if not (headed or dotted or cites):
        return given
    explained, section, has_lead = lines[:first], 0, False
    nested = lines[first].level is not None
    for index, line in enumerate(lines[first:], first):
        numbers, before = _dotted(line), explained[-1] if explained else Line("")
        if label := sections.get(index):
            has_more = index + 1 < len(lines) and index + 1 not in sections
            heading = has_more and cues.is_caption_like(label.body)
            section, has_lead = label.numbers[0], bool(split_caption(label.body)[1]) and not heading
            explained.append(
                replace(line, given=replace(label, style="条", set_apart=True), level=None, heading=heading)
            )
        elif numbers[:1] == (section,) and (found := _DOTTED.fullmatch(line.text)):
            # Under a section's own sentence, 2.1 can only be an item of that.
            style = "項" if len(numbers) == 2 and not has_lead else "1" + ".1" * (len(numbers) - 1)
            label = Label(found[1], style, numbers[-1:], (), found[2], set_apart=True)
            explained.append(replace(line, given=label, level=None, heading=False, break_=Break.FIRM))
        elif (
            before.given
            and before.given.style != "条"
            and _is_headed(before.given)
            and cues.is_plain(line)
            and not line.cells
            and line.level is None
        ):
            body = before.given.body + COLUMN_GAP + line.text
            explained[-1] = replace(
                before, text=before.text + COLUMN_GAP + line.text, given=replace(before.given, body=body)
            )
        else:
            has_lead |= bool(before.label("条")) and not line.labels
            explained.append(replace(line, level=line.level - 1) if nested and line.level else line)
    return explained


def _with_implied_sections(lines: list[Line]) -> list[Line]:
    """Some rules print 2.1 and no 2."""
    implied, section = [], 0
    for line in lines:
        if _dotted(line) == (section + 1, 1):
            section += 1
            label = Label(f"{section}.", "1.", (section,), (), "", set_apart=True)
            implied.append(Line(label.printed, place=line.place, given=label))
        implied.append(line)
    return implied


def _sections(lines: list[Line]) -> dict[int, Label]:
    """The outermost series 1, 2, 3…, by line. A list inside a section may be numbered in the same way."""
    found: dict[int, Label] = {}
    inner = 0
    for index, line in enumerate(lines):
        label = _number(line)
        if label is None:
            continue
        first = next(iter(found), index)
        model = found.get(first, label)
        if label.style != model.style or (line.level, line.heading) != (lines[first].level, lines[first].heading):
            continue
        number = label.numbers[0]
        if number == 1 and len(found) > 1 and not any(cues.is_sentence(one.text) for one in lines[first:index]):
            found, inner = {index: label}, 0  # those were the contents
        elif number == len(found) + 1 and not (found and number == inner + 1 and _is_inner(lines, index, first)):
            found[index], inner = label, 0
        else:
            inner = number
    return found


def _is_inner(lines: list[Line], index: int, first: int) -> bool:
    """Of a number that would go on from both the sections and a list within the last of them."""
    line, model, label = lines[index], _number(lines[first]), _number(lines[index])
    assert model and label
    if line.indent != lines[first].indent or _is_headed(label) != _is_headed(model):
        return True
    following = _number(lines[index + 1]) if index + 1 < len(lines) else label
    return _is_headed(model) and following is not None and following.numbers != (1,)


def _number(line: Line) -> Label | None:
    if line.given:
        return line.given
    if not line.cells and (found := _ORDINAL.fullmatch(line.text)):
        return Label(found[1], "第1", (to_int(found[2]),), (), found[3], set_apart=True)
    label = line.labels[0] if line.labels else None
    if not label or not label.body or len(label.numbers) > 1 or cues.is_quantity(label, in_turn=True):
        return None
    return label if label.style == "1." or (label.style == "1" and label.set_apart) else None


def _dotted(line: Line) -> tuple[int, ...]:
    found = None if line.cells else _DOTTED.fullmatch(line.text)
    return tuple(map(int, re.findall(r"\d+", found[1]))) if found else ()


def _is_headed(label: Label) -> bool:
    return bool(caption_of(label.body) or split_caption(label.body)[0]) or cues.is_caption_like(label.body)
