"""What to quote of one provision: the answer, the focus within it, and a lead where one is safe."""

import re
from dataclasses import dataclass

from jobun.assistant.extraction.excerpt import (
    INTRODUCES_LIST,
    LONGEST_ANSWER,
    Excerpt,
    excerpt,
    excludes,
    last_phrase,
    merged,
    sentence_at,
)
from jobun.assistant.extraction.figures import figure_pattern, lead_of_figure
from jobun.assistant.extraction.focus import keyword_worth
from jobun.assistant.extraction.graded import Grading, cases_left, grading_of, selected
from jobun.assistant.extraction.lead import (
    LONGEST_LEAD,
    lead_of_item,
    lead_of_value,
    lead_of_whole,
    trimmed,
    whole_phrase,
)
from jobun.assistant.extraction.whole_rule import whole_rule
from jobun.assistant.question.query import Query
from jobun.assistant.question.terms_asked import is_term_asked
from jobun.index.model import Entry
from jobun.japanese.quantities import quantities
from jobun.japanese.sentences import masked, parentheses
from jobun.japanese.slots import QUANTITIES, VALUES
from jobun.japanese.span import Span
from jobun.resolver.model import Definition
from jobun.statute.model import Provision

_LONGEST_LIST, _LONGEST_SHORT_LIST, _MOST_ITEMS = 2000, 450, 30
_ASKS_FOR_ALL = re.compile(
    "条件|要件|書類|必要なもの|持ち物|添付|種類|事項|事由|すべて|全部|一覧|どんな(?:場合|とき|時)|どういう(?:場合|とき|時)"
)
_NOTHING_ASKED = re.compile(r"[\Wの]*(?:について|って)?(?:教えて(?:ください)?|知りたい(?:です)?)?\W*")
_ASKS_MEANING = re.compile(
    "とは|定義|意味|って(?:何|なに|なん|ど)|どこから|範囲|[をの]こと|含|入り?ます|あた[るり]|当た[るり]"
)
_FORMULA = re.compile(
    "[^、。をに＿]{0,12}＿*を(?:加算した|加えた|乗じ(?:て得)?た|減じた|控除し(?:て得)?た)[一-龥]{1,2}"
)
_NAMING, _ROOM_FOR_NAMES = re.compile("（[^（）]{0,8}「[^「」]{1,14}」という。）"), 16
_HAS_FIGURE = re.compile("[〇一二三四五六七八九十百千万0-9０-９](?:[円日月年分割人歳回時％]|箇月|週|労働日|パーセント)")
_LEAST_DEFINING_WORDS, _END_OF_ITEM = 10, 16


@dataclass(frozen=True, slots=True)
class Quotation:
    pieces: tuple[Span, ...]
    focus: Span | None
    lead: tuple[Span, ...] = ()
    """Empty where no short quotation is safe."""


