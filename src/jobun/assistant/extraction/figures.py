"""The figure that answers, among those of one paragraph, and a short lead that keeps what decides it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from jobun.assistant.extraction.excerpt import (
    Excerpt,
    excludes,
    governing_sentence,
    last_phrase,
    sentence_at,
)
from jobun.assistant.extraction.focus import keyword_worth
from jobun.assistant.extraction.graded import cases_left
from jobun.assistant.extraction.lead import (
    LONGEST_LEAD,
    fill_at_a_glance,
    lead_of_whole,
    limiting_subjects,
    trimmed,
    whole_phrase,
)
from jobun.assistant.question.query import Query
from jobun.japanese.quantities import quantities
from jobun.japanese.sentences import masked, parentheses
from jobun.japanese.span import Span
from jobun.statute.model import Provision

_N = "[〇一二三四五六七八九十百千万億0-9０-９]"
_DIGITS = f"{_N}(?:{_N}|[、，,](?={_N}{{3}})|[・.]{_N}){{0,20}}+"
_NUMBER = f"(?<![第同唯・])(?<!{_N})(?<!昭和|平成|令和){_DIGITS}"
_KINDS = {
    "money": f"{_NUMBER}円",
    "share": f"{_NUMBER}(?:分の{_DIGITS}|割(?:{_N}分)?|パーセント|％|倍)|過半数|半額",
    "share_of_money": f"{_NUMBER}(?:分の{_DIGITS}|割(?:{_N}分)?+|パーセント|％|倍)(?!以上の(?:多数|同意|賛成))|半額",
    "time": f"{_NUMBER}(?:年(?!度)|[箇かヶ]?月|週間|労働日|日|時間|分(?!の))(?!{_N}|につき|について|当たり)",
    "age": f"{_NUMBER}歳",
    "number": f"{_NUMBER}(?:人|名|回|個|通|級|メートル|センチメートル)",
}
_ASKED = {
    "amount": ("money|share_of_money", "time"),
    "rate": ("share",),
    "age": ("age",),
    "deadline": ("time",),
    "duration": ("time",),
    "count": ("number", "share"),
}
_CONDITION = re.compile("(?:場合|とき)(?:は|に)|については|に(?:あつ|あっ)ては")
_CASE_OF_FIGURE = re.compile(f"[^、。（）]{{0,14}}?(?:{_CONDITION.pattern})[^。（）]{{0,12}}?{_N}")
_FORMULA = re.compile("[一-龥]{0,6}を(?:それぞれ)?(?:乗じて得た|加算した|加えた|控除して得た|減じた)[額率数]")
_RATE = re.compile("(?:保険料)?[一-龥]{2}率")
_ROUNDING = re.compile("(?:以上[^、。]{0,8})?未満の端数|に切り上げ")
_LIFTING = re.compile("ただし、[^。]*この限りでない。")
_COPULA = re.compile("(?<!もの|無効|同様)とする。$")
_LONGEST_READ, _MOST_RIVALS = 5000, 3
_BEFORE, _CASE, _ATTACHED = 12, 22, 4


@dataclass(frozen=True, slots=True)
class Figure:
    span: Span
    case: Span
    """What stands between it and the figure before, within its sentence or parenthesis."""
    is_aside: bool


def figure_pattern(provision: Provision, query: Query) -> re.Pattern[str] | None:
    """For figures of the kind asked for, if the paragraph has any."""
    for kinds in _ASKED.get(query.question.slot.name, ()):
        pattern = re.compile("|".join(_KINDS[kind] for kind in kinds.split("|")))
        if _values(provision, pattern):
            return pattern
    return None


def lead_of_figure(
    query: Query, provision: Provision, focus: Span, pattern: re.Pattern[str]
) -> tuple[Span, list[Span]]:
    """The figure that the question selects, else the focus's; and the lead, which shows every rival that is left."""
    text, values = provision.text, _values(provision, pattern)
    nearest = min(values, key=lambda one: (one.is_aside, not focus.covers(one.span), abs(one.span.start - focus.start)))
    if text.startswith("ただし", sentence_at(provision, nearest.span).start):
        nearest = next(one for one in values if _worth(text, one) == _worth(text, nearest))
    if text.startswith("ただし", governing_sentence(provision, sentence_at(provision, nearest.span)).start):
        return values[0].span, []
    group = _with_rivals(provision, nearest, values)
    cases = [one.case.of(text) for one in group]
    # Words may choose among equal cases, but never between a rule and its exception: they are too easily shared.
    is_parallel = all(_CONDITION.search(case) and "ただし" not in case for case in cases) and not any(
        one.is_aside for one in group
    )
    left = [group[place] for place in cases_left(cases, query, by_words=is_parallel)]
    left = left if is_parallel or left[0] is not group[0] else group
    chosen = Excerpt(provision, LONGEST_LEAD)
    if len(left) > _MOST_RIVALS or len(group) > 2 * _MOST_RIVALS:
        return _in_the_item_asked_about(query, provision, values) or nearest.span, []
    if len(left) > 1 and not any(one.is_aside for one in left) and (whole := lead_of_whole(provision)):
        return nearest.span, whole
    for figure in left:
        needed = _needed(provision, figure, is_contested=len(group) > 1)
        if not all(chosen.take(span, span if text[span.start] == "（" else figure.span) for span in needed):
            return nearest.span, []
    main = nearest if nearest in left else left[0]
    sentence, (worth, _) = sentence_at(provision, main.span), keyword_worth(query.question, query.weights)
    if not all(map(chosen.take, limiting_subjects(provision, sentence, worth))):
        return main.span, []
    fill_at_a_glance(chosen, sentence)
    return main.span, trimmed(text, chosen.pieces)


