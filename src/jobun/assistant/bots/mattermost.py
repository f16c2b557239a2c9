"""The Mattermost slash command."""

import hmac
import re
from collections.abc import Iterator, Sequence

from flask import Response, abort, jsonify, request

from jobun.assistant.bots.reply import Reply, Responder
from jobun.plumbing.controls import without_controls

LONGEST_MESSAGE = 16_383
_SECTION_LENGTHS = (4000, 2000, 1000, 500, 200)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def answer_command(responder: Responder, tokens: Sequence[str]) -> Response:
    given = request.form.get("token") or request.headers.get("Authorization", "").removeprefix("Token ")
    if not any(hmac.compare_digest(given.encode(), token.encode()) for token in tokens):
        abort(401, "this is not the slash command's token")
    text = markdown(responder.reply(request.form.get("text", "")))
    return jsonify(response_type="ephemeral", text=text, skip_slack_parsing=True)


def markdown(reply: Reply) -> str:
    """Every section is kept; the longest are cut until the whole fits."""
    for longest in _SECTION_LENGTHS:
        text = "\n\n".join(_paragraphs(reply.cut_to(longest)))
        if len(text) <= LONGEST_MESSAGE:
            break
    return text


def _paragraphs(reply: Reply) -> Iterator[str]:
    yield f"#### {reply.title}"
    for section in reply.sections:
        if section.label:
            yield f"**{section.label}**"
        yield "\n".join("> " * section.quoted + _literal(line.strip(" \t")) for line in section.text.splitlines())
        if section.source:
            link = f" [e-Gov法令検索で読む]({section.url})" if section.url else ""
            yield _literal(section.source) + link
    if reply.footer:
        yield f"---\n{reply.footer}"


def _literal(text: str) -> str:
    """No escape stops an @name from notifying, so the sign becomes its full-width twin."""
    return _PUNCTUATION.sub(r"\\\g<0>", without_controls(text).replace("@", "＠"))