def quote(query: Query, entry: Entry, foci: list[Span], room: int = LONGEST_ANSWER) -> Quotation:
    """`foci` are the likeliest places of the answer, best first."""
    question, provision, focus = query.question, entry.provision, foci[0]
    worth, _ = keyword_worth(question, query.weights)
    if question.asks_whether:
        lead = (
            _lead_of_listed_case(query, provision) if provision.items or provision.tables else lead_of_whole(provision)
        )
        return Quotation(tuple(whole_rule(provision, worth, [*lead, focus])), focus, tuple(lead))
    if definition := _asked_definition(query, entry):
        return _of_definition(provision, definition, foci)
    slot = question.slot
    if slot.name in (*QUANTITIES, "keywords", "what", "outcome", "when") and (grading := grading_of(provision, focus)):
        is_own_value = quantities(focus.of(provision.text)) and not grading.whole.covers(focus)
        if not (is_own_value and sentence_at(provision, focus) != _introduction(provision)):
            return _of_grading(query, provision, grading, focus)
    if provision.items and slot.name not in VALUES and _ASKS_FOR_ALL.search(question.asking.of(question.text)):
        chosen = Excerpt(provision, _LONGEST_LIST)
        if chosen.take(Span(_introduction(provision).start, len(provision.text)), focus):
            return Quotation(merged([*chosen.pieces, focus], provision.text), focus, tuple(lead_of_whole(provision)))
    if pattern := figure_pattern(provision, query):
        figure, lead = lead_of_figure(query, provision, focus, pattern)
        focus = focus if focus.covers(figure) else whole_phrase(provision, figure, sentence_at(provision, figure), 0)
        if not lead and figure.start >= provision.lead.end and len(provision.text) <= _LONGEST_SHORT_LIST:
            return Quotation((Span(0, len(provision.text)),), focus, tuple(lead_of_whole(provision)))
        # Without a lead, the figure still comes with its item's case, and with a parenthesis that gives another.
        beside = [one.span for one in provision.items if one.body.covers(figure) and one.span.length <= room // 2]
        beside += [
            one
            for one in parentheses(provision.text)
            if 0 <= one.start - figure.end <= 2 and pattern.search(provision.text, *one)
        ]
        pieces = excerpt(provision, [focus, *foci[1:]], room, lead or merged([*beside, figure], provision.text))
        return Quotation(merged([*pieces, focus], provision.text), focus, tuple(lead or lead_of_whole(provision)))
    if slot.name == "name":
        pieces = excerpt(provision, foci, room - _ROOM_FOR_NAMES)
        names = [Span(*found.span()) for one in pieces if (found := _NAMING.match(provision.text, one.end))]
        return Quotation(merged([*pieces, *names], provision.text), focus, tuple(lead_of_whole(provision)))
    is_filled = slot.name in VALUES and slot.filled_by and slot.filled_by.search(provision.text, *focus)
    is_certain = not any(slot.filled_by and slot.filled_by.search(provision.text, *one) for one in foci[1:])
    lead = lead_of_value(provision, focus, worth) if is_filled and is_certain else []
    return Quotation(tuple(excerpt(provision, foci, room, lead)), focus, tuple(lead or lead_of_whole(provision)))


def _lead_of_listed_case(query: Query, provision: Provision) -> list[Span]:
    items = [one.body for one in provision.items if one.body.end == one.span.end and not one.depth]
    if not 1 < len(items) == len(provision.items) <= _MOST_ITEMS:
        return []
    left = cases_left([one.of(provision.text) for one in items], query)
    worth, _ = keyword_worth(query.question, query.weights)
    return lead_of_item(provision, items[left[0]], worth) if len(left) == 1 else []


def _introduction(provision: Provision) -> Span:
    """The sentence that the items or the table belong to."""
    sentences = provision.sentences or [provision.lead]
    return next((one for one in sentences if INTRODUCES_LIST.search(one.of(provision.text))), sentences[0])


def _of_grading(query: Query, provision: Provision, grading: Grading, focus: Span) -> Quotation:
    """One row where the question selects it; never one row otherwise."""
    text, grades, introduction = provision.text, selected(grading, provision.text, query), _introduction(provision)
    is_narrowed = len(grades) < len(grading.grades)
    rows = [span for grade in grades for span in grade.spans]
    chosen = Excerpt(provision, LONGEST_ANSWER if len(grades) == 1 else _LONGEST_LIST)
    is_held = all(map(chosen.take, rows))
    if introduction.length and not (
        chosen.room > introduction.length and len(grades) == 1 and chosen.take(introduction)
    ):
        # Rows that are added to something mean nothing without it.
        chosen.take(
            introduction
            if _FORMULA.search(masked(introduction.of(text))) and len(grades) > 1
            else last_phrase(provision, introduction)
        )
    if not is_held and not is_narrowed:
        return Quotation(tuple(excerpt(provision, [introduction if introduction.length else focus])), None)
    lead = Excerpt(provision, LONGEST_LEAD)
    # A figure that is to be added or multiplied is not the answer without the words that say so.
    formula = _FORMULA.search(masked(text[: introduction.end]), introduction.start)
    is_safe = (
        len(grades) == 1
        and _HAS_FIGURE.search(text, *grades[0].value[-1])
        and all(map(lead.take_whole, rows))
        and (not formula or lead.take(Span(*formula.span())))
    )
    value = grades[0].value[-1] if len(grades) == 1 else None
    return Quotation(
        merged([*chosen.pieces, *([value] if value else [])], text), value, tuple(lead.pieces if is_safe else ())
    )


def _asked_definition(query: Query, entry: Entry) -> Definition | None:
    question, definitions = query.question, [one for one in entry.links.definitions if one.phrase.length]
    if exact := [one for one in definitions if is_term_asked(one.term, question.text)]:
        return exact[0]
    named = max((one for one in definitions if one.term in question.text), key=lambda one: len(one.term), default=None)
    if not named or question.slot.name in VALUES:
        return None
    # 敷金 alone asks what it is; 敷金が返ってこない asks for the rule.
    is_bare = _NOTHING_ASKED.fullmatch(question.text.replace(entry.law.title, "").replace(named.term, ""))
    return named if is_bare or question.slot.name == "definition" or _ASKS_MEANING.search(question.text) else None


def _of_definition(provision: Provision, definition: Definition, foci: list[Span]) -> Quotation:
    """The item or sentences that define the term, with any list that they introduce."""
    text, phrase = provision.text, definition.phrase
    item = next((one for one in reversed(provision.items) if one.body.covers(definition.span)), None)
    aside = next(
        (
            one
            for one in parentheses(text)
            if one.overlaps(phrase) and one.start >= definition.span.end and one.covers(phrase)
        ),
        None,
    )
    if definition.span.start >= phrase.end:
        whole = Span(
            item.body.start if item else phrase.start, min(len(text), definition.span.end + len("」という。）"))
        )
    elif aside:
        whole = Span(definition.span.start, aside.end)
    elif item:
        whole = Span(item.body.start, item.span.end)
    else:
        whole = Span(sentence_at(provision, definition.span).start, len(text))
    chosen = Excerpt(provision, _LONGEST_LIST)
    if not chosen.take_whole(whole) or not chosen.take(definition.span, definition.span):
        return Quotation(tuple(excerpt(provision, [phrase, *foci])), phrase)
    lead = _defining_words(provision, definition, whole)
    focus = next((one for one in foci if phrase.covers(one)), phrase)
    return Quotation(merged([*chosen.pieces, *lead, focus], text), focus, tuple(lead))


def _defining_words(provision: Provision, definition: Definition, whole: Span) -> list[Span]:
    """Without the term, which the asker knows. A list that only gives thresholds is cut to them."""
    text = provision.text
    start = whole.start if definition.span.start >= definition.phrase.end else max(whole.start, definition.phrase.start)
    words, chosen = Span(start, whole.end), Excerpt(provision, LONGEST_LEAD)
    listed = [one.body for one in provision.items if one.span.start > start and whole.covers(one.span)]
    if chosen.take_whole(words):
        return trimmed(text, chosen.pieces)
    first = Span(start, min(whole.end, sentence_at(provision, Span(start, start + 1)).end))
    if listed and all(quantities(one.of(text)[-_END_OF_ITEM:]) for one in listed):
        ends = [
            Span(one.end - _END_OF_ITEM + quantities(one.of(text)[-_END_OF_ITEM:])[-1].span.start, one.end)
            for one in listed
        ]
        needed = [
            first,
            *(whole_phrase(provision, end, one, _END_OF_ITEM) for end, one in zip(ends, listed, strict=True)),
        ]
    elif len(INTRODUCES_LIST.split(first.of(text))[0]) >= _LEAST_DEFINING_WORDS and "ただし" not in words.of(text):
        needed = [first]
    else:
        needed = [words]
    limits = [one for one in parentheses(text) if any(span.covers(one) for span in needed) and excludes(one.of(text))]
    is_held = all(map(chosen.take, needed)) and all(chosen.take(one, one) for one in limits)
    return trimmed(text, chosen.pieces) if is_held else []
