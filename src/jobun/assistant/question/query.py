"""A typed question made ready for retrieval: whole, scoped, analysed and weighted."""

from collections.abc import Sequence
from dataclasses import dataclass

from jobun.assistant.ablation import NO_ABLATION, Ablation
from jobun.assistant.question.analysis import Question, analyse_question, validate_question
from jobun.assistant.question.follow_ups import LONGEST_HISTORY, follow_up
from jobun.assistant.question.keyword_weights import KeywordWeights, Tally, weigh_keywords
from jobun.assistant.question.scope import Scope, law_named, scope_of
from jobun.errors import InputError
from jobun.index.shelf import Shelf
from jobun.japanese.spelling import tidied


@dataclass(frozen=True, slots=True)
class Query:
    typed: str
    reading: str | None
    """The whole question that a follow-up was taken to mean."""
    scope: Scope
    question: Question
    weights: KeywordWeights
    shelf: Shelf
    ablation: Ablation

    @property
    def is_lookup(self) -> bool:
        """True where it cites provisions and asks nothing of its own."""
        return bool(self.scope.cited) and (self.scope.only_cites or not self.question.keywords)


def build_query(
    typed: str,
    history: Sequence[str],
    law: str | None,
    shelf: Shelf,
    tally: Tally,
    ablation: Ablation = NO_ABLATION,
) -> Query:
    """Raises InputError for a bad question or history, and NotFoundError for a `law` that the shelf lacks."""
    text = validate_question(typed)
    chosen = law_named(shelf, law) if law else ()
    follows = follow_up(text, _validate_history(history), shelf)
    scope = scope_of(follows.searched if follows else text, shelf, chosen)
    question = analyse_question(scope.text, paraphrased=ablation.paraphrases)
    weights = weigh_keywords(question, shelf, tally, ablation)
    return Query(text, follows.shown if follows else None, scope, question, weights, shelf, ablation)


def _validate_history(history: Sequence[str]) -> list[str]:
    if not isinstance(history, list | tuple) or not all(isinstance(earlier, str) for earlier in history):
        raise InputError("history must be a list of earlier questions")
    if len(history) > LONGEST_HISTORY:
        raise InputError(f"the history is too long: {len(history)} questions, and the limit is {LONGEST_HISTORY}")
    return [validate_question(earlier) for earlier in history if tidied(earlier)]
