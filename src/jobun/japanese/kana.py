"""Questions typed in kana or romaji, and the sounds of any text."""

import re
from collections.abc import Mapping

from jobun.japanese.words import tokenizer

_KANA = re.compile("[ぁ-んァ-ヶー]")
_KANJI = re.compile("[一-龥々]")
_LATIN = re.compile("[A-Za-z]")
_NOT_SOUNDED = re.compile(r"[^\w]")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_ROMAJI = re.compile(
    r"(?:(?:[kgnhbpmrszjtd]y|[sc]h|ts|[kgsztdnhbpmrywfj])?[aiueo]|n|m(?=[bp])|([kstpcgdz])(?=\1|ch)|['-]){1,200}+"
)
_PARTICLES = {"wa": "ha", "o": "wo", "e": "he"}
_LONG_VOWELS = str.maketrans({"ā": "aa", "ī": "ii", "ū": "uu", "ē": "ei", "ō": "ou", "ô": "ou", "û": "uu"})
_LONGEST_WORD = 16
_UNKNOWN_COST = 13.0
"""Of one kana that starts no known word: about that of the rarest word."""


def sounded_words(text: str) -> list[tuple[str, str]]:
    """Each word as it is written, and in hiragana."""
    found = []
    for word in tokenizer().tokenize(text[:1000]):
        surface = word.surface()
        sound = word.reading_form() if _KANJI.search(surface) else surface
        found.append((surface, _NOT_SOUNDED.sub("", sound.lower().translate(_TO_HIRAGANA))))
    return found


def is_english(text: str) -> bool:
    """Latin letters for the most part, and not romaji."""
    return _is_latin(text) and _from_romaji(text) is None


def as_kana(text: str) -> str | None:
    """The text in hiragana, if it was typed in kana or romaji alone."""
    if _is_latin(text):
        return _from_romaji(text)
    if _KANJI.search(text) or len(_KANA.findall(text)) < 4:
        return None
    # Beside hiragana, katakana is meant.
    return text if re.search("[ぁ-ん]", text) else text.translate(_TO_HIRAGANA)


def with_kanji(kana: str, words: Mapping[str, tuple[str, float]]) -> str:
    """The likeliest spelling, given each sound's commonest word and its cost: the log of its rarity."""
    best = [(0.0, "")]
    for end in range(1, len(kana) + 1):
        ways = [(best[-1][0] + _UNKNOWN_COST, best[-1][1] + kana[end - 1])]
        for start in range(max(0, end - _LONGEST_WORD), end):
            if known := words.get(kana[start:end].translate(_TO_HIRAGANA)):
                ways.append((best[start][0] + known[1], best[start][1] + known[0]))
        best.append(min(ways))
    return best[-1][1]


def _is_latin(text: str) -> bool:
    letters = len(_LATIN.findall(text))
    return letters > 5 and letters > 3 * (len(_KANA.findall(text)) + len(_KANJI.findall(text)))


def _from_romaji(text: str) -> str | None:
    import jaconv

    typed = re.findall("[a-z'-]+|[^a-z ]", text.lower().translate(_LONG_VOWELS))
    words = [str(jaconv.alphabet2kana(re.sub("m(?=[bp])", "n", _PARTICLES.get(word, word)))) for word in typed]
    latin = [word for word in typed if _LATIN.match(word)]
    is_romaji = sum(bool(_ROMAJI.fullmatch(word)) for word in latin) >= 0.85 * len(latin)
    return " ".join(words) if is_romaji else None
