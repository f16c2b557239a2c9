"""Where a referent may start, given its head, and what speaks for each start."""

from collections.abc import Sequence
from typing import NamedTuple

from jobun.japanese.phrases import Phrase
from jobun.japanese.span import Span
from jobun.japanese.words import stem
from jobun.resolver.referents.heads import Head, kind, size
from jobun.resolver.referents.mentions import Mention

_COORDINATORS = ("又は", "及び", "若しくは", "並びに")
_ADVERBIAL = (*"後間上際時日年度", "場合", "とき", "ため", "ほか", "うち", "都度", "あらかじめ")
_DEPENDENT = ("者", "もの", "こと", "旨", "とき", "場合", "ため", "ところ", "うち", "ほか", "規定", "事項", "額", "日")


class Candidate(NamedTuple):
    head: Head
    first: int
    """The index of its first phrase."""
    origin: str
    """full (subtree), left (subtree), ancestor (a subtree above the head, cut at it), comma, or phrase."""

    @property
    def span(self) -> Span:
        """In the text of its provision."""
        stretch = self.head.stretch
        end = self.head.end
        end += stretch.text.startswith("」", end)
        return Span(stretch.phrases[self.first].span.start, end).shifted(stretch.offset)


def leftmost(parsed: Sequence[Phrase]) -> list[int]:
    """For each phrase, the first phrase of its subtree."""
    firsts = list(range(len(parsed)))
    for index, phrase in enumerate(parsed):
        if phrase.head > index:
            firsts[phrase.head] = min(firsts[phrase.head], firsts[index])
    return firsts


def candidates(head: Head) -> list[Candidate]:
    """One for each phrase from the head leftwards that can open a span."""
    parsed, last = head.stretch.phrases, head.index_
    firsts = leftmost(parsed)
    origins = {index + 1: "comma" for index in range(last) if parsed[index].has_comma} | {0: "comma"}
    for index in range(last):
        if parsed[index].head >= last:
            origins[firsts[index]] = "left" if parsed[index].head == last else "ancestor"
    origins[firsts[last]] = "full"
    firsts = [first for first in range(last, -1, -1) if not (first and _needs(parsed[first], parsed[first - 1]))]
    return [Candidate(head, first, origins.get(first, "phrase")) for first in firsts]


def _needs(phrase: Phrase, before: Phrase) -> bool:
    """Whether a span that opened with this phrase would read as cut off: 者のうちから, 又は|一部を, ことが|できる."""
    if "かつ" in (phrase.words, before.words):
        return True
    if before.has_comma:
        is_noun = not before.ending and before.tokens[before.content - 1].pos == "名詞"
        return is_noun and not before.words.endswith(_ADVERBIAL)  # 配偶者、|子、父母
    if phrase.tokens[0].surface == "その":
        return phrase.words == "その他"
    joined = before.ending.endswith(_COORDINATORS) or before.words in ("当該", "その", "この")
    return joined or phrase.tokens[0].surface in _DEPENDENT or phrase.tokens[0].detail == "非自立可能"


def start_features(mention: Mention, found: Sequence[Candidate]) -> list[list[str]]:
    """For the candidates of one head, in their order, so that each adds to the one before."""
    head = found[0].head
    parsed, place = head.stretch.phrases, head.stretch.place
    sort = f"{kind(head.phrase)}{head.match == 'none'}"
    link, last = mention.connective, mention.words[-1].surface
    wanted = {stem(word.lemma) for word in mention.words[:-1] if word.pos in ("名詞", "動詞")}
    end = head.end
    crossed: dict[str, None] = {}
    features = []
    done = head.index_ + 1
    for candidate in found:
        first = candidate.first
        phrase = parsed[first]
        before = _joint(parsed[first - 1]) if first else "^"
        opener, count = phrase.tokens[0].lemma, size(head.index_ - first)
        own_joint = _joint(phrase) if first < head.index_ else "head"
        for index in range(first, done):
            added = parsed[index]
            wanted = {each for each in wanted if each not in stem(added.words)}
            if index < head.index_ and (added.has_comma or added.ending in ("を", "に", "が", "は")):
                crossed[f"crossed={kind(head.phrase)}|{_joint(added)}"] = None
            if index < head.index_ and added.span.length > 40:
                crossed["crossed a long parenthesis"] = None
        done = first
        own = [
            f"before={before}",
            f"sort+before={sort}|{before}",
            f"last+before={last}|{before}",
            f"link+before={link}|{before}",
            f"joints={before}|{own_joint}",
            f"sort+joint={sort}|{own_joint}",
            f"opener={opener}",
            f"word before={parsed[first - 1].tokens[parsed[first - 1].content - 1].lemma}|{before}" if first else "^",
            f"phrases={sort}|{count}",
            f"length={link}|{size(end - phrase.span.start)}",
            f"origin={sort}|{candidate.origin}",
            f"origin+before={candidate.origin}|{before}",
            f"missing={bool(wanted)}",
            f"place={place}|{head.index_ == len(parsed) - 1}|{not first}",
        ]
        features.append([*own, *crossed])
    return features


def _joint(phrase: Phrase) -> str:
    """How a phrase joins what follows it: its particles, or its verb's form, and any comma."""
    comma = "、" * phrase.has_comma
    last = phrase.tokens[-2] if comma and len(phrase.tokens) > 1 else phrase.tokens[-1]
    if phrase.is_predicate and last.form != "*":
        return last.form[:2] + comma
    return "条件" * (kind(phrase) == "condition") + (phrase.ending or last.pos) + comma
