"""Topic, requisite, effectuation and exception, by a CRF that also sees what the rules say."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from jobun.japanese.clause_features import clause_features, clauses
from jobun.japanese.data_files import MODELS
from jobun.japanese.labelling import Labeller
from jobun.japanese.logic import INTERROGATIVE, Part, Role, question_parts_by_rules, statute_parts_by_rules
from jobun.japanese.part_features import phrase_features
from jobun.japanese.phrases import phrases
from jobun.japanese.sentences import SENTENCE, masked
from jobun.japanese.span import Span

STATUTE_MODEL = "parts-statutes.crfsuite"
QUESTION_MODEL = "parts-questions.crfsuite"

_SENTENCE = re.compile("[^。?!]+[。?! ]*")
# People often leave the mark off their last sentence, so one without 。 counts as asking unless it is a plain です.
_ASKS = re.compile("[?]|か[。! ]*$|(?<![。! ])(?<![でま]す)(?<!した)$")


def parts_of_statute(text: str, within: Span | None = None, model: Labeller | None = None) -> list[Part]:
    """Parts that cover each sentence without a gap. A ただし書 is one exception; any other ends in an effectuation."""
    start, end = within or (0, len(text))
    return [
        Part(role, span.shifted(start + sentence.start()))
        for sentence in SENTENCE.finditer(masked(text[start:end]))
        for role, span in _sentence_parts(sentence[0], model or _shipped(STATUTE_MODEL))
    ]


@lru_cache(maxsize=20_000)
def _sentence_parts(masked_sentence: str, model: Labeller) -> tuple[Part, ...]:
    by_rules, found = statute_parts_by_rules(masked_sentence), clauses(masked_sentence)
    if len(found) < 2 or by_rules[0].role is Role.EXCEPTION:
        return tuple(by_rules)
    labels = model.label(clause_features(masked_sentence, found, by_rules))
    return tuple(_joined(found, labels, Span(0, len(masked_sentence))))


def parts_of_question(question: str, model: Labeller | None = None) -> list[Part]:
    """Parts that cover a tidied question. What is asked is the effectuation, and there always is one."""
    if not question:
        return []
    # The model expects the asking to come last. What follows it is given: いつもらえますか?私は60歳です。
    asked = question[: _end_of_asking(question)]
    found, parts = phrases(asked), [Part(Role.EFFECT, Span(0, len(asked)))]
    if len(found) > 1:
        labels = (model or _shipped(QUESTION_MODEL)).label(phrase_features(found, question_parts_by_rules(asked)))
        parts = _joined([phrase.span for phrase in found], labels, parts[0].span)
    return parts if asked == question else [*parts, Part(Role.REQUISITE, Span(len(asked), len(question)))]


def _end_of_asking(question: str) -> int:
    sentences = list(_SENTENCE.finditer(question))
    for sign in (_ASKS, INTERROGATIVE):
        if ends := [sentence.end() for sentence in sentences if sign.search(sentence[0])]:
            return ends[-1]
    return len(question)


@cache
def _shipped(name: str) -> Labeller:
    return Labeller(MODELS / name)


def _joined(spans: Sequence[Span], labels: Sequence[str], whole: Span) -> list[Part]:
    # A label is a role, marked where the span ends its part.
    roles = [Role(label.removesuffix("$")) for label in labels]
    roles[-1] = Role.EFFECT
    starts = [whole.start, *(span.start for span in spans[1:]), whole.end]
    parts, done = [], 0
    for role, run in groupby(roles):
        count = len(list(run))
        parts.append(Part(role, Span(starts[done], starts[done + count])))
        done += count
    return parts
