"""Prints a law in the ways that people do, so that reading it back can be compared with the original."""

import re
from dataclasses import dataclass

from jobun.japanese.numerals import to_kanji

FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
DIGITS = {"kanji": to_kanji, "wide": lambda number: str(number).translate(FULL_WIDTH), "ascii": str}


@dataclass(frozen=True)
class Style:
    digits: str = "kanji"
    gap: str = "　"
    item: str = "{}"
    paragraph: str = "{}"
    """Empty where paragraphs carry no number, as in old laws."""
    inline_captions: bool = False
    contents: bool = False
    width: int = 0
    hanging: str = ""
    blank_lines: bool = False


STYLES = {
    "official": Style(contents=True),
    "municipal": Style(digits="ascii", item="({})", gap=" ", blank_lines=True),
    "company": Style(digits="wide", item="（{}）", paragraph="{}．", inline_captions=True),
    "unnumbered": Style(paragraph=""),
    "wrapped": Style(contents=True, width=38),
    "wrapped narrow": Style(digits="ascii", item="({})", width=24, hanging="　"),
}


def printed(law, style):
    lines = [piece for line in printed_lines(law, style) for piece in _wrapped(line, style)]
    return ("\n\n" if style.blank_lines else "\n").join(lines) + "\n"


def printed_lines(law, style):
    """Cells are parted by tabs."""
    yield from (law.info.title, f"（{_spelled(law.info.number, style)}）")
    yield from law.enactment.splitlines()
    titles = {division.key: _heading(division, style) for division in law.divisions}
    if style.contents and law.divisions:
        yield from ("目次", *(f"{titles[d.key]}（第一条―第二条）" for d in law.divisions if d.key[0] == "第"), "附則")
    waiting, scope, article = list(titles), "", ""
    for provision in law.provisions:
        if provision.scope not in (scope, ""):
            scope, amending = provision.scope, re.sub(r"(\(\d+\))?附則$", "", provision.scope)
            yield "附　則" + (f"　（{_spelled(amending, style)}）" if amending else "")
        while provision.division in waiting:
            yield titles[waiting.pop(0)]
        yield from _provision_lines(provision, style, provision.article_key != article)
        article = provision.article_key


def outline(provision):
    """What must survive any format: all but spaces and the spelling of item numbers."""
    text = provision.text
    for item in reversed(provision.items):
        text = text[: item.span.start] + text[item.body.start :]
    items = tuple(item.key for item in provision.items) if provision.number else ()
    caption = "".join(provision.caption.split()) if provision.number else ""
    return provision.key, provision.division, caption, items, "".join((text if items else provision.text).split())


def _provision_lines(provision, style, is_first):
    text, label = provision.text, ""
    caption = f"（{provision.caption}）" if provision.caption and is_first else ""
    if not provision.number:
        yield from filter(None, [provision.caption, *text.splitlines()])
        return
    for span, replacement in sorted(_replacements(provision, style), reverse=True):
        text = text[: span[0]] + replacement + text[span[1] :]
    if provision.article and is_first:
        label = _spelled(provision.article + (f"から{provision.through}まで" if provision.through else ""), style)
        if style.inline_captions:
            label, caption = label + caption, ""
    elif provision.number > 1 or caption:
        label = style.paragraph.format(DIGITS["ascii" if style.digits == "ascii" else "wide"](provision.number))
    yield from filter(None, [caption, *(label + style.gap + text).splitlines()])


def _replacements(provision, style):
    for item in provision.items:
        if not item.depth and style.digits != "kanji":
            label = _item(item.key, style) + (f"から{_item(item.through, style)}まで" if item.through else "")
            yield (item.span.start, item.body.start), label + style.gap
    for row in (row for table in provision.tables for row in table.rows):
        yield from (((cell.end, cell.end + 1), "\t") for cell in row[:-1])


def _item(key, style):
    first, *branches = (DIGITS[style.digits](int(number)) for number in re.findall("[0-9]+", key))
    return "の".join([style.item.format(first), *branches])


def _heading(division, style):
    return _spelled(re.search(r"第\d+.(の\d+)*$", division.key)[0], style) + style.gap + division.title


def _spelled(key, style):
    return re.sub("[0-9]+", lambda found: DIGITS[style.digits](int(found[0])), key)


def _wrapped(line, style):
    while style.width and len(line) > style.width:
        yield line[: style.width]
        line = style.hanging + line[style.width :]
    yield line
