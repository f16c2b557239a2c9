"""Prints the automatic numbers of a Word or HTML list. Styles go by Word's names."""

from jobun.japanese.numerals import KANJI_DIGITS, to_kanji
from jobun.statute.readers.lines import AIUEO, ALPHABET, CIRCLED, IROHA, ROMAN

_SERIES = {
    "aiueo": AIUEO,
    "aiueoFullWidth": AIUEO,
    "iroha": IROHA,
    "irohaFullWidth": IROHA,
    "lowerLetter": ALPHABET,
    "upperLetter": ALPHABET,
    "lowerRoman": ROMAN[1:],
    "upperRoman": ROMAN[1:],
    "decimalEnclosedCircle": CIRCLED,
    "decimalEnclosedCircleChinese": CIRCLED,
}


def counter(number: int, style: str) -> str:
    """ASCII digits stand in for a style that is unknown or has run out."""
    if style in _SERIES and 0 < number <= len(_SERIES[style]):
        return _SERIES[style][number - 1]
    if style in ("japaneseCounting", "japaneseLegal", "chineseCounting", "chineseCountingThousand"):
        return to_kanji(number)
    if style in ("ideographDigital", "japaneseDigitalTenThousand"):
        return "".join(KANJI_DIGITS[int(digit)] for digit in str(number))
    if style.startswith("decimalFullWidth"):
        return "".join("０１２３４５６７８９"[int(digit)] for digit in str(number))
    return {"decimalEnclosedParen": f"({number})", "decimalEnclosedFullstop": f"{number}.", "none": ""}.get(
        style, str(number)
    )
