"""Where the answer lies behind a reference (前項に定める額), the words that it points to."""

import re
from dataclasses import dataclass

from jobun.assistant.extraction.excerpt import excerpt
from jobun.assistant.extraction.focus import candidates
from jobun.assistant.question.analysis import Question
from jobun.assistant.question.keyword_weights import KeywordWeights
from jobun.index.analysis import character_pairs
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.learning import Ranker
from jobun.resolver.model import Reference, Relation, State
from jobun.resolver.referents import explain
from jobun.resolver.target_spans import span_of_target

_ROOM = 70
_MOST_TRIED = 3
_POINTS_ON = re.compile("(?:に規定する|に定める|に掲げ[るた]|の規定による|の規定の例|の(?!規定|場合))[一-龥]{0,8}")
_WORD_CHARACTER = re.compile("[一-龥ァ-ン]")
_SPEAKS_FOR_ITSELF = ("yes_no", "keywords", "action", "outcome")


@dataclass(frozen=True, slots=True)
class ReferredAnswer:
    entry: Entry
    reference: Reference
    pieces: tuple[Span, ...]
    focus: Span
    holds_focus: bool
    """True where the main provision has nothing of its own to fill the slot with."""


def find_referred_answer(
    main: Entry, focus: Span, question: Question, weights: KeywordWeights, shelf: Shelf, ranker: Ranker
) -> ReferredAnswer | None:
    """Follows a reference that the focus ends in, or any where the focus does not fill the slot and the target does."""
    text, slot = main.provision.text, question.slot
    is_unfilled = slot.filled_by is not None and slot.name != "name" and not _fills(question, focus.of(text))
    wants_a_value = slot.name not in _SPEAKS_FOR_ITSELF
    any_will_do = is_unfilled and wants_a_value
    for reference in _worth_following(main, focus, question, any_will_do=any_will_do):
        pointing = _POINTS_ON.match(text, reference.position.end)
        mention = Span(reference.position.start, pointing.end() if pointing else reference.position.end)
        borrows = reference.relation is Relation.APPLIES or _is_table(reference, focus)
        in_focus = mention.overlaps(focus) and pointing is not None and wants_a_value
        if not (in_focus or borrows or any_will_do):
            continue
        for target in shelf.locate(main.law, reference.targets[0])[:1]:
            other = target.provision
            referent = explain(main.provision, reference, [other]).referent if in_focus else None
            whole = span_of_target(other, reference.targets[0])
            within = referent.span if referent else whole
            spans, features = candidates(question, weights, other)
            inside = [row for row, span in enumerate(spans) if span.overlaps(within)]
            # The referent is only a guess, so words that fill the slot win wherever in the target they stand.
            rows = [
                row for row, span in enumerate(spans) if span.overlaps(whole) and _fills(question, span.of(other.text))
            ]
            filling = [row for row in rows if row in inside] or rows
            if target.id == main.id or not (filling or (inside and (in_focus or borrows))):
                continue
            best = spans[max(filling or inside, key=ranker.score_matrix(features).__getitem__)]
            own_words = text[focus.start : mention.start] + text[mention.end : focus.end]
            only_points = in_focus and len(_WORD_CHARACTER.findall(own_words)) <= 2
            pieces = [within] if within.length <= _ROOM and within.covers(best) else excerpt(other, [best], _ROOM)
            return ReferredAnswer(
                target, reference, tuple(pieces), best, only_points or borrows or (is_unfilled and bool(filling))
            )
    return None


def _worth_following(main: Entry, focus: Span, question: Question, *, any_will_do: bool) -> list[Reference]:
    """Those in the focus first, then those whose clause is asked about. A bare 準用 has its answer elsewhere."""
    only_borrows = main.provision.text.partition("。")[0].endswith("準用する")
    found = [
        reference
        for reference in main.links.references
        if reference.targets
        and reference.targets[0].state in (State.FOUND, State.OUTSIDE)
        and not reference.targets[0].provision.startswith(main.provision.key)
        and (only_borrows or reference.relation is not Relation.APPLIES)
        and (any_will_do or only_borrows or focus.start - 12 <= reference.position.end <= focus.end)
    ]
    asked = character_pairs(question.asking.of(question.text))

    def remoteness(reference: Reference) -> tuple[bool, int, int]:
        end = reference.position.end
        clause = main.provision.text[end : end + 40].partition("、")[0]
        return not focus.start - 12 <= end <= focus.end, -len(asked & character_pairs(clause)), abs(end - focus.start)

    return sorted(found, key=remoteness)[:_MOST_TRIED]


def _is_table(reference: Reference, focus: Span) -> bool:
    """別表に定めるとおりとする says nothing itself."""
    return "別表" in reference.targets[0].provision and reference.position.overlaps(focus)


def _fills(question: Question, words: str) -> bool:
    """Whether the words hold something of the kind asked for that the question does not say itself."""
    filled_by = question.slot.filled_by
    return filled_by is not None and any(found[0] not in question.text for found in filled_by.finditer(words))
