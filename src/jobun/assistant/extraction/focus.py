"""The few words of a paragraph that fill the slot asked for."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jobun.assistant.question.analysis import Question
from jobun.assistant.question.keyword_weights import KeywordWeights
from jobun.japanese.logic import INTERROGATIVE, Role
from jobun.japanese.parts import parts_of_statute
from jobun.japanese.phrases import Phrase, phrases
from jobun.japanese.sentences import parentheses, split_sentences
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms
from jobun.learning import Ranker, softmax
from jobun.learning.vectoriser import Floats
from jobun.statute.model import Provision

LONGEST_FOCUS = 34
_RUNNER_UP = 0.12
_LONGEST_VALUE = 26
"""Of a focus that names a party or a quantity."""
_LONGEST_MEMBER = 5
_PAST_YEAR = re.compile("(?:昭和|平成)[元一二三四五六七八九十]+年(?!.*以[後降])")
_YEAR = re.compile("昭和|平成|[0-9]{4}年")
_LINE = re.compile("[^\n]+")
_MOST_SENTENCES = 7
_LONGEST_SENTENCE = 700
_QUANTITY = re.compile("(?<![第の])[一二三四五六七八九十百千万0-9０-９]+(?:円|歳|年|箇?月|週|日|時間|人|回|分の|・)")
_POSITION = re.compile("第[一二三四五六七八九十百千]+[条項号](?!被)|[前同次][一二三四各]?[条項号]")
_FORMULA = re.compile("定めるところにより|かかわらず|この場合において|の規定|^ただし")
_COINED = re.compile("「([^「」]{1,30})」と(?:いう|称する|は)")
_REST_OF_LIST = re.compile("(?:、[一-龥]{1,5}){0,10}(?:及び|又は|若しくは)[一-龥]{1,6}")
_LIST = re.compile("(?:[一-龥]{1,4}、){2}")
_PARTICLE = re.compile(
    "(?:何|なに|いつ|いくら|どこ|誰|だれ|どの|どんな|どれ)[^、]{0,8}?(までに|から|まで|に対し|を|に|が|の|で|と)"
)
_ASKS_EXCEPTION = re.compile("例外|それでも|なくても|ない(?:の|場合|とき)|なくなる|ても|なく(?:て|な)")
_SLOT_CLASSES = {
    "quantity": ("age", "rate", "count", "deadline", "duration", "amount"),
    "time": ("when", "start"),
    "party": ("who", "order"),
    "condition": ("condition",),
    "thing": ("what", "name", "definition"),
    "effect": ("action", "outcome"),
    "open": ("yes_no", "keywords"),
}
_PLACES = (*(role.value for role in Role), "item", "aside")
_FIXED = (
    *_PLACES,
    "final",
    "predicate",
    "comma",
    "quantity",
    "position",
    "formula",
    "first_sentence",
    "opens",
    "modifier",
    "dated",
    "noun",
    "short_name",
)
_ASKED = (
    *("matched", "novel", "filler", "fresh_filler", "fresh_quantity", "particle", "head_near", "next_near"),
    *("before_near", "self_near", "sentence_match", "clause_match", "asked_exception", "after_word"),
    *("stated", "stated_with_ending", "next_stated", "before_stated"),
)
_PHRASE = (*_FIXED, *_ASKED)
_BY_CLASS = (*_PLACES, "particle", "stated", "final", "predicate", "quantity", "novel", "fresh_filler", "matched")
NAMES = (
    *(f"{where}.{name}" for where in ("any", "last", "first") for name in _PHRASE),
    *("length", "short", "long", "share_matched", "share_novel", "share_stated", "commas"),
    *(f"{kind}.{name}" for kind in _SLOT_CLASSES for name in (*_BY_CLASS, "length")),
)


@dataclass(frozen=True, slots=True)
class _Sentence:
    phrases: tuple[Phrase, ...]
    terms: tuple[frozenset[str], ...]
    clauses: tuple[int, ...]
    """For each phrase, which logical part it is in."""
    fixed: Floats
    windows: tuple[tuple[int, int, Span], ...]
    """The first and last phrase of each candidate, and its span."""


def best_foci(
    question: Question,
    weights: KeywordWeights,
    provision: Provision,
    ranker: Ranker,
    holding: re.Pattern[str] | None = None,
) -> list[Span]:
    """The focus, then any other place of the paragraph that is nearly as likely to hold the answer."""
    if question.slot.name == "name" and (name := coined_name(question, weights, provision)):
        return [name]
    spans, features = candidates(question, weights, provision)
    if not spans:
        return []
    odds = softmax(ranker.score_matrix(features))
    if holding:
        odds *= [bool(holding.search(provision.text, *span)) for span in spans]
        odds /= odds.sum() or 1
    starts, ends = np.array(spans).T
    foci: list[Span] = []
    while len(foci) < 3 and odds.any():
        best = spans[int(odds.argmax())]
        overlapping = (starts < best.end) & (ends > best.start)
        if foci and odds[overlapping].sum() < _RUNNER_UP:
            break
        foci.append(best)
        odds[overlapping] = 0
    return foci


def candidates(question: Question, weights: KeywordWeights, provision: Provision) -> tuple[list[Span], Floats]:
    """Each run of phrases that is short enough, with its row of `NAMES`."""
    worth, nearness = keyword_worth(question, weights)
    sentences = [
        one
        for span, place in _shortlist(provision, worth, bool(_YEAR.search(question.text)))
        if (one := _read_sentence(provision.text, span, place)).windows
    ]
    totals = [math.fsum(worth.get(term, 0) for term in frozenset().union(*one.terms)) for one in sentences]
    spans: list[Span] = []
    blocks: list[Floats] = [np.zeros((0, len(NAMES)))]
    for sentence, total in zip(sentences, totals, strict=True):
        asked = _asked_features(question, provision, sentence, worth, nearness, total / (max(totals) or 1))
        blocks.append(_window_features(question, sentence, np.hstack([sentence.fixed, asked])))
        spans += [span for _, _, span in sentence.windows]
    longest = _LONGEST_VALUE if question.slot.name in (*_SLOT_CLASSES["quantity"], "who") else math.inf
    kept = [row for row, span in enumerate(spans) if span.length <= longest or _is_list(span.of(provision.text))]
    return [_to_end_of_list(provision.text, spans[row]) for row in kept], np.vstack(blocks)[kept]


def _to_end_of_list(text: str, span: Span) -> Span:
    """Half a list would read as the whole of it."""
    rest = _REST_OF_LIST.match(text, span.end) if _is_list(span.of(text)) else None
    return Span(span.start, rest.end()) if rest else span


def coined_name(question: Question, weights: KeywordWeights, provision: Provision) -> Span | None:
    """For 何といいますか: the name in 「」 that is given to the words most like the question's."""
    worth, _ = keyword_worth(question, weights)
    text = provision.text
    likeness = {}
    for name in _COINED.finditer(text[:20_000]):
        if name[1] not in question.text:
            named = text[max(text.rfind("\n", 0, name.start()) + 1, name.start() - 150) : name.start()]
            found = set(terms(sketch(named)))
            fits = math.fsum(worth.get(term, 0) for term in found) / math.sqrt(len(found) + 1)
            # 何号被保険者 and 何という手当 give the end of the name.
            likeness[Span(*name.span(1))] = fits + (name[1][-3:] in question.words(Role.EFFECT))
    return max(likeness, key=likeness.__getitem__, default=None)


