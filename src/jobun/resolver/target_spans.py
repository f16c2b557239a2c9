"""The words of a provision that a target names: an item, or a sentence such as the ただし書."""

from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span
from jobun.resolver.model import Target
from jobun.statute.item_index import item_named
from jobun.statute.model import Item, Provision

_PROVISO = ("ただし", "但")
_SENTENCE_PARTS = ("本文", "ただし書", "前段", "中段", "後段")


def span_of_target(provision: Provision, target: Target) -> Span:
    """Where in `provision` the target stands. The whole item or text, where it has no such part."""
    item = _item(provision, target)
    words = item.body if item else provision.lead
    if target.part == "各号列記以外の部分" and words.length:
        return words
    if target.part in _SENTENCE_PARTS and (chosen := sentences_of_part(provision.text, words, target.part)):
        return Span(chosen[0].start, chosen[-1].end)
    return item.span if item else Span(0, len(provision.text))


def has_part(provision: Provision, target: Target) -> bool:
    """False for a ただし書 or 後段 that is not there. 本文 and 前段 are taken on trust: any sentence can be one."""
    if target.part not in ("ただし書", "後段"):
        return True
    item = _item(provision, target)
    words = item.body if item else provision.lead
    # An old law runs its 但シ on without a full stop.
    return bool(sentences_of_part(provision.text, words, target.part)) or "但シ" in words.of(provision.text)


def _item(provision: Provision, target: Target) -> Item | None:
    _, found, own = target.provision.rpartition(provision.key)
    own = own if found else target.provision.partition("項")[2]
    return item_named(provision, own)


def sentences_of_part(text: str, words: Span, part: str) -> list[Span]:
    sentences = split_sentences(text, words)
    provisos = (index for index, each in enumerate(sentences) if index and text.startswith(_PROVISO, each.start))
    proviso = next(provisos, len(sentences))
    body = sentences[:proviso]
    return {
        "本文": body,
        "ただし書": sentences[proviso:],
        "前段": body[:1],
        "中段": body[1:-1],
        "後段": body[1:][-1:] or sentences[1:],
    }[part]
