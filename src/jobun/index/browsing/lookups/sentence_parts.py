"""The words that a citation's 本文, ただし書, 前段, 後段, 柱書 or 各号 keeps to."""

import re
from collections.abc import Iterator

from jobun.index.browsing.provision_lists import Member, item_at
from jobun.japanese.span import Span
from jobun.resolver.target_spans import sentences_of_part
from jobun.statute.model import Provision

PARTS = ("ただし書", "後段", "前段", "柱書", "本文")
"""By which a place is named, the most telling first."""
_INTRODUCES = re.compile("次[のに]|左[のに]|各号")


def narrowed_to(member: Member, part: str) -> list[Member]:
    """Of an article, that part of each paragraph that has one."""
    return [
        Member(member.key, (entry,), span)
        for entry in member.entries
        for span in _spans(entry.provision, member.key, part)
    ]


def may_be_a_clause(member: Member, part: str) -> bool:
    """Lawyers call the halves of one sentence 前段 and 後段 too, and an old law runs its 但シ on."""
    return part in ("前段", "後段") or (part == "ただし書" and "但" in member.text)


def _spans(provision: Provision, key: str, part: str) -> Iterator[Span]:
    text, item = provision.text, item_at(provision, key)
    words, end = (item.body, item.span.end) if item else (provision.lead, len(text))
    listed = Span(words.end + 1, end)
    if part in ("柱書", "各号"):
        yield from [words if part == "柱書" else listed] if listed.start < end else []
        return
    body = sentences_of_part(text, words, "本文")
    if not (chosen := sentences_of_part(text, words, part)) or (part.endswith("段") and len(body) < 2):
        return
    span = Span(chosen[0].start, chosen[-1].end)
    # The items go with the sentence that introduces them.
    has_items = listed.start < end and bool(_INTRODUCES.search(span.of(text)) or span == words)
    if has_items and span.end == words.end:
        yield Span(span.start, end)
    else:
        yield from (span, listed) if has_items else (span,)
