"""Mention detection: which words after a position belong to it. Only those few words are tagged."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from jobun.japanese.phrases import phrases
from jobun.japanese.span import Span
from jobun.japanese.words import Token, stem
from jobun.resolver.referents.clusters import Clusters, cluster_features

Notation = Literal["IOB", "IOE", "FIL"]
NOTATIONS: tuple[Notation, ...] = ("IOB", "IOE", "FIL")
NOTATION: Notation = "FIL"
MENTION_FEATURES = ("word", "pos", "chunk", "cluster", "target")

_REACH = 36  # characters after the position, parentheses apart
_LONGEST_SCAN = 600
_CONNECTIVE = re.compile("の規定による|に規定する|に掲げる|に定める|に係る|の規定|の|")
_UNIT = re.compile("各号|[条項号]|本文|ただし書|[前後]段")


class Word(NamedTuple):
    token: Token
    opens_phrase: bool


@dataclass(frozen=True, slots=True)
class Mention:
    """A mention split into its position, and the content that says what is meant there."""

    span: Span
    unit: str
    """What the position ends with: 条, 項, 号, 各号, ただし書…"""
    connective: str
    """の規定による, に規定する, に掲げる…"""
    words: tuple[Token, ...]
    """What follows the connective, without parentheses."""
    noun: str
    """Those words as text: 解散の命令."""
    head: str
    """Their last phrase: 命令."""
    following: str
    """The word after the mention."""


def words_of(text: str, within: Span) -> list[Word]:
    return [Word(token, not index) for phrase in phrases(text, within) for index, token in enumerate(phrase.tokens)]


def window(text: str, position: Span) -> list[Word]:
    """The position as one word, then the words up to the end of its clause."""
    end, depth, seen = position.end, 0, 0
    for index, char in enumerate(text[position.end : position.end + _LONGEST_SCAN], position.end + 1):
        depth += (char in "（(") - (char in "）)")
        if depth < 0 or char == "\n" or (not depth and char in "、，。「」\u3000") or seen == _REACH:
            break
        if not depth and char not in "）)":
            end, seen = index, seen + 1
    units = _UNIT.findall(text[max(position.start, position.end - 12) : position.end])
    unit = units[-1] if units else "他"
    whole = Token(position.start, position.end, unit, unit, "位置", "*", "*", ())
    return [Word(whole, True), *(words_of(text, Span(position.end, end)) if end > position.end else ())]


def word_features(
    words: Sequence[Word], target: str, clusters: Clusters, groups: Collection[str] = MENTION_FEATURES
) -> list[list[str]]:
    """For each word, the n-grams (n ≤ 3) around it of each layer, and whether the target has it too."""
    layers = {
        "word": [word.token.surface for word in words],
        "pos": [word.token.pos + word.token.detail for word in words],
        "chunk": ["B" if word.opens_phrase else "I" for word in words],
    }
    if "target" in groups:
        layers["target"] = _echoes(words, target)
    features: list[list[str]] = [[] for _ in words]
    for name, values in layers.items():
        if name in groups:
            n, padded = name[0], ["^", "^", *values, "$", "$"]
            for own, (a, b, c, d, e) in zip(features, zip(*(padded[i:] for i in range(5)), strict=False), strict=True):
                own += (f"{n}0={c}", f"{n}-1={b}", f"{n}1={d}", f"{n}2={e}", f"{n}-10={b}|{c}", f"{n}01={c}|{d}")
                own += (f"{n}12={d}|{e}", f"{n}-20={a}|{b}|{c}", f"{n}02={c}|{d}|{e}")
    if "cluster" in groups:
        for index, word in enumerate(words):
            own = cluster_features(word.token.surface, clusters)
            features[index] += own
            if index > 1:
                features[index - 2] += ["2" + feature for feature in own]
    return features


def _echoes(words: Sequence[Word], target: str) -> list[str]:
    """How each word comes back in the target: with the word before it, alone, as a verb, or not at all."""
    stems, echoes, before = stem(target), [], "\0"
    for token, _ in words:
        if token.pos in ("助詞", "助動詞", "位置"):
            echoes.append(token.surface + "+" * (before + token.surface in target))
        elif token.surface in target:
            echoes.append("pair" if before + token.surface in target else "word")
        else:
            echoes.append("stem" if stem(token.lemma) in stems else "new")
        before = before + token.surface if token.pos == "助詞" else token.surface
    return echoes


def labels(inside: int, total: int, notation: Notation) -> list[str]:
    """The labels of `total` words, of which the first `inside` are one chunk."""
    tags = ["I"] * inside + ["O"] * (total - inside)
    if notation != "IOB":
        tags[inside - 1] = "E"
    if notation != "IOE":
        tags[0] = "B" if notation == "IOB" else "F"
    return tags


def chunk_length(tags: Sequence[str]) -> int:
    """How many words the chunk that opens the sequence has, in any notation."""
    for index, tag in enumerate(tags):
        if tag == "E":
            return index + 1
        if index and tag != "I":
            return index
    return len(tags)


def split(words: Sequence[Word], length: int) -> Mention:
    """The mention made of the first `length` words of a window."""
    position, content = words[0].token, list(words[1:length])
    found = _CONNECTIVE.match("".join(word.token.surface for word in content))
    connective = found[0] if found else ""
    unread = len(connective)
    while content and unread > 0:
        unread -= len(content.pop(0).token.surface)
    last_phrase = max((index for index, word in enumerate(content) if word.opens_phrase), default=0)
    surfaces = [word.token.surface for word in content]
    return Mention(
        Span(position.start, words[length - 1].token.end),
        position.surface,
        connective,
        tuple(word.token for word in content),
        "".join(surfaces),
        "".join(surfaces[last_phrase:]),
        words[length].token.surface if length < len(words) else "",
    )
