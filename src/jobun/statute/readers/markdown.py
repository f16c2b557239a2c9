"""Markdown, read as it renders: lists count as they are shown, and comments are not text."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

from markdown_it import MarkdownIt

from jobun.errors import SourceError
from jobun.statute.identity import is_egov_id
from jobun.statute.model import Law
from jobun.statute.numbering import law_number
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.html import page_lines, parse_html

_FRONT_MATTER = re.compile(r"\s*---\n((?:.*\n){1,100}?)---\n")
_FIELD = re.compile(r"^ *(\w+): *[\"']?(.*?)[\"']?$", re.MULTILINE)
_DEEPEST = 100


def read_markdown(text: str) -> Law:
    text = re.sub(r"\r\n?", "\n", text)
    front = _FRONT_MATTER.match(text)
    fields = dict(_FIELD.findall(front[1])) if front else {}
    lines = page_lines(parse_html(_rendered(text[front.end() :] if front else text)))
    law = read_lines(lines, fields.get("title", ""))
    info = replace(
        law.info,
        law_id=next(filter(is_egov_id, (fields.get("identifier", ""), fields.get("law_id", ""))), ""),
        title=fields.get("title") or law.info.title,
        number=law_number(fields.get("law_num", "")) or law.info.number,
    )
    with suppress(ValueError):
        info = replace(info, revision=date.fromisoformat(fields.get("enforced_at", "")))
    return replace(law, info=info)


def _rendered(text: str) -> str:
    # Japanese writers put a full-width space after #, and bold beside brackets, which CommonMark leaves as typed.
    text = re.sub(
        r"\*\*(?=\S)([^*\n]+)\*\*", r"\1", re.sub("^(#{1,6})\u3000?(?=[^# ])", r"\1 ", text, flags=re.MULTILINE)
    )
    options = {"breaks": True, "maxNesting": _DEEPEST}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("code")
    tokens = markdown.parse(text)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise SourceError(f"its lists or quotations are nested more than {_DEEPEST // 2} levels deep")
    return str(markdown.renderer.render(tokens, markdown.options, {}))
