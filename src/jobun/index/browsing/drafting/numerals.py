"""How a document writes its numbers, so that what we write for it looks like its own."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from jobun.japanese.numerals import NUMBER, to_kanji
from jobun.resolver.law_names import is_national
from jobun.statute.model import Law

_POSITION = re.compile(f"第 ?({NUMBER}) ?[条項号章]")
_ARABIC = re.compile("[0-9０-９]+")
_WIDE = str.maketrans("0123456789()", "０１２３４５６７８９（）")
_SAMPLE = 300


@dataclass(frozen=True, slots=True)
class Numerals:
    kanji: bool = True
    wide: tuple[bool, bool] = (True, True)
    """For one digit, and for several: city halls write 第９条 and 第10条."""

    def number(self, number: int, like: str = "") -> str:
        """`like` is the number that it replaces, whose style goes before the document's."""
        if not like.isdecimal() if like else self.kanji:
            return to_kanji(number)
        if like and (self.kanji or (len(like) > 1) == (number > 9)):
            return str(number) if like.isascii() else widened(str(number))
        return self.digits(number)

    def digits(self, number: int) -> str:
        """As a paragraph is numbered, which is never in kanji."""
        return widened(str(number)) if self.wide[number > 9] else str(number)

    def spelled(self, key: str) -> str:
        """第12条第4項第1号イ(1) is 第十二条第四項第一号イ（１）."""
        steps = re.sub(r"(?<![(0-9])[0-9]+", lambda found: self.number(int(found[0])), key)
        return re.sub(r"\(.+?\)", lambda found: widened(found[0]) if self.kanji else found[0], steps)


def numerals_of(law: Law) -> Numerals:
    """Told from its articles' numbers and its references; where neither is at hand, from its other numbers."""
    texts = [*law.printed_numbers, *(provision.caption + provision.text for provision in law.provisions)]
    numbers = list(islice((found[1] for text in texts for found in _POSITION.finditer(text)), _SAMPLE))
    if not numbers and not is_national(law.info):
        numbers = list(islice((found[0] for text in texts for found in _ARABIC.finditer(text)), _SAMPLE))
    arabic = [number for number in numbers if number.isdecimal()]
    if not arabic or 2 * len(arabic) < len(numbers):
        return Numerals()
    seen = Counter((len(number) > 1, not number.isascii()) for number in arabic)
    return Numerals(False, (seen[False, True] > seen[False, False], seen[True, True] > seen[True, False]))


def widened(text: str) -> str:
    return text.translate(_WIDE)
