"""Help beside a quotation: its numbers in digits, and what its pronouns stand for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from jobun.assistant.points import Gloss
from jobun.japanese.numerals import to_int, with_ascii_digits
from jobun.japanese.sentences import parentheses, without
from jobun.japanese.span import Span
from jobun.resolver.coreference.anaphors import resolve_anaphors
from jobun.statute.model import Provision

_N = "[〇一二三四五六七八九十百千][〇一二三四五六七八九十百千万億兆]{0,20}"
# Tables write 一二〇、〇〇〇円.
_GROUPED = "[一二三四五六七八九][〇一二三四五六七八九]{0,2}(?:[、，][〇一二三四五六七八九]{3})+"
_UNIT = "円|歳|年間?|箇月|か月|月間?|週間?|日間?|時間|人|回|級|倍|割|パーセント|メートル|センチメートル"
_anaphors = lru_cache(maxsize=1000)(resolve_anaphors)
_PRONOUN = re.compile("これ|その者|当該|同[^一様時意居]")
_QUANTITY = re.compile(
    f"(?<![第同唯統均〇一二三四五六七八九十百千万・])(?:(?P<whole>{_N})分の(?P<share>{_N})(?:・(?P<finer>{_N}))?"
    f"|(?P<number>{_GROUPED}|{_N})(?:・(?P<decimals>{_N}))?(?P<unit>{_UNIT})(?![^、。（）]{{0,8}}[律令則例]第))"
)


def numbers(text: str) -> tuple[Gloss, ...]:
    """十四・六パーセント is 14.6%; 四分の三 is 4分の3; 七十八万九百円 is 780,900円."""
    plain = without(text, [one for one in parentheses(text) if "端数" in one.of(text)])
    # 三年 and 百円 need no help.
    found = {
        one[0]: _in_digits(one)
        for one in _QUANTITY.finditer(plain)
        if len(one["number"] or "..") > 1 or one["decimals"]
    }
    return tuple(Gloss(words, digits) for words, digits in found.items())


def _in_digits(quantity: re.Match[str]) -> str:
    if quantity["whole"]:
        return f"{to_int(quantity['whole'])}分の{to_int(quantity['share'])}{_decimals(quantity['finer'])}"
    unit = quantity["unit"].replace("パーセント", "%").replace("箇月", "か月")
    number = to_int(re.sub("[、，]", "", quantity["number"]))
    return f"{number:,}{_decimals(quantity['decimals'])}{unit}"


def _decimals(digits: str | None) -> str:
    return "." + "".join(map(with_ascii_digits, digits)) if digits else ""


def pronouns(provision: Provision, pieces: Sequence[Span]) -> tuple[Gloss, ...]:
    """これ is 届出. 当該〜 is left out where it only repeats the words that it stands for."""
    if not any(_PRONOUN.search(piece.of(provision.text)) for piece in pieces):
        return ()
    found = [
        Gloss(anaphor.span.of(provision.text), anaphor.antecedent.of(provision.text))
        for anaphor in _anaphors(provision)
        if any(piece.covers(anaphor.span) for piece in pieces)
    ]
    return tuple(dict.fromkeys(gloss for gloss in found if gloss.meaning not in gloss.words))
