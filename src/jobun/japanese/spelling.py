"""Old and everyday spellings made modern, for analysis only."""

import re
import unicodedata

# Laws from before 1989 write the small kana large: よつて, なかつた, もつぱら.
_LARGE_TSU = re.compile("(?<=[ぁ-ん一-龥])(?<![一二三四五六七八九]|[のを])つ(?=[たてぱ])")
_HIRAGANA = re.compile("[ぁ-ん]")
_KATAKANA_PARTICLES = re.compile("[一-龥][ハノニヲ][一-龥]")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ン") + 1)}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")


def modernised(text: str) -> str:
    """The text in today's kana, character for character, so that offsets carry over."""
    if _KATAKANA_PARTICLES.search(text) and not _HIRAGANA.search(text):
        text = text.translate(_TO_HIRAGANA)
    return _LARGE_TSU.sub("っ", text) if "つ" in text else text


def tidied(typed: str) -> str:
    """What a person typed, with one width of each character, no invisible ones, and single spaces."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", typed))
    return " ".join(text.split())
