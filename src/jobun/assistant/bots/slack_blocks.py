"""A reply as a Slack message. Slack's markup cannot be escaped, so all but our own labels is plain text."""

import html
from collections.abc import Iterator
from typing import Any

from jobun.assistant.bots.reply import Reply, Section
from jobun.plumbing.controls import without_controls

_LONGEST_SECTION = 3000
_LONGEST_NOTIFICATION = 300

Block = dict[str, Any]


def slack_message(reply: Reply) -> dict[str, Any]:
    blocks: list[Block] = [{"type": "header", "text": _plain(reply.title)}]
    for section in reply.cut_to(_LONGEST_SECTION).sections:
        blocks += _blocks(section)
    if reply.footer:
        blocks += [{"type": "divider"}, {"type": "context", "elements": [_plain(reply.footer)]}]
    return {
        "text": _notification(reply),
        "blocks": blocks,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _blocks(section: Section) -> Iterator[Block]:
    if section.label:
        yield {"type": "section", "text": _marked_up(f"*{section.label}*")}
    yield {"type": "section", "text": _plain(section.text)}
    if section.source:
        link = [_marked_up(f"<{section.url}|e-Gov法令検索で読む>")] if section.url else []
        yield {"type": "context", "elements": [_plain(f"↑ {section.source}"[:_LONGEST_SECTION]), *link]}


def _notification(reply: Reply) -> str:
    """Slack reads <!channel> here even with markup off. A quotation is left out: it must not go without its notes."""
    source = next((section.source for section in reply.sections if section.source), "")
    return html.escape(f"{reply.title} {source}".rstrip()[:_LONGEST_NOTIFICATION], quote=False)


def _plain(text: str) -> Block:
    return {"type": "plain_text", "text": without_controls(text), "emoji": False}


def _marked_up(text: str) -> Block:
    return {"type": "mrkdwn", "text": without_controls(text), "verbatim": True}
