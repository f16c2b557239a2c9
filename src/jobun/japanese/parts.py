"""Topic, requisite, effectuation and exception, by a CRF over phrases that also sees what the rules say."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path

from jobun.japanese.labelling import Labeller
from jobun.japanese.logic import INTERROGATIVE, Part, Role, question_parts, statute_parts
from jobun.japanese.part_features import phrase_features
from jobun.japanese.phrases import Phrase, phrases
from jobun.japanese.sentences import split_sentences
from jobun.japanese.span import Span

MODELS = Path(__file__).parent.parent / "data" / "models"
STATUTE_MODEL = "parts-statutes.crfsuite"
QUESTION_MODEL = "parts-questions.crfsuite"

_SENTENCE = re.compile("[^。?!]+[。?! ]*")
# People often leave the mark off their last sentence, so one without 。 counts as asking unless it is a plain です.
_ASKS = re.compile("[?]|か[。! ]*$|(?<![。! ])(?<![でま]す)(?<!した)$")


def parts_of_statute(text: str, within: Span | None = None, model: Labeller | None = None) -> list[Part]:
    """Parts that cover each sentence without a gap. A ただし書 is one exception; any other ends in an effectuation."""
    parts = []
    for sentence in split_sentences(text, within):
        by_rules = statute_parts(text, sentence)
        if by_rules[0].role is Role.EXCEPTION:
            parts += by_rules
        else:
            parts += _labelled(phrases(text, sentence), by_rules, sentence, model or _shipped(STATUTE_MODEL))
    return parts


def parts_of_question(question: str, model: Labeller | None = None) -> list[Part]:
    """Parts that cover a tidied question. What is asked is the effectuation, and there always is one."""
    if not question:
        return []
    # The model expects the asking to come last. What follows it is given: いつもらえますか?私は60歳です。
    asked = question[: _end_of_asking(question)]
    parts = _labelled(phrases(asked), question_parts(asked), Span(0, len(asked)), model or _shipped(QUESTION_MODEL))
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


def _labelled(found: list[Phrase], by_rules: list[Part], whole: Span, model: Labeller) -> list[Part]:
    if len(found) < 2:
        return [Part(Role.EFFECT, whole)]
    # A label is a role, marked where the phrase ends its part.
    roles = [Role(label.removesuffix("$")) for label in model.label(phrase_features(found, by_rules))]
    roles[-1] = Role.EFFECT
    starts = [whole.start, *(phrase.span.start for phrase in found[1:]), whole.end]
    parts, done = [], 0
    for role, run in groupby(roles):
        count = len(list(run))
        parts.append(Part(role, Span(starts[done], starts[done + count])))
        done += count
    return parts
