"""What a provision does to the ones it points to: applies, overrides, rewords, fills in or merely cites them."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from jobun.japanese.sentences import masked
from jobun.resolver.address import THIS_LAW
from jobun.resolver.layout import Layout
from jobun.resolver.lists import Chain
from jobun.resolver.model import Relation
from jobun.resolver.quotes import Swap
from jobun.statute.model import LawInfo

_PROVISIONS_OF = re.compile("[のノ](?:規定|定め?)|に(?:規定する|定める)(?:もの|ところ)")
_REGARDLESS = "にも?(?:かか?わ|[拘関係]わ?)らず"
_NOTWITHSTANDING = re.compile(f"(?:等|その他[^、。]{{0,20}}の規定)?(?:{_REGARDLESS}|ニ拘ラ[ズス])")
_AND = re.compile("、?(?:及び|並びに|又は|若しくは)|、")
# What may stand before a later member of the same list: 第四条及び改正法第一条の規定による改正前の第五条.
_QUALIFIER = re.compile("(?:[^、。）]*(?:改正[前後]の|[準適]用(?:する|される)|れた))?")
_THESE = re.compile(f"これらの規定{_REGARDLESS}")
_NEAR = 160
_TOPIC = re.compile("[はハ]")
_APPLIED_AT_ONCE = re.compile("[をヲ]、?(?:それぞれ)?準用(?:する(?:。|$|ものと)|し、|ス)")
_APPLIES = re.compile("準用(?:する(?=。|$|ものと|ほか)|し、|ス(?!ル))|。|\n", re.MULTILINE)
_LEFT_TO = re.compile(
    "(?:の規定)?(?:に規定する|の|に基づ[きく]|によ[りる]|において|で定める|に掲げる)?[^。\n第]{0,60}?(政令|[省府]令|規則|命令|条例)で(?:定め|指定す)"
)


def relate(chains: Iterable[Chain], layout: Layout, swaps: list[Swap], info: LawInfo) -> dict[Chain, Relation]:
    sentences = _Sentences(layout)
    reworded = {host for swap in swaps for host in swap.hosts}
    relations: dict[Chain, Relation] = {}
    for chain in reversed(list(chains)):
        relation = Relation.CITES
        if not chain.mentions[0].quote:
            relation = sentences.relation(chain)
            if relation is Relation.CITES and chain in reworded:
                relation = Relation.REWORDS
            elif relation is Relation.CITES and _fills(chain, layout.text, info):
                relation = Relation.FILLS
        relations[chain] = relation
    return relations


class _Sentences:
    """Is asked from the last list to the first, since in Aの規定及びBの規定にかかわらず, A does as B does."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._text = layout, layout.text
        self._applies = "準用" in self._text
        self._overrides = "らず" in self._text or "拘ラ" in self._text
        self._later = (0, Relation.CITES)
        self._these = [found.start() for found in _THESE.finditer(self._text) if not layout.around(found.start())]

    def relation(self, chain: Chain) -> Relation:
        if not (self._applies or self._overrides):
            return Relation.CITES
        relation = self._read(chain)
        if relation is not Relation.CITES:
            self._later = (chain.mentions[0].start, relation)
        return relation

    def _read(self, chain: Chain) -> Relation:
        text, after, bracket = self._text, chain.end, chain.mentions[0].bracket
        if provisions := _PROVISIONS_OF.match(text, after):
            after = self._layout.after_parentheses(provisions.end())
        if _NOTWITHSTANDING.match(text, after):
            return Relation.OVERRIDES
        if self._applies and not bracket and (_APPLIED_AT_ONCE.match(text, after) or self._is_applied_topic(after)):
            return Relation.APPLIES
        if self._these and not bracket and after < self._these[-1]:
            these = self._these.pop()
            if len(chain.mentions) > 1 and provisions and these - after < _NEAR and "。" not in text[after:these]:
                return Relation.OVERRIDES
        start, relation = self._later
        joined = _AND.match(text, after)
        if joined and 0 <= start - joined.end() < _NEAR and _QUALIFIER.fullmatch(text, joined.end(), start):
            return relation
        return Relation.CITES

    @cached_property
    def _stops(self) -> list[tuple[int, bool]]:
        return [(found.start(), len(found[0]) > 1) for found in _APPLIES.finditer(masked(self._text))]

    def _is_applied_topic(self, offset: int) -> bool:
        if not _TOPIC.match(self._text, offset):
            return False
        index = bisect_left(self._stops, (offset, False))
        return index < len(self._stops) and self._stops[index][1]


def _fills(chain: Chain, text: str, info: LawInfo) -> bool:
    """法第五条に規定する政令で定める額は: the instrument that is named is this law's own kind."""
    first = chain.mentions[0]
    if first.bracket or not first.places or first.places[0].law is THIS_LAW:
        return False
    left_to = _LEFT_TO.match(text, chain.end)
    return left_to is not None and left_to[1][-2:] in info.number + info.title[-2:]
