"""The phrase of the target that answers to the mention's head. Japanese is head-final, so a referent ends there."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from jobun.japanese.phrases import Phrase
from jobun.japanese.words import stem
from jobun.resolver.referents.clusters import Clusters
from jobun.resolver.referents.mentions import Mention
from jobun.resolver.referents.stretches import Stretch

_SIZES = (0, 1, 2, 3, 5, 8, 12, 20, 35, 60, 100)
_CONDITIONS = ("場合", "とき", "時")
_UNFINISHED = tuple("かがさたなばまらわ")
_CITED = re.compile("(?:[条項号]の|規定による|規定する)$")
_INFLECTED = ("動詞", "形容詞", "助動詞")
_TOPICS = ("は", "とは", "であって", "で", "として")
_SURE_MATCHES = ("defined", "same", "word", "derived")


class Head(NamedTuple):
    stretch: Stretch
    index_: int
    """Among the stretch's phrases."""
    match: str
    """How it resembles the mention's head: defined, same, word, derived, part, inside, synonym or none."""

    @property
    def phrase(self) -> Phrase:
        return self.stretch.phrases[self.index_]

    @property
    def end(self) -> int:
        """Where a referent with this head ends in the stretch: after a noun, or a verb without its modal."""
        tokens, content = self.phrase.tokens, self.phrase.content
        if self.phrase.ending.startswith("まで"):
            return tokens[content].end
        is_named = self.match != "none" and self.phrase.ending.startswith("であ")
        if not self.phrase.is_predicate or is_named or self.phrase.ending.startswith("であって"):
            return tokens[content - 1].end
        verb = list(takewhile(lambda token: token.pos in _INFLECTED or token.surface == "て", tokens[content:]))
        words = [*tokens[:content], *verb]
        modal = next((index for index, token in enumerate(words) if index and token.surface == "なけれ"), None)
        if modal is None:
            return words[-1].end
        before = words[modal - 1]
        if before.surface == "し" and modal > 1:  # 通知しなければならない
            return words[modal - 2].end
        if before.surface.endswith(_UNFINISHED):  # 行わ cannot stand alone, as 届け出 can
            return next(token for token in reversed(tokens) if token.pos != "補助記号").end
        return before.end


def size(count: int) -> int:
    """A count on a coarse scale."""
    return bisect_left(_SIZES, count)


def kind(phrase: Phrase) -> str:
    if phrase.tokens[phrase.content - 1].surface in _CONDITIONS:
        return "condition"
    return "verb" if phrase.is_predicate else "noun"


def heads(mention: Mention, within: Sequence[Stretch]) -> list[Head]:
    """Every phrase of the stretches, with how it resembles the mention's head."""
    last = mention.words[-1]
    head_stem, last_stem, groups = stem(mention.head), stem(last.lemma), set(last.synonym_groups)
    names = (f"「{mention.noun}」", f"「{mention.head}」")

    def match(stretch: Stretch, phrase: Phrase) -> str:
        words, token = phrase.words, phrase.tokens[phrase.content - 1]
        text = phrase.span.of(stretch.text)
        if "という" in text and (names[0] in text or names[1] in text):
            return "defined"
        if words.endswith(last.surface):
            return "same" if words.endswith(mention.head) else "word"
        own = stem(token.lemma)
        if own == last_stem or stem(words) == head_stem:  # 届け出る for 届出
            return "derived"
        if own in head_stem and (len(own) > 1 or token.pos == "動詞"):  # 命ずる for 命令, 徴収する for 徴収金
            return "part"
        if last.surface in words:
            return "inside"
        return "synonym" if groups.intersection(token.synonym_groups) else "none"

    return [Head(each, index, match(each, phrase)) for each in within for index, phrase in enumerate(each.phrases)]


def head_features(mention: Mention, found: Sequence[Head], clusters: Clusters) -> list[list[str]]:
    link, last = mention.connective, mention.words[-1].surface
    family = clusters.get(last, "")[:8]
    modifiers = {stem(word.lemma) for word in mention.words[:-1] if word.pos in ("名詞", "動詞")}
    totals, seen = Counter(head.match in _SURE_MATCHES for head in found), Counter[bool]()
    best = min(totals[True], 2)
    features = []
    earlier = ""
    for head in found:
        parsed, index, match, place = head.stretch.phrases, head.index_, head.match, head.stretch.place
        phrase = parsed[index]
        word, own_kind = phrase.tokens[phrase.content - 1].lemma, kind(phrase)
        ending = phrase.ending + "、" * phrase.has_comma
        after = parsed[index + 1].words if index + 1 < len(parsed) else "$"
        left = min(len(parsed) - index - 1, 4)
        own = [
            f"match={match}|{best}",
            f"word={word}",
            f"ending={ending}",
            f"after={after}",
            f"last+word={last}|{word}",
            f"last+ending={last}|{ending}",
            f"last+left={last}|{left}",
            f"link+kind={link}|{own_kind}|{match}",
            f"link+place={link}|{place}|{not left}",
            f"left={left}|{own_kind}|{best}",
        ]
        earlier = earlier if index else ""
        if earlier:  # 「X」とは、…をいう; Xは、…とする; Xであって…もの
            own += [f"earlier={earlier}|{after if left == 1 else left}", f"earlier+word={earlier}|{word == '物'}"]
        if match in _SURE_MATCHES and phrase.ending.startswith(_TOPICS):
            earlier = phrase.ending
        elif match in _SURE_MATCHES and _is_means(parsed[index : index + 2]):  # 認可を受けて、…する
            earlier = "means"
            own.append("means")
        if family:
            own.append(f"family={family}|{own_kind}|{not left}")
        if match != "none" or own_kind == "condition":
            sure = match in _SURE_MATCHES
            seen[sure] += 1
            turn = f"{sure}|{min(seen[sure], 3)}|{seen[sure] == totals[sure]}"
            own += [f"turn={turn}", f"kind+turn={own_kind}|{turn}", f"match+place={sure}|{place}"]
            own += [f"link+ending={link}|{ending}", f"kind+ending={own_kind}|{ending}", f"match+after={after}"]
            own += _context_features(mention, head, modifiers)
        features.append(own)
    return features


def _is_means(run: Sequence[Phrase]) -> bool:
    return any(phrase.is_predicate and phrase.has_comma and phrase.ending == "て" for phrase in run)


def _context_features(mention: Mention, head: Head, modifiers: set[str]) -> list[str]:
    """Whether the words before a likely head are those before the mention's."""
    parsed, index = head.stretch.phrases, head.index_
    before = head.stretch.text[: head.phrase.tokens[head.phrase.content - 1].end]
    previous = parsed[index - 1].tokens[-1].surface if index else "^"
    near = stem("".join(phrase.words for phrase in parsed[max(0, index - 4) : index + 1]))
    features = [f"previous={previous}", f"exact={head.phrase.words == mention.head}"]
    if _CITED.search(head.stretch.text, max(0, head.phrase.span.start - 5), head.phrase.span.start):
        features.append("cites another")
    if modifiers:
        features.append(f"modifiers={round(2 * sum(each in near for each in modifiers) / len(modifiers))}")
        features.append(f"whole noun={before.endswith(mention.noun)}")
    if kind(head.phrase) == "condition":
        later = sum(kind(phrase) == "condition" for phrase in parsed[index + 1 :])
        features.append(f"later conditions={min(later, 2)}|{head.stretch.place}")
    return features
