"""Follow-up questions, made whole from the ones before."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache

from jobun.assistant.question.small_talk import small_talk
from jobun.index.model import Field
from jobun.index.shelf import Shelf
from jobun.japanese.data_files import rows
from jobun.japanese.kana import is_english
from jobun.japanese.logic import INTERROGATIVE
from jobun.japanese.phrases import phrases
from jobun.japanese.terms import sketch, terms

LONGEST_HISTORY = 20
_LONGEST_FOLLOW_UP = 40
"""Characters. Whoever writes more without pointing back has told the whole story."""
_LEAST_ROWS = 3
_LONGEST_CARRIED = 60
_LEAD_IN = re.compile(
    "^(?:それでは|それじゃあ?|それなら|じゃあ?|では|なら|ちなみに|あと、|それと|それから|また、|でも)[、 ]*"
)
_NEW_TOPIC = re.compile("ところで|話(?:は|が)?変わ|別の(?:質問|話|件)|それはそうと|さて")
_POINTS_BACK = re.compile(
    "それ(?!とも|ぞれ)|その(?!他|まま)|そこ|そちら|そっち|そう(?:し|な|い)|これ(?!から|まで)|さっき|先ほど"
)
_SWAP = re.compile(
    "(.{1,25}?)(?:の?場合|のとき|のほう|の方)?(?:は|だと|なら|も|だったら)"
    "(?:どう(?:ですか|なの|なる|なりますか|でしょうか?)?|同じ(?:ですか)?)?[?。]*"
)
_THE_OTHER = re.compile("の(?:ほう|方)")
_BREAK = re.compile("[。?!]|(?:ます|です)(?:が|けど)")
_NOUN = re.compile("子ども|[一-龥ァ-ヶー0-9]+")
_NOUN_PHRASE = re.compile("[^をがにで]*[^たるい]")


@dataclass(frozen=True, slots=True)
class FollowUp:
    shown: str
    """The reading that was taken, for the person who asked."""
    searched: str
    """One question that stands alone."""
    opening: str
    """The question that set the subject, however many turns ago."""
    latest: str = ""
    """What the last follow-up added to it."""
    previous: str = ""
    """The question before, made whole. Its provision is the one just cited."""


def follow_up(question: str, history: Sequence[str], shelf: Shelf) -> FollowUp | None:
    """None for a question that stands alone."""
    earlier = None
    for asked in (one for one in history if not small_talk(one)):
        earlier = _joined(asked, earlier, shelf) or FollowUp(asked, asked, asked)
    found = None if small_talk(question) else _joined(question, earlier, shelf)
    return replace(found, previous=earlier.searched) if found and earlier else None


def _joined(question: str, earlier: FollowUp | None, shelf: Shelf) -> FollowUp | None:
    if not earlier or _NEW_TOPIC.match(question) or is_english(question):
        return None
    bare = _LEAD_IN.sub("", question) or question
    pointer = _POINTS_BACK.search(bare)
    # After a subject or a clause of its own, それ points within the question.
    points_back = (
        pointer and not subjects(bare[: pointer.start()], shelf) and not _BREAK.search(bare, 0, pointer.start())
    )
    swap = None if pointer or INTERROGATIVE.match(bare) else _SWAP.fullmatch(bare)
    is_swap = swap and not INTERROGATIVE.search(swap[1]) and swap[1] not in _words("general")
    if swap and is_swap and (swapped := _swapped(swap[1], bare, earlier, shelf)):
        return swapped
    has_subject = bool(subjects(bare, shelf)) or len(bare) > _LONGEST_FOLLOW_UP
    if has_subject and not points_back and not (swap and (bare != question or _THE_OTHER.search(bare))):
        return None
    topic = "、".join(filter(None, (_topic(one)[-_LONGEST_CARRIED:] for one in (earlier.opening, earlier.latest))))
    about = (
        "・".join(dict.fromkeys(subjects(earlier.opening + "、" + earlier.latest, shelf)))[:_LONGEST_CARRIED] or topic
    )
    return FollowUp(f"{about}について、{bare}", f"{topic}について、{bare}", earlier.opening, bare) if topic else None


def _swapped(subject: str, bare: str, earlier: FollowUp, shelf: Shelf) -> FollowUp | None:
    """For じゃあ〜は？: the earlier question with a new subject, or for a new case."""
    if _NOUN_PHRASE.fullmatch(subject) and (old := _counterpart(subject, earlier.searched)):
        if (particle := re.search("(?:から|まで|[へにで])$", subject)) and old + particle[0] in earlier.searched:
            old += particle[0]
        shown, searched, opening, *_ = (one.replace(old, subject) for one in astuple(earlier))
        return FollowUp(shown, searched, opening, subject)
    if "場合" in bare or not subjects(subject, shelf):
        case = subject + ("場合、" if re.search("[ぁ-ん]場合", bare) and "の場合" not in bare else "の場合、")
        if len(subjects(subject, shelf)) < 2:
            return FollowUp(case + earlier.shown, case + earlier.searched, earlier.opening, subject)
    return None


def subjects(text: str, shelf: Shelf) -> list[str]:
    """The nouns that a question could be about: those that are long, or that captions or people's questions use."""
    found = []
    for noun in _NOUN.finditer(text):
        word = noun[0]
        is_verb = text.startswith(("し", "す", "さ", "でき"), noun.end())
        only_asks = word in _words("general") or word in _words("person") or "何" in word or word[0].isdigit()
        if len(word) > 1 and not only_asks and (len(word) > 3 or (not is_verb and _is_topical(word, shelf))):
            found.append(word)
    return found


def _is_topical(word: str, shelf: Shelf) -> bool:
    its = terms(sketch(word))
    return any(shelf.frequency(Field.CAPTION, one) or len(shelf.bank.rows_with(one)) >= _LEAST_ROWS for one in its)


def _counterpart(subject: str, earlier: str) -> str | None:
    """The noun of the earlier question that the new subject takes the place of: a person, or one that ends alike."""
    new = (_NOUN.findall(subject) or [subject])[-1]
    likeness = {
        old: (_shared_ending(old, new) if len(old) > 1 else 0) + ({old, new} <= _words("person"))
        for old in _NOUN.findall(earlier)
        if old != subject and "何" not in old
    }
    best = max(likeness, key=lambda old: (likeness[old], len(old)), default=None)
    return best if best and likeness[best] else None


def _shared_ending(first: str, second: str) -> int:
    pairs = zip(reversed(first), reversed(second), strict=False)
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), min(len(first), len(second)))


def _topic(earlier: str) -> str:
    """The earlier question without its asking: 保険料は毎月いくらですか leaves 保険料、毎月."""
    kept = []
    for phrase in phrases(earlier):
        words = INTERROGATIVE.split(phrase.words)[0]
        if sketch(words):
            last = phrase.tokens[phrase.content - 1]
            inflected = last.pos in ("動詞", "形容詞") and words == phrase.words
            kept.append(words.removesuffix(last.surface) + last.lemma if inflected else words)
    return "、".join(dict.fromkeys(kept))


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(word for name, words in rows("follow-up-words.tsv") if name == kind for word in words.split())
