"""From a citizen's words to the statute's: the everyday word list, and Sudachi's synonym groups."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from jobun.japanese.data_files import rows
from jobun.japanese.span import Span
from jobun.japanese.spelling import tidied
from jobun.japanese.terms import compound_terms, sketch
from jobun.japanese.words import Token, stem, tokenize

EVERYDAY_STRENGTH = 0.8
SYNONYM_STRENGTH = 0.45
_LONGEST_ENTRY = 6
_POLITE = frozenset({"ます", "です", "て", "た", "てる", "居る", "れる", "られる", "が", "を", "は", "に", "の", "も"})


class Paraphrase(NamedTuple):
    """Some words of a question, and statute terms that may stand for them."""

    span: Span
    terms: tuple[str, ...]
    strength: float


def paraphrases(tokens: Sequence[Token]) -> list[Paraphrase]:
    return [*everyday(tokens), *synonyms(tokens)]


def synonyms(tokens: Sequence[Token]) -> Iterator[Paraphrase]:
    for token in tokens:
        if words := " ".join(_groups().get(group, "") for group in token.synonym_groups).strip():
            yield Paraphrase(Span(token.start, token.end), _statute_terms(words), SYNONYM_STRENGTH)


def everyday(tokens: Sequence[Token]) -> Iterator[Paraphrase]:
    """Entries match whatever the inflection or particle, and at either end of a longer compound too."""
    entries = _entries()
    kept = [token for token in tokens if token.lemma not in _POLITE]
    keys = [_key(token) for token in kept]
    for first, token in enumerate(kept):
        for last in range(first, min(first + _LONGEST_ENTRY, len(kept))):
            if words := entries.get("".join(keys[first : last + 1])):
                yield Paraphrase(Span(token.start, kept[last].end), _statute_terms(words), EVERYDAY_STRENGTH)
        if token.pos == "名詞" and keys[first] not in entries:
            for size in range(2, min(4, len(token.surface))):
                for span in (Span(token.start, token.start + size), Span(token.end - size, token.end)):
                    part = span.shifted(-token.start).of(token.surface)
                    if not part.isascii() and (words := entries.get(part)):
                        yield Paraphrase(span, _statute_terms(words), SYNONYM_STRENGTH)


def _key(token: Token) -> str:
    """A stem of one kanji is too little: 出る is not 出す, nor 別 別れる."""
    short = stem(token.lemma)
    return "ない" if token.lemma in ("ず", "無い") else short if len(short) > 1 else token.lemma


@cache
def _entries() -> dict[str, str]:
    entries: dict[str, list[str]] = defaultdict(list)
    for everyday, statute in rows("everyday-words.tsv"):
        key = "".join(_key(token) for token in tokenize(tidied(everyday)) if token.lemma not in _POLITE)
        # A word that Sudachi misreads may leave no more than a kana or two, which would match anywhere.
        if not re.fullmatch("[ぁ-ん]{0,2}", key):
            entries[key].append(statute)
    return {key: " ".join(words) for key, words in entries.items()}


@cache
def _groups() -> dict[int, str]:
    return {int(group): words for group, words in rows("synonyms.tsv")}


@lru_cache(maxsize=4096)
def _statute_terms(words: str) -> tuple[str, ...]:
    """A compound is met by its pairs of units: its single units (年金 of 付加年金) would match far too much."""
    found: list[str] = []
    for compound in sketch(words).split():
        found += compound_terms(compound)[-max(1, compound.count("+")) :]
    return tuple(dict.fromkeys(found))
