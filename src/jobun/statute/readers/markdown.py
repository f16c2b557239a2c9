"""Markdown, read as it renders: lists count as they are shown, and comments are not text."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from jobun.errors import SourceError
from jobun.statute.identity import is_egov_id
from jobun.statute.numbering import law_number
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.html import page_lines, parse_html
from jobun.statute.readers.reading import Reading, listed, quoted

_FRONT_MATTER = re.compile(r"\s*---\n((?:.*\n){1,100}?)---\n")
_FIELD = re.compile(r"^ *(\w+): *[\"']?(.*?)[\"']?$", re.MULTILINE)
_DEEPEST = 100
_FOOTNOTE = re.compile(r" {0,3}\[\^[^]\s]{1,40}\]:(.*)")
_FOOTNOTE_MARK = re.compile(r"\[\^[^]\s]{1,40}\]")
_LINK_TARGET = re.compile(r"\]\([^)]{0,2000}\)|\]\[[^]]{0,200}\]|^ *\[[^]]*\]: *<?(?:https?:|[#./]).*")
_JAPANESE = re.compile("[ぁ-ヶ一-龥]+")
_OPERAND = re.compile(r"[^\Wぁ-ん]|[%％()（）]")


def read_markdown(text: str) -> list[Reading]:
    text = re.sub(r"\r\n?", "\n", text)
    front = _FRONT_MATTER.match(text)
    fields = dict(_FIELD.findall(front[1])) if front else {}
    # Blank lines stand in for the front matter, so that lines keep their numbers.
    text, footnotes = _without_footnotes("\n" * front[0].count("\n") + text[front.end() :] if front else text)
    page, renumbered = _rendered(text)
    lines, warnings = page_lines(parse_html(page))
    warnings += listed("numbers read as Markdown shows them, not as typed", renumbered)
    warnings += listed("footnotes left out", footnotes) + listed(
        "words that Markdown does not show", _unshown(text, page)
    )
    first, *others = read_lines(lines, fields.get("title", ""), warnings)
    law = first.law
    info = replace(
        law.info,
        law_id=next(filter(is_egov_id, (fields.get("identifier", ""), fields.get("law_id", ""))), ""),
        title=("" if others else fields.get("title")) or law.info.title,
        number=law_number(fields.get("law_num", "")) or law.info.number,
    )
    with suppress(ValueError):
        info = replace(info, revision=date.fromisoformat(fields.get("enforced_at", "")))
    return [replace(first, law=replace(law, info=info)), *others]


def _rendered(text: str) -> tuple[str, list[str]]:
    """The page, and each number that it shows otherwise than it was typed."""
    # Japanese writers put a full-width space after #, and bold or ~~ beside brackets, which CommonMark ignores.
    text = re.sub(
        r"\*\*(?=\S)([^*\n]+)\*\*", r"\1", re.sub("^(#{1,6})\u3000?(?=[^# ])", r"\1 ", text, flags=re.MULTILINE)
    )
    text = re.sub(r"(?<!~)~~([^~\s][^~\n]*)~~", r"<del>\1</del>", text)
    options = {"breaks": True, "maxNesting": _DEEPEST}
    markdown = MarkdownIt("commonmark", options).enable("table").disable("code")
    tokens = markdown.parse(text)
    if (widened := _with_wide_tables(text, tokens)) != text:
        tokens = markdown.parse(widened)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise SourceError(f"its lists or quotations are nested more than {_DEEPEST // 2} levels deep")
    for token in tokens:
        _keep_multiplications(token.children or [])
        if token.map and token.nesting == 1:
            token.attrSet("data-line", token.map[0] + 1)
    return str(markdown.renderer.render(tokens, markdown.options, {})), _renumbered(tokens)


def _without_footnotes(text: str) -> tuple[str, list[str]]:
    """The text with blank lines in their place, and each footnote."""
    lines, footnotes, is_inside = text.split("\n"), [], False
    for index, line in enumerate(lines):
        if found := _FOOTNOTE.match(line):
            footnotes.append(f"{quoted(found[1])} (line {index + 1})")
        is_inside = bool(found) or (is_inside and (not line or line.startswith(("    ", "\t"))))
        lines[index] = "" if is_inside else line
    return _FOOTNOTE_MARK.sub("", "\n".join(lines)) if footnotes else text, footnotes


def _with_wide_tables(text: str, tokens: list[Token]) -> str:
    """Markdown drops the cells that a row has beyond its header's, so the header gets empty ones."""
    lines = text.split("\n")
    for start, end in (token.map for token in tokens if token.type == "table_open" and token.map):
        widths = [len(escapedSplit(line.strip("> ").removeprefix("|").rstrip("| "))) for line in lines[start:end]]
        if (missing := max(widths) - widths[1]) > 0:
            for index, cell in ((start, " |"), (start + 1, "-|")):
                lines[index] = lines[index].rstrip().removesuffix("|") + "|" + cell * missing
    return "\n".join(lines)


def _keep_multiplications(inline: list[Token]) -> None:
    """The stars of 単価*2*日数 stand between operands, where no writer means emphasis."""
    opened = []
    for index, token in enumerate(inline):
        if token.type == "em_open":
            opened.append(index)
        elif token.type == "em_close" and (start := opened.pop()) and index + 1 < len(inline):
            sides = inline[start - 1].content[-1:], inline[index + 1].content[:1]
            if token.markup == "*" and all(map(_OPERAND.match, sides)):
                inline[start] = inline[index] = Token("text", "", 0, content="*")


def _unshown(text: str, page: str) -> list[str]:
    """The lines with Japanese words that are nowhere in the page, whatever syntax took them."""
    shown = set(_JAPANESE.findall(page))
    whole = " ".join(shown)
    return [
        f"{quoted(line)} (line {number})"
        for number, line in enumerate(text.split("\n"), 1)
        if any(words not in shown and words not in whole for words in _JAPANESE.findall(_LINK_TARGET.sub(" ", line)))
    ]


def _renumbered(tokens: list[Token]) -> list[str]:
    """A list typed 1. 1. 1. asks to be counted. One typed 1. 2. 2. or 1. 3. may be cited as typed."""
    changed: list[tuple[int, str]] = []
    lists: list[list[tuple[int, int]]] = []
    for token in tokens:
        if token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info and token.map:
            lists[-1].append((token.map[0] + 1, int(token.info)))
        elif token.type == "ordered_list_close" and len({typed for _, typed in lists[-1]}) == 1:
            lists.pop()
        elif token.type == "ordered_list_close":
            items = lists.pop()
            changed += [
                (line, f"{typed} as {shown} (line {line})")
                for shown, (line, typed) in enumerate(items, items[0][1])
                if shown != typed
            ]
    return [words for _, words in sorted(changed)]
