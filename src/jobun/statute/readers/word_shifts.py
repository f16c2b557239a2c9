"""Tells an exponent or an index in Word, which is either named as one or only set small and off the line."""

import re
from itertools import islice

from jobun.statute.readers.markup import Element
from jobun.statute.readers.word_values import inherited, integer, value_of

_USUAL_SIZE = 21
"""In half points, as positions are."""
_LOOKED_BACK = 20


def shift_of(formats: list[Element], words: str) -> str:
    """superscript, subscript or nothing. `formats` are the run and its styles."""
    if named := inherited(formats, "rPr/vertAlign"):
        return named
    position = inherited(formats, "rPr/position")
    distance = integer(position.lstrip("-"))
    if distance < 2:
        return ""
    before = islice(formats[0].itersiblings("{*}r", preceding=True), _LOOKED_BACK)
    base = next((run for run in before if value_of(run, "rPr/position") != position), None)
    if base is None:  # the whole line is moved
        return ""
    is_small = integer(inherited(formats, "rPr/sz"), 999) < integer(value_of(base, "rPr/sz"), _USUAL_SIZE)
    if not (is_small or (distance >= 6 and re.fullmatch(r"[-−+\d]{1,3}", words))):
        return ""
    return "subscript" if position.startswith("-") else "superscript"
