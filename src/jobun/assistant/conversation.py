"""Follow-up questions, made whole from the ones before."""

import re
from collections.abc import Sequence

from jobun.index.model import Field, Shelf
from jobun.japanese.logic import INTERROGATIVE
from jobun.japanese.phrases import phrases
from jobun.japanese.terms import PREDICATE, compound_terms, sketch
from jobun.japanese.wordlists import rows

LONGEST_HISTORY = 20
_REMEMBERED_TURNS = 3
_LEAD_IN = re.compile(
    "^(?:じゃあ?|では|それでは|それじゃあ?|それなら|なら|ちなみに|あと|それと|それから|また|でも)[、 ]*"
)
_NEW_TOPIC = re.compile("^(?:ところで|話(?:は|が)?変わ|別の(?:質問|話|件)|それはそうと|さて)[^、。]{0,12}[、。 ]*")
_POINTS_BACK = re.compile(
    "それ|その|そこ|そちら|そっち|そう(?:し|な|い)|これ(?!から|まで)|この(?!前|たび|度)|さっき|先ほど"
)
_SWAP = re.compile(
    "(.{1,25}?)(?:の場合|のとき|のほう|の方)?(?:は|だと|なら|も|って)(?:どう(?:ですか|なの|なりますか|でしょうか?)?|同じ(?:ですか)?)?[?。]*"
)
_SUBJECT = re.compile("[一-龥ァ-ヶー0-9]{2,}")


def reading_of(question: str, history: Sequence[str], shelf: Shelf) -> str | None:
    """The whole question that a follow-up stands for, or None for one that stands alone."""
    earlier = ""
    for asked in history[-_REMEMBERED_TURNS:]:
        earlier = (earlier and _joined(asked, earlier, shelf)) or asked
    return _joined(question, earlier, shelf) if earlier else None


def _joined(question: str, earlier: str, shelf: Shelf) -> str | None:
    if _NEW_TOPIC.match(question):
        return None
    bare = _LEAD_IN.sub("", question) or question
    subjects = _subjects(bare, shelf)
    swap = _SWAP.fullmatch(bare)
    if swap and not INTERROGATIVE.search(swap[1]) and (old := _counterpart(swap[1], earlier, shelf)):
        return earlier.replace(old, swap[1], 1)
    if subjects and not swap and not _POINTS_BACK.search(bare):
        return None
    topic = _topic(earlier)
    return f"{topic[-120:]}について、{bare}" if topic else None


def _subjects(text: str, shelf: Shelf) -> list[str]:
    """The nouns that could be what a question is about: those that captions or headings use, and not only to ask."""
    general = frozenset(word for row in rows("general-words.tsv") for word in row[0].split())
    found = []
    for noun in _SUBJECT.findall(text):
        compounds = [one for one in sketch(noun).split() if not one.endswith(PREDICATE)]
        terms = [term for compound in compounds for term in compound_terms(compound)]
        is_verbal = re.search(f"{re.escape(noun)}(?:[しすさ]|でき)", text)
        if noun not in general and "何" not in noun and not noun[0].isdigit() and not is_verbal:
            found += [noun] * any(shelf.frequency(Field.CAPTION, term) or len(noun) > 3 for term in terms)
    return found


def _counterpart(subject: str, earlier: str, shelf: Shelf) -> str | None:
    """The words of the earlier question that the new subject takes the place of: one of the same kind."""
    nouns = _SUBJECT.findall(subject) or [subject]
    known = _subjects(earlier, shelf) or _SUBJECT.findall(earlier)
    olds = [noun for noun in _SUBJECT.findall(earlier) if noun not in subject and "何" not in noun]
    likeness = {old: _shared_ending(old, nouns[-1]) + 0.5 * (old in known) for old in olds}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= 1 else None


def _shared_ending(first: str, second: str) -> int:
    pairs = zip(reversed(first), reversed(second), strict=False)
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), min(len(first), len(second)))


def _topic(earlier: str) -> str:
    """The earlier question without its asking: 保険料は毎月いくらですか leaves 保険料・毎月."""
    kept = []
    for phrase in phrases(earlier):
        words = INTERROGATIVE.split(phrase.words)[0]
        if words not in ("それ", "その", "これ", "この") and sketch(words):
            last = phrase.tokens[phrase.content - 1]
            inflected = last.pos in ("動詞", "形容詞") and words == phrase.words
            kept.append(words.removesuffix(last.surface) + last.lemma if inflected else words)
    return "、".join(dict.fromkeys(kept))
