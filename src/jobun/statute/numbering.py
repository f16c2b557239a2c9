"""Law numbers, era dates and printed labels, in the one spelling that keys use."""

import re
import unicodedata
from datetime import date

from jobun.japanese.numerals import NUMBER, to_int, with_ascii_digits
from jobun.japanese.periods import ERAS

APPENDIX_KINDS = "別表|別記様式|別紙様式|別紙書式|様式|別記|別図|別紙|付録|附録|付表|附表|書式"
"""A pattern for the word that heads an appendix."""

_DATED = re.compile(f"({'|'.join(ERAS)})(元|{NUMBER})年(?:({NUMBER})月({NUMBER})日)?")
_SERIAL = re.compile(f"第({NUMBER})号")
_APPENDIX = re.compile(f"({APPENDIX_KINDS})(?:第?({NUMBER})(号?)((?:の{NUMBER})*))?")
# In 別表第一　一般職給料表, the second 一 is no part of the number.
_TITLE_AFTER_NUMBER = re.compile(rf"^([^\s（(]{{2,8}}?{NUMBER})\s+(?={NUMBER})")


def law_number(printed: str) -> str:
    """平成一六年六月一一日法律第一〇四号 is 平成16年法律第104号."""
    text = re.sub(r"\s", "", printed)
    text = _DATED.sub(lambda found: f"{found[1]}{'元' if _year(found[2]) == 1 else _year(found[2])}年", text, count=1)
    return _SERIAL.sub(lambda found: with_ascii_digits(found[0]), text)


def era_date(text: str) -> date | None:
    """The first whole era date in the text."""
    found = _DATED.search(text)
    try:
        return (
            date(ERAS[found[1]] + _year(found[2]), to_int(found[3]), to_int(found[4])) if found and found[3] else None
        )
    except (ValueError, OverflowError):
        return None


def numbered(numbers: list[str], unit: str) -> str:
    """["92", "4"] and 条 make 第92条の4."""
    return f"第{numbers[0]}{unit}" + "".join(f"の{branch}" for branch in numbers[1:])


def subitem_label(printed: str) -> str:
    """イ stays イ; （１） is (1)."""
    return unicodedata.normalize("NFKC", printed).strip()


def appendix_key(title: str) -> str:
    """別表第一（第三条関係） is 別表第1."""
    plain = re.sub(r"\s", "", unicodedata.normalize("NFKC", _TITLE_AFTER_NUMBER.sub(r"\1(", title)))
    found = _APPENDIX.match(plain.removeprefix("附則").lstrip("([〔【"))
    if not found:
        return with_ascii_digits(re.split(r"[(〔]", plain)[0])[:40]
    return found[1] + (with_ascii_digits(f"第{found[2]}{found[3]}{found[4]}") if found[2] else "")


def _year(numeral: str) -> int:
    return 1 if numeral == "元" else to_int(numeral[:8])
