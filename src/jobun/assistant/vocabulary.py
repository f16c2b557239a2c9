"""From a citizen's words to the statute's: the everyday word list, and Sudachi's synonym groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from jobun.japanese.span import Span
from jobun.japanese.spelling import tidied
from jobun.japanese.terms import compound_terms, sketch
from jobun.japanese.wordlists import rows
from jobun.japanese.words import Token, stem, tokenize

EVERYDAY_STRENGTH = 0.8
SYNONYM_STRENGTH = 0.6
_LONGEST_ENTRY = 6
_POLITE = frozenset({"ます", "です", "て", "た", "てる", "居る", "れる", "られる", "が", "を", "は", "に", "の", "も"})


class Paraphrase(NamedTuple):
    """Some words of a question, and statute terms that may stand for them."""

    span: Span
    terms: tuple[str, ...]
    strength: float


def paraphrases(tokens: Sequence[Token]) -> list[Paraphrase]:
    return [*_everyday(tokens), *synonyms(tokens)]


def synonyms(tokens: Sequence[Token]) -> Iterator[Paraphrase]:
    for token in tokens:
        if words := " ".join(_groups().get(group, "") for group in token.synonym_groups).strip():
            yield Paraphrase(Span(token.start, token.end), _statute_terms(words), SYNONYM_STRENGTH)


def _everyday(tokens: Sequence[Token]) -> Iterator[Paraphrase]:
    """Entries match whatever the inflection or particle, and inside a longer compound too."""
    entries = _entries()
    kept = [token for token in tokens if token.lemma not in _POLITE]
    stems = [_stem(token) for token in kept]
    for first, token in enumerate(kept):
        for last in range(first, min(first + _LONGEST_ENTRY, len(kept))):
            if words := entries.get("".join(stems[first : last + 1])):
                yield Paraphrase(Span(token.start, kept[last].end), _statute_terms(words), EVERYDAY_STRENGTH)
        if token.pos == "名詞" and stems[first] not in entries:
            for part in (stems[first][:2], stems[first][-2:], stems[first][:3], stems[first][-3:]):
                if len(stems[first]) > len(part) and not part.isascii() and (words := entries.get(part)):
                    yield Paraphrase(Span(token.start, token.end), _statute_terms(words), SYNONYM_STRENGTH)


def _stem(token: Token) -> str:
    return "ない" if token.lemma in ("ず", "無い") else stem(token.lemma)


@cache
def _entries() -> dict[str, str]:
    entries: dict[str, list[str]] = defaultdict(list)
    for everyday, statute in rows("everyday-words.tsv"):
        key = "".join(_stem(token) for token in tokenize(tidied(everyday)) if token.lemma not in _POLITE)
        entries[key].append(statute)
    return {key: " ".join(words) for key, words in entries.items() if key}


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