def _is_list(words: str) -> bool:
    return words.count("、") >= 2 and bool(_LIST.search(words))


def keyword_worth(question: Question, weights: KeywordWeights) -> tuple[dict[str, float], dict[str, float]]:
    worth: dict[str, float] = {}
    nearness: dict[str, float] = {}
    for keyword, rarity in zip(question.keywords, weights.rarity, strict=True):
        for term, strength in ((keyword.term, 1.0), *keyword.synonyms):
            worth[term] = max(worth.get(term, 0), strength * rarity)
            nearness[term] = max(nearness.get(term, 0), strength * math.exp(-keyword.distance / 2))
    return worth, nearness


def _shortlist(provision: Provision, worth: dict[str, float], names_year: bool) -> list[tuple[Span, str]]:
    """The first sentences of the lead, and the others that best match the question."""
    text = provision.text
    bodies = [item.body for item in provision.items]
    rows = [Span(row[0].start, row[-1].end) for table in provision.tables for row in table.rows]
    # A table by year holds the past too, which is meant only where the question names a year.
    current = [row for row in rows if names_year or not _PAST_YEAR.search(text, *row)] or rows
    starts = {item.span.start for item in provision.items} | {row.start for row in rows}
    loose = [
        Span(*line.span()) for line in _LINE.finditer(text, provision.lead.end, 20_000) if line.start() not in starts
    ]
    rest = sorted([*bodies, *current, *loose])
    found = [(span, "") for span in provision.sentences]
    found += [(span, "item") for body in rest[:300] for span in split_sentences(text, body)[:300]]
    asides = [span for span in parentheses(text[:2000]) if span.length > 14]
    found += [(Span(span.start + 1, span.end - 1), "aside") for span in asides[:4]]
    if len(found) > _MOST_SENTENCES:
        rest_by_match = sorted(
            found[2:], key=lambda one: -math.fsum(worth.get(term, 0) for term in set(terms(sketch(one[0].of(text)))))
        )
        found = found[:2] + sorted(rest_by_match[: _MOST_SENTENCES - 2])
    return [(Span(max(span.start, span.end - _LONGEST_SENTENCE), span.end), place) for span, place in found]