def _in_the_item_asked_about(query: Query, provision: Provision, values: Sequence[Figure]) -> Span | None:
    items = [one.body for one in provision.items if any(one.body.covers(value.span) for value in values)]
    left = cases_left([one.of(provision.text) for one in items], query) if items else []
    return next(one.span for one in values if items[left[0]].covers(one.span)) if len(left) == 1 else None


def _values(provision: Provision, pattern: re.Pattern[str]) -> list[Figure]:
    """Not those of a rounding rule, nor those that only state the case of the next."""
    text, found = provision.text[:_LONGEST_READ], list[Figure]()
    asides, plain = parentheses(text), masked(text)
    for one in pattern.finditer(text):
        span = Span(*one.span())
        aside = next((aside for aside in asides if aside.covers(span)), None)
        following = _CASE_OF_FIGURE.match(text, span.end)
        if _ROUNDING.match(text, span.end) or (following and pattern.match(text, following.end() - 1)):
            continue
        opening = (
            aside.start + 1 if aside else max(text.rfind("\n", 0, span.start), plain.rfind("。", 0, span.start)) + 1
        )
        found.append(Figure(span, Span(max([opening, *(one.span.end for one in found[-1:])]), span.start), bool(aside)))
    return found


def _with_rivals(provision: Provision, figure: Figure, values: Sequence[Figure]) -> list[Figure]:
    """Other values for the same thing: in its sentence, its rule or its proviso, or in another item."""
    text, sentence = provision.text, sentence_at(provision, figure.span)
    rule = governing_sentence(provision, sentence) if text.startswith("ただし", sentence.start) else sentence
    asides, found = parentheses(text[:_LONGEST_READ]), [figure]
    for one in values:
        its = sentence_at(provision, one.span)
        qualifies = its.start > rule.start and (
            text.startswith("ただし", its.start) or its.of(text).endswith("同様とする。")
        )
        in_list = min(one.span.start, figure.span.start) >= provision.lead.end
        aside = next((aside for aside in asides if aside.covers(one.span) and not aside.covers(figure.span)), None)
        is_attached = (
            not aside
            or _CONDITION.search(text, aside.start, one.span.start)
            or any(0 <= aside.start - other.span.end <= _ATTACHED for other in found)
        )
        if (its in (sentence, rule) or qualifies or in_list) and is_attached:
            found += [one] * (_worth(text, one) != _worth(text, figure))
    return sorted(found, key=lambda one: one.span)


def _worth(text: str, figure: Figure) -> object:
    words = figure.span.of(text)
    return words if "分の" in words else next((one[1:] for one in quantities(words)), words)


def _needed(provision: Provision, figure: Figure, *, is_contested: bool) -> Iterator[Span]:
    text, sentence = provision.text, sentence_at(provision, figure.span)
    aside = next((one for one in parentheses(text[:_LONGEST_READ]) if one.covers(figure.span)), None)
    if aside and aside.length <= _CASE * 2:
        before = re.search(f"(?:{_N}+[^、。（）]{{1,4}}|[一-龥]{{1,8}})$", text[max(0, aside.start - 16) : aside.start])
        yield from (Span(aside.start - len(before[0] if before else ""), aside.start), aside)
        yield whole_phrase(provision, Span(aside.end, aside.end + 1), sentence, 0)
    else:
        yield from _value(provision, figure, Span(aside.start + 1, aside.end - 1) if aside else sentence)
        if is_contested and (conditions := list(_CONDITION.finditer(masked(figure.case.of(text))))):
            yield whole_phrase(provision, Span(*conditions[-1].span()).shifted(figure.case.start), figure.case, _CASE)
    yield from (
        one for one in parentheses(text[:_LONGEST_READ]) if one.start == figure.span.end and excludes(one.of(text))
    )
    governing = governing_sentence(provision, sentence)
    if figure.span.start >= provision.lead.end:
        # An item means nothing, or the opposite, without the words that introduce it.
        opening = re.search("[次左]の|次に", masked(governing.of(text)))
        yield from (
            Span(governing.start + (opening.start() if opening else 0), governing.end),
            Span(sentence.start if sentence.length <= 2 * _CASE else figure.span.start, sentence.end),
        )
    elif text.startswith("ただし", sentence.start):
        yield from (
            Span(sentence.start, sentence.start + len("ただし、")),
            whole_phrase(provision, last_phrase(provision, governing), governing, _BEFORE),
        )
    if not _COPULA.search(sentence.of(text)):
        yield last_phrase(provision, sentence)
    # A bar without the proviso that lifts it would look absolute.
    if sentence.of(text).endswith("できない。") and (lifting := _LIFTING.match(text, sentence.end)):
        yield Span(*lifting.span())


def _value(provision: Provision, figure: Figure, within: Span) -> Iterator[Span]:
    """Its phrase; with what it is multiplied by or added to, or else as far as it takes to read whole."""
    text, end = provision.text, figure.span.end
    phrase = whole_phrase(provision, figure.span, within, _BEFORE)
    rest = masked(within.of(text))[end - within.start :].partition("とし、")[0]
    if text.startswith(("に", "を"), end) and (steps := list(_FORMULA.finditer(rest))):
        yield Span(phrase.start, end + 1)
        yield from (
            Span(*one.span()).shifted(end) for one in (*steps, *list(_RATE.finditer(rest, 0, steps[0].end() - 1))[:1])
        )
    elif phrase.of(text).endswith(("の", "る", "た")):
        yield Span(phrase.start, max(phrase.end, end + len(re.split("[、。]", rest)[0])))
    else:
        yield phrase
