"""Numbers as statutes write them (百三十七, 一〇四, 十四・六) and as people type them (137, １３７)."""

import re
from functools import lru_cache

KANJI_DIGITS = "〇一二三四五六七八九"
NUMBER = "[〇一二三四五六七八九十百千0-9０-９]+"
"""A pattern for the number of an article, paragraph, item or law."""

_DIGITS = {
    char: value for digits in (KANJI_DIGITS, "0123456789", "０１２３４５６７８９") for value, char in enumerate(digits)
}
_DIGITS |= {"零": 0, "壱": 1, "弐": 2, "参": 3}
_SMALL_UNITS = {"十": 10, "拾": 10, "百": 100, "千": 1000}
_LARGE_UNITS = {"万": 10**4, "億": 10**8, "兆": 10**12}
_NUMBER = re.compile(NUMBER)
_LONGEST = 40


@lru_cache(maxsize=8192)
def to_int(numeral: str) -> int:
    """The value of 百三十七, 一三七, 137 or 78万900. Raises ValueError for anything else."""
    if not 0 < len(numeral) <= _LONGEST:
        raise ValueError(f"not a number: {numeral[:_LONGEST]!r}")
    total = group = 0
    digits: int | None = None
    for char in numeral:
        if char in _DIGITS:
            digits = (digits or 0) * 10 + _DIGITS[char]
        elif char in _SMALL_UNITS:
            group += (1 if digits is None else digits) * _SMALL_UNITS[char]
            digits = None
        elif char in _LARGE_UNITS:
            total += (group + (digits or 0) or 1) * _LARGE_UNITS[char]
            group, digits = 0, None
        else:
            raise ValueError(f"not a number: {numeral!r}")
    return total + group + (digits or 0)


def to_kanji(number: int) -> str:
    """A number as a statute writes it: 137 is 百三十七."""
    if number == 0:
        return "〇"
    for unit, size in reversed(_LARGE_UNITS.items()):
        if number >= size:
            return to_kanji(number // size) + unit + (to_kanji(number % size) if number % size else "")
    text = ""
    for unit, size in (("千", 1000), ("百", 100), ("十", 10), ("", 1)):
        digit, number = divmod(number, size)
        if digit:
            text += ("" if digit == 1 and unit else KANJI_DIGITS[digit]) + unit
    return text


def with_ascii_digits(text: str) -> str:
    """Every run of numerals in a label as ASCII digits: 第九十二条の四 is 第92条の4. Not for prose (一時金)."""
    return _NUMBER.sub(lambda found: str(to_int(found[0])) if len(found[0]) <= _LONGEST else found[0], text)
