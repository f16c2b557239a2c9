"""A typed question made ready for retrieval: whole, scoped, analysed and weighted."""

from collections.abc import Sequence
from dataclasses import dataclass

from jobun.assistant.ablation import NO_ABLATION, Ablation
from jobun.assistant.question.analysis import Question, analyse_question, validate_question
from jobun.assistant.question.bank_match import BankMatch, match_bank
from jobun.assistant.question.follow_ups import LONGEST_HISTORY, FollowUp, follow_up
from jobun.assistant.question.keyword_weights import KeywordWeights, Tally, weigh_keywords
from jobun.assistant.question.scope import Scope, laws_named, scope_of
from jobun.assistant.question.small_talk import small_talk
from jobun.errors import InputError
from jobun.index.shelf import Shelf
from jobun.japanese.kana import as_kana, is_english, with_kanji
from jobun.japanese.spelling import tidied
from jobun.learning.encoders.runtime import SentenceEncoder


@dataclass(frozen=True, slots=True)
class Query:
    typed: str
    follows: FollowUp | None
    scope: Scope
    question: Question
    weights: KeywordWeights
    shelf: Shelf
    ablation: Ablation
    match: BankMatch
    english: bool

    @property
    def is_lookup(self) -> bool:
        """True where it cites provisions and asks nothing of its own."""
        return bool(self.scope.cited) and (self.scope.only_cites or not self.question.keywords)


def build_query(
    typed: str,
    history: Sequence[str],
    law: str | Sequence[str] | None,
    shelf: Shelf,
    tally: Tally,
    ablation: Ablation = NO_ABLATION,
    encoder: SentenceEncoder | None = None,
) -> Query:
    """Raises InputError for a bad question or history, and NotFoundError for a `law` that the shelf lacks."""
    text = validate_question(typed)
    chosen = laws_named(shelf, law)
    spelt = _in_usual_spelling(text, shelf)
    follows = follow_up(spelt, [_in_usual_spelling(one, shelf) for one in _validate_history(history)], shelf)
    scope = scope_of(follows.searched if follows else spelt, shelf, chosen)
    question, english = analyse_question(scope.text, paraphrased=ablation.paraphrases), is_english(text)
    match = match_bank(scope.text, shelf.bank, scope.laws, encoder, ablation, english=english)
    weights = weigh_keywords(question, shelf, tally, match)
    return Query(text, follows, scope, question, weights, shelf, ablation, match, english)


def _in_usual_spelling(text: str, shelf: Shelf) -> str:
    """Kana and romaji get the kanji that people's questions use."""
    kana = None if small_talk(text) else as_kana(text)
    return "".join(with_kanji(word, shelf.bank.shipped.rows.spellings) for word in kana.split()) if kana else text


def _validate_history(history: Sequence[str]) -> list[str]:
    if not isinstance(history, list | tuple) or not all(isinstance(earlier, str) for earlier in history):
        raise InputError("history must be a list of earlier questions")
    if len(history) > LONGEST_HISTORY:
        raise InputError(f"the history is too long: {len(history)} questions, and the limit is {LONGEST_HISTORY}")
    return [validate_question(earlier) for earlier in history if tidied(earlier)]