@lru_cache(maxsize=1000)
def _read_sentence(text: str, span: Span, place: str) -> _Sentence:
    found = phrases(text, span)
    parts = parts_of_statute(text, span)
    clauses = [sum(part.span.end <= phrase.span.start for part in parts[:-1]) for phrase in found]
    is_dated = bool(_PAST_YEAR.search(text, *span))
    fixed = []
    for index, (phrase, clause) in enumerate(zip(found, clauses, strict=True)):
        words, where = phrase.words + phrase.ending, place or parts[clause].role.value
        fixed.append(
            [
                *(where == name for name in _PLACES),
                index == len(found) - 1,
                phrase.is_predicate,
                phrase.has_comma,
                bool(_QUANTITY.search(_POSITION.sub("", words))),
                bool(_POSITION.search(words)),
                bool(_FORMULA.search(words)),
                span.start == 0,
                index == 0 or found[index - 1].has_comma or found[index - 1].head != index,
                phrase.head == index + 1 and not phrase.ending.startswith(("を", "に", "が")),
                is_dated,
                not phrase.is_predicate,
                "」" in phrase.span.of(text) or "以下" in text[max(0, span.start - 1) : span.start + 2],
            ]
        )
    phrase_terms = tuple(frozenset(terms(sketch(phrase.words))) for phrase in found)
    windows = tuple(_windows(text, found, clauses))
    return _Sentence(tuple(found), phrase_terms, tuple(clauses), np.array(fixed, float), windows)


def _windows(text: str, found: Sequence[Phrase], clauses: Sequence[int]) -> list[tuple[int, int, Span]]:
    windows = []
    for last, phrase in enumerate(found):
        end = _end_of_words(text, phrase)
        for first in range(last, -1, -1):
            span = Span(found[first].span.start, end)
            if clauses[first] != clauses[last] or (first < last and span.length > LONGEST_FOCUS):
                break
            # It starts with a phrase that belongs to it, not with the tail of something else.
            if span.length and (first == last or found[first].head <= last):
                windows.append((first, last, _with_its_list(found, first, span)))
    return windows


def _with_its_list(found: Sequence[Phrase], first: int, span: Span) -> Span:
    """A focus never starts in the middle of 二月、四月、六月."""
    while first and found[first - 1].has_comma and not found[first - 1].ending and not found[first - 1].is_predicate:
        if found[first - 1].span.length > _LONGEST_MEMBER or found[first - 1].tokens[0].pos != "名詞":
            break
        first -= 1
    return Span(found[first].span.start, span.end)


