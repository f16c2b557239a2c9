"""The words of a provision that a target names: an item, or a sentence such as the ただし書."""

from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span
from jobun.resolver.model import Target
from jobun.statute.model import Provision

_PROVISO = ("ただし", "但し", "但シ", "但")


def span_of_target(provision: Provision, target: Target) -> Span:
    """Where in `provision` the target stands. The whole item or text, where it has no such part."""
    key = target.provision
    own = key[key.rfind(provision.key) + len(provision.key) :] if provision.key in key else key.partition("項")[2]
    item = next((item for item in provision.items if item.key == own), None)
    whole = item.span if item else Span(0, len(provision.text))
    if not target.part:
        return whole
    words = item.body if item else provision.lead
    sentences = split_sentences(provision.text, words)
    if not sentences or target.part == "各号列記以外の部分":
        return words if words.length else whole
    proviso = next(
        (
            index
            for index, sentence in enumerate(sentences)
            if index and provision.text.startswith(_PROVISO, sentence.start)
        ),
        len(sentences),
    )
    body = sentences[:proviso]
    chosen = {
        "本文": body,
        "ただし書": sentences[proviso:],
        "前段": body[:1],
        "中段": body[1:-1],
        "後段": body[1:][-1:] or sentences[1:],
    }.get(target.part)
    return Span(chosen[0].start, chosen[-1].end) if chosen else whole
