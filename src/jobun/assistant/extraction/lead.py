"""Words that are safe to read alone. Each function gives none where it cannot vouch for any."""

import re
from collections.abc import Mapping, Sequence

from jobun.assistant.extraction.excerpt import (
    INTRODUCES_LIST,
    Excerpt,
    excludes,
    governing_sentence,
    last_phrase,
    merged,
    sentence_at,
    unbreakable,
)
from jobun.japanese.logic import Role
from jobun.japanese.parts import parts_of_statute
from jobun.japanese.phrases import phrases
from jobun.japanese.sentences import masked, parentheses
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms
from jobun.statute.model import Provision

LONGEST_LEAD = 110
_AT_A_GLANCE = 42
_BEFORE, _FROM, _AFTER = 16, 24, 16
"""Characters of a value's clause that are kept on each side of it."""
_LONGEST_READ = 5000
_DELEGATED = re.compile("で定める[一-龥]{1,3}は、?$")
_LIMITS = re.compile("の規定による|に規定する|以外の|[たるい](?:者|もの|[一-龥]{2,})")


def lead_of_whole(provision: Provision, span: Span | None = None) -> list[Span]:
    """The paragraph or this much of it, with nothing left out."""
    chosen = Excerpt(provision, LONGEST_LEAD)
    chosen.take_whole(span or Span(0, len(provision.text)))
    return chosen.pieces


def lead_of_exception(provision: Provision, exception: Span) -> list[Span]:
    """The exception, with the effect that it takes away."""
    if whole := lead_of_whole(provision):
        return whole
    chosen, text = Excerpt(provision, LONGEST_LEAD), provision.text
    sentence = sentence_at(provision, exception)
    rule = sentence if sentence != exception and sentence.end <= provision.lead.end else provision.sentences[0]
    is_bare = exception.end < len(text) and not INTRODUCES_LIST.search(exception.of(text))
    needed = (exception, sentence, rule) if is_bare or exception.end == len(text) else ()
    return chosen.pieces if needed and chosen.take_whole(exception) and all(map(chosen.take, needed[1:])) else []


def lead_of_value(provision: Provision, focus: Span, worth: Mapping[str, float]) -> list[Span]:
    """Who or when: as a whole phrase, with its verb. One member of a list would pass for all of them."""
    text, sentence = provision.text, sentence_at(provision, focus)
    if focus.start >= provision.lead.end:
        return []
    is_proviso = text.startswith("ただし", sentence.start)
    governing = governing_sentence(provision, sentence) if is_proviso else sentence
    needed = [
        whole_phrase(provision, focus, sentence, _BEFORE),
        *(last_phrase(provision, one) for one in {sentence, governing}),
    ]
    needed += [sentence] if is_proviso else limiting_subjects(provision, sentence, worth)
    chosen = Excerpt(provision, LONGEST_LEAD)
    cut = [one for one in parentheses(text[:_LONGEST_READ]) if one.start == focus.end or focus.covers(one)]
    if not all(chosen.take(span, focus) for span in needed) or not all(
        chosen.take(one, one) for one in cut if excludes(one.of(text))
    ):
        return []
    fill_at_a_glance(chosen, sentence)
    return chosen.pieces


def lead_of_item(provision: Provision, item: Span, worth: Mapping[str, float]) -> list[Span]:
    """The listed case that is the asker's, with the effect and any subject that limits it."""
    text, sentence = provision.text, governing_sentence(provision, item)
    if "ただし" in text or not re.search("いずれか|次に掲げる(?:場合|者|事由)", sentence.of(text)):
        return []
    effect = whole_phrase(provision, last_phrase(provision, sentence), sentence, _BEFORE)
    chosen = Excerpt(provision, LONGEST_LEAD)
    is_held = chosen.take_whole(item) and all(
        map(chosen.take, (effect, *limiting_subjects(provision, sentence, worth)))
    )
    return trimmed(text, chosen.pieces) if is_held else []


def limiting_subjects(provision: Provision, sentence: Span, worth: Mapping[str, float]) -> list[Span]:
    parts = parts_of_statute(provision.text, sentence)
    return [span for role, span in parts if role is Role.TOPIC and _limits(span.of(provision.text), worth)]


def fill_at_a_glance(chosen: Excerpt, sentence: Span) -> None:
    """Adds the sentence's other parts while the lead stays short, its subject first."""
    text = chosen.provision.text
    for _, span in sorted(
        parts_of_statute(text, sentence), key=lambda part: (part.role is not Role.TOPIC, -part.span.start)
    ):
        if sum(
            one.length + 1 for one in merged([*chosen.pieces, span], text)
        ) <= _AT_A_GLANCE and "かかわらず" not in span.of(text):
            chosen.take(span)


def trimmed(text: str, pieces: Sequence[Span]) -> list[Span]:
    """Without the commas and stops at which the pieces are cut."""
    kept = [(one.start, one.of(text).rstrip("、。")) for one in pieces]
    return [Span(start, start + len(words)) for start, words in kept if words not in ("", "とする")]


def _limits(topic: str, worth: Mapping[str, float]) -> bool:
    """Whether the subject is a narrower one than the asker spoke of."""
    plain = masked(topic).replace("＿", "")
    if re.search("第[^、]*の規定による[一-龥]+は", plain):
        return True
    its = set(terms(sketch(plain)))
    return bool(_LIMITS.search(plain)) and not _DELEGATED.search(plain) and 2 * len(its & worth.keys()) <= len(its)


def whole_phrase(provision: Provision, core: Span, within: Span, before: int) -> Span:
    """Whole phrases around the core. A period keeps the day that it runs from."""
    text = provision.text
    found = unbreakable(phrases(text, Span(max(within.start, core.start - 300), min(within.end, core.end + 600))))
    held = [one for one in found if one.overlaps(core)] or [core]
    start, end = min(held[0].start, core.start), max(held[-1].end, core.end)
    reach = _FROM if before and re.search("から(?:起算して)?、?$", text[max(0, start - 8) : start]) else before
    for one in reversed([one for one in found if one.end <= start]):
        # One member of a list would pass for the only one.
        is_member = one.of(text).endswith(("又は", "若しくは", "及び", "並びに"))
        if not is_member and (one.of(text).endswith("、") or _visible(text[one.start : core.start]) > reach):
            break
        start = one.start
    for one in [one for one in found if one.start >= end]:
        if text[end - 1] == "、" or _visible(text[core.end : one.end]) > _AFTER:
            break
        end = one.end
    return Span(start, end)


def _visible(words: str) -> int:
    return len(words) - sum(one.length for one in parentheses(words))
