"""The rule with its condition, effect and exception together: all of it, or as much as matters most."""

import re
from collections.abc import Iterator, Mapping, Sequence

from jobun.assistant.extraction.excerpt import Excerpt, excludes, unbreakable
from jobun.japanese.phrases import phrases
from jobun.japanese.quantities import quantities
from jobun.japanese.sentences import masked, parentheses
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms
from jobun.statute.model import Provision

_LEAST_ROOM, _MOST_ROOM = 158, 200
_LONGEST_READ, _LONGEST_RUN = 2500, 34
_CLAUSE = re.compile("[^、。\n]+[、。]?")
_CONDITION = re.compile("(?:とき|場合|限り|間|なければ|ても)[はにでもお、。]|を除|に限")
_ONLY_CITES = re.compile("第[一二三四五六七八九十百]+[条項号]|定めるところにより|かかわらず")


def whole_rule(provision: Provision, worth: Mapping[str, float], first: Sequence[Span] = ()) -> list[Span]:
    """`worth` is that of the question's terms. `first` are taken before all else."""
    text = provision.text
    chosen = Excerpt(provision, min(_MOST_ROOM, _LEAST_ROOM + max(0, len(text) - _LEAST_ROOM) // 5))
    if chosen.take_whole(Span(0, len(text))):
        return chosen.pieces
    for span in first:
        chosen.take(span, span if text[span.start] == "（" else None)
    items = {one.body: _asked(one.body.of(text), worth) for one in provision.items if one.body.end <= _LONGEST_READ}
    # Shreds of many items help nobody: the one that the question speaks of goes before the others.
    others = [span for span, asked in items.items() if asked < max(items.values())]
    for span in sorted(
        _runs(text), key=lambda span: any(one.overlaps(span) for one in others) - _need(provision, span, worth)
    ):
        chosen.take(span, span if text[span.start] == "（" else None)
    return chosen.pieces


def _runs(text: str) -> Iterator[Span]:
    """Clauses between commas, the long ones cut between phrases; and parentheses that narrow or widen."""
    read = text[:_LONGEST_READ]
    plain = masked(read)
    for clause in _CLAUSE.finditer(plain):
        end = clause.end()
        for phrase in reversed(unbreakable(phrases(text, Span(*clause.span())))[1:]):
            if (
                _visible(plain[phrase.start : end]) >= _LONGEST_RUN // 2
                and _visible(plain[clause.start() : end]) > _LONGEST_RUN
            ):
                yield Span(phrase.start, end)
                end = phrase.start
        yield Span(clause.start(), end)
    yield from (one for one in parentheses(read) if excludes(one.of(read)) or "を含む" in one.of(read))


def _visible(plain: str) -> int:
    return len(plain) - plain.count("＿")


def _asked(words: str, worth: Mapping[str, float]) -> float:
    return sum(worth.get(term, 0) for term in set(terms(sketch(words))))


def _need(provision: Provision, span: Span, worth: Mapping[str, float]) -> float:
    words = span.of(provision.text)
    is_aside = words.startswith("（")
    plain = words if is_aside else masked(words).replace("＿", "")
    asked = _asked(plain, worth)
    in_lead = span.end <= provision.lead.end and not is_aside
    ends_sentence = in_lead and words.endswith("。")
    is_first = in_lead and span.end <= provision.sentences[0].end
    in_proviso = in_lead and provision.text.rfind("ただし", 0, span.end) >= 0
    return (
        min(asked, 1.5)
        + 2.0 * (ends_sentence and (is_first or in_proviso))
        + 0.5 * bool(quantities(plain))
        + 0.3 * bool(_CONDITION.search(plain))
        + 0.7 * (is_first or in_proviso)
        - 0.4 * bool(_ONLY_CITES.search(plain))
        - len(plain) / 100
    )
