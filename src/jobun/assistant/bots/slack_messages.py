"""Which Slack messages are questions for the bot, and their words as they were typed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jobun.japanese.logic import INTERROGATIVE

_FROM_A_PERSON = (None, "thread_broadcast", "file_share")
_MENTION = re.compile(r"<@([A-Z0-9]+)(?:\|[^<>]*)?>")
_CALL = re.compile(r"<[@!][^<>]*>")
_LINK = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_ENDS_ASKING = re.compile(r"[?？]|(?:[すんの]か|教えて(?:ください)?)[。\s]*$")
_THANKS = re.compile("ありがと|どうも|(?:わ|分)かりました|了解|承知")


@dataclass(frozen=True, slots=True)
class Message:
    ts: str
    user: str
    text: str
    """Without mentions and Slack's escapes."""
    mentioned: frozenset[str]

    def mentions(self, user: str) -> bool:
        return user in self.mentioned

    @property
    def may_follow_up(self) -> bool:
        """Without a mention, only a question put to nobody else can be for the bot."""
        has_interrogative = INTERROGATIVE.search(self.text) and not _THANKS.search(self.text)
        return not self.mentioned and bool(_ENDS_ASKING.search(self.text) or has_interrogative)


def message_of(event: Mapping[str, Any]) -> Message | None:
    """None for what a bot wrote, this one included, and for edits, deletions and notices."""
    if event.get("bot_id") or event.get("subtype") not in _FROM_A_PERSON or not event.get("user"):
        return None
    text = event.get("text") or ""
    return Message(event["ts"], event["user"], typed(text), frozenset(_MENTION.findall(text)))


def typed(text: str) -> str:
    bare = _LINK.sub(lambda link: link[2] or link[1], _CALL.sub("", text))
    return bare.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def people_before(events: Iterable[Mapping[str, Any]], message: Message) -> list[Message]:
    """What people wrote before the message, oldest first."""
    written = {one.ts: one for one in map(message_of, events) if one and _order(one) < _order(message)}
    return sorted(written.values(), key=_order)


def put_to(bot: str, thread: Sequence[Message]) -> list[Message]:
    """Of a channel's thread: the mentions of the bot, and later questions by those who made them."""
    questions, askers = [], set[str]()
    for message in thread:
        if message.mentions(bot) or (message.user in askers and message.may_follow_up):
            questions.append(message)
            askers.add(message.user)
    return questions


def _order(message: Message) -> tuple[int, ...]:
    return tuple(map(int, message.ts.split(".")))
