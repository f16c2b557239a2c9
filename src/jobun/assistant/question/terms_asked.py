"""Questions that ask only what a term means: 徐行とは, 会社法の大会社の定義."""

import re
from functools import lru_cache
from typing import NamedTuple

from jobun.japanese.terms import sketch

_ASKS_MEANING = re.compile(
    "(?P<before>.{0,40}?)[「『]?(?P<term>(?:[一-龥々ァ-ヶー0-9A-Za-z・]|(?<=[一-龥])[りけみいしえ](?=[一-龥]))+[りけみし]?)[」』]?"
    "(?:とは(?:、?(?:法律上|法的に)?(?:何|なに|なん|誰|だれ|どういう|どんな|どのような).{0,12})?|って(?:いうのは)?(?:何|なに|なん|誰|だれ|どういう意味)(?:の[こ事]と?)?(?:ですか|でしょうか|なの)?"
    "|の(?:法律上の|法的な)?(?:定義|意味)(?:[はをがっ].{0,14})?)[?。]*"
)
_AFTER_LAW = re.compile("(?:で[いぃ言]う|における|上の|の|で|、| )+$")


class TermAsked(NamedTuple):
    term: str
    context: str
    """What stands before it, such as a law's name."""


@lru_cache(256)
def term_asked(question: str) -> TermAsked | None:
    found = _ASKS_MEANING.fullmatch(question) if len(question) < 100 else None
    return TermAsked(found["term"], _AFTER_LAW.sub("", found["before"])) if found else None


def is_term_asked(term: str, question: str) -> bool:
    """However its numbers and okurigana are written."""
    asked = term_asked(question)
    return asked is not None and term[-1:] == asked.term[-1:] and sketch(term) == sketch(asked.term)