def _end_of_words(text: str, phrase: Phrase) -> int:
    """A focus ends before punctuation, a long parenthesis or a bare case particle."""
    tokens = [token for token in phrase.tokens if token.pos not in ("補助記号", "空白") or token.surface == "」"]
    while len(tokens) > 1 and tokens[-1].surface in ("を", "は", "が", "の", "に", "と", "又は", "及び", "若しくは"):
        tokens.pop()
    end = tokens[-1].end if tokens else phrase.span.start
    aside = text.find("（", phrase.span.start, end)
    return aside if aside >= 0 and end - phrase.span.start > LONGEST_FOCUS else end


def _asked_features(
    question: Question,
    provision: Provision,
    sentence: _Sentence,
    worth: dict[str, float],
    nearness: dict[str, float],
    sentence_match: float,
) -> Floats:
    asking, found = question.asking.of(question.text), sentence.phrases
    particle, word = _PARTICLE.search(asking), INTERROGATIVE.search(asking)
    following = set(terms(" ".join(sketch(asking[word.end() :]).split()[:2]))) if word else set()
    filled_by, stretch = question.slot.filled_by, (found[0].span.start, found[-1].span.end)
    fillers = list(filled_by.finditer(provision.text, *stretch)) if filled_by else []
    matched = [sum(term in worth for term in some) / len(some) if some else 0.0 for some in sentence.terms]
    near = [max((nearness.get(term, 0) for term in some), default=0) for some in sentence.terms]
    by_clause = np.bincount(sentence.clauses, matched) / np.maximum(np.bincount(sentence.clauses), 1)
    asks_exception = bool(_ASKS_EXCEPTION.search(asking))
    stated = [bool(some) and phrase.words in question.text for phrase, some in zip(found, sentence.terms, strict=True)]
    table = []
    for index, (phrase, fixed) in enumerate(zip(found, sentence.fixed, strict=True)):
        filling = [one[0] for one in fillers if one.start() < phrase.tokens[-1].end and one.end() > phrase.span.start]
        table.append(
            [
                matched[index],
                (1 - matched[index]) * bool(sentence.terms[index]),
                bool(filling),
                any(words not in question.text for words in filling) and matched[index] < 1,
                fixed[_FIXED.index("quantity")] * (matched[index] < 1),
                bool(particle and phrase.ending.startswith(particle[1])),
                near[phrase.head] if phrase.head >= 0 else 0,
                max(near[index + 1 : index + 3], default=0),
                max(near[max(0, index - 3) : index], default=0),
                near[index],
                sentence_match,
                by_clause[sentence.clauses[index]],
                asks_exception * fixed[_FIXED.index("exception")],
                any(following & some for some in sentence.terms[index : index + 2]),
                stated[index],
                stated[index] and phrase.words + phrase.ending[:1] in question.text,
                not stated[index] and any(stated[index + 1 : index + 2]),
                not stated[index] and any(stated[max(0, index - 1) : index]),
            ]
        )
    return np.array(table, float)


def _window_features(question: Question, sentence: _Sentence, by_phrase: Floats) -> Floats:
    first, last = (np.array([window[side] for window in sentence.windows]) for side in (0, 1))
    length = np.array([span.length for _, _, span in sentence.windows]) / LONGEST_FOCUS
    reach = np.minimum(first[:, None] + np.arange((last - first).max() + 1), last[:, None])
    highest = by_phrase[reach].max(axis=1)
    sums = np.vstack([np.zeros(len(_PHRASE)), by_phrase.cumsum(axis=0)])
    means = (sums[last + 1] - sums[first]) / (last - first + 1)[:, None]
    commas = (sums[last] - sums[first])[:, _PHRASE.index("comma")]
    shares = means[:, [_PHRASE.index("matched"), _PHRASE.index("novel"), _PHRASE.index("stated")]]
    shape = np.column_stack([length, length < 0.2, length > 0.75, shares, commas])
    telling = np.column_stack([highest[:, [_PHRASE.index(name) for name in _BY_CLASS]], length])
    by_class = [telling * (question.slot.name in members) for members in _SLOT_CLASSES.values()]
    return np.hstack([highest, by_phrase[last], by_phrase[first], shape, *by_class])
