"""One spelling for comparing answers and citations with labels."""

import re
import unicodedata

_CITATION = re.compile(r"(.*?)((?:附則)?第\d+条(?:の\d+)*)(第\d+項)?.*")
_AMENDING_LAW = re.compile(r"..(?:\d+|元)年.*号")


def fold(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split()).replace("っ", "つ")


def paragraph_of(citation: str, law: str) -> str:
    """With its law in front, its item dropped, and 第1項 where it names no paragraph."""
    if found := _CITATION.fullmatch(citation):
        name = found[1] if found[1] and not _AMENDING_LAW.match(found[1]) else law + found[1]
        return f"{name}{found[2]}{found[3] or '第1項'}"
    return law + citation if re.match(r"第\d|附則|別表|..\d+年", citation) else citation
