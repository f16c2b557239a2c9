"""Follow-up questions, made whole from the ones before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from jobun.index.model import Field
from jobun.index.shelf import Shelf
from jobun.japanese.data_files import rows
from jobun.japanese.logic import INTERROGATIVE
from jobun.japanese.phrases import phrases
from jobun.japanese.terms import sketch, terms

LONGEST_HISTORY = 20
_REMEMBERED_TURNS = 3
_LONGEST_CARRIED = 120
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
_NOUN = re.compile("子ども|[一-龥ァ-ヶー0-9]+")
_NOUN_PHRASE = re.compile("[^をがにで]*[^たるい]")


@dataclass(frozen=True, slots=True)
class FollowUp:
    shown: str
    """The reading that was taken, for the person who asked."""
    searched: str
    """One question that stands alone."""


def follow_up(question: str, history: Sequence[str], shelf: Shelf) -> FollowUp | None:
    """None for a question that stands alone."""
    earlier = FollowUp("", "")
    for asked in history[-_REMEMBERED_TURNS:]:
        earlier = _joined(asked, earlier, shelf) or FollowUp(asked, asked)
    return _joined(question, earlier, shelf)


def _joined(question: str, earlier: FollowUp, shelf: Shelf) -> FollowUp | None:
    if not earlier.searched or _NEW_TOPIC.match(question):
        return None
    bare = _LEAD_IN.sub("", question) or question
    points_back = _POINTS_BACK.search(bare)
    swap = None if points_back or INTERROGATIVE.match(bare) else _SWAP.fullmatch(bare)
    if swap and not INTERROGATIVE.search(swap[1]) and swap[1] not in _words("general"):
        if _NOUN_PHRASE.fullmatch(swap[1]) and (old := _counterpart(swap[1], earlier.searched)):
            return FollowUp(earlier.shown.replace(old, swap[1]), earlier.searched.replace(old, swap[1]))
        if not _subjects(swap[1], shelf) or "場合" in bare:
            case = swap[1] + ("場合、" if re.search("[ぁ-ん]場合", bare) and "の場合" not in bare else "の場合、")
            return FollowUp(case + earlier.shown, case + earlier.searched)
    if _subjects(bare, shelf) and not points_back and not swap:
        return None
    topic = _topic(earlier.searched)[-_LONGEST_CARRIED:]
    about = "・".join(dict.fromkeys(_subjects(earlier.searched, shelf)))[-_LONGEST_CARRIED:] or topic
    return FollowUp(f"{about}について、{bare}", f"{topic}について、{bare}") if topic else None


def _subjects(text: str, shelf: Shelf) -> list[str]:
    """The nouns that a question could be about: those that captions use or that are long, and not only ask."""
    found = []
    for noun in _NOUN.finditer(text):
        word = noun[0]
        is_verb = text.startswith(("し", "す", "さ", "でき"), noun.end())
        only_asks = word in _words("general") or word in _words("person") or "何" in word or word[0].isdigit()
        if len(word) > 1 and not is_verb and not only_asks:
            found += [word] * (
                len(word) > 3 or any(shelf.frequency(Field.CAPTION, term) for term in terms(sketch(word)))
            )
    return found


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
