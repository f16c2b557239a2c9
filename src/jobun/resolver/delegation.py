"""Which provisions of an order fill in what an Act leaves to it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from jobun.japanese.sentences import masked
from jobun.japanese.span import Span
from jobun.resolver.instruments import is_made_as
from jobun.resolver.model import Delegation, Links, Target
from jobun.resolver.positions import KANJI
from jobun.resolver.target_spans import span_of_target
from jobun.statute.model import LawInfo, Provision

_PRESCRIBED = re.compile(f"[{KANJI}・]{{0,24}}(政令|省令|府令|命令|規則|条例)(?:で|の|に)(?:定める|指定する)")
_HEAD = re.compile(f"([{KANJI}ァ-ヶー]+)(?:で|であ[つっ]て|のうち|として|（)、?$")
_A_PROCEDURE = re.compile("ところ|手続|。|$")
_TOPIC = re.compile("は、|[。\n]")
_NOUN = re.compile(f"[{KANJI}]{{2,}}")
_AND = re.compile("及び|並びに|又は")
_ONLY_DELEGATES = re.compile("[^。]*は、[^、。]{1,12}で(?:これを)?定める。")
_EARLY = 60
_NEAR = 400
_MOST_RIVALS = 60
_MOST_TIED = 3


class Citing(NamedTuple):
    """A provision of an order that cites the Act."""

    law: LawInfo
    provision: Provision
    links: Links


class _Wording(NamedTuple):
    """One 政令で定める with the words on either side."""

    span: Span
    kind: str
    before: str
    after: str

    def likeness(self, echo: "_Wording") -> int:
        """物品で政令で定めるもの is echoed as 政令で定める物品 too."""
        head = _HEAD.search(self.before)
        renamed = 0
        if head and self.after.startswith(("もの", "者")):
            renamed = max(_shared(head[1], noun) for noun in _AND.split(echo.after))
        after = max(_shared(self.after, echo.after), renamed)
        return after and after + _shared(self.before[::-1], echo.before[::-1])


class _Evidence(IntEnum):
    NONE = 0
    WEAK = 1  # 市町村は、法第五条の規定により…するときは; 法第五条の規定による委員会は
    STRONG = 2


class _Citation(NamedTuple):
    """Where an order's main clause names the Act's provision, and how much of it."""

    order: int
    plain: str
    position: Span
    named: Span
    takes_lead: bool
    """An item goes on from the lead, so what names one names a delegation there too."""


def fillers(
    act: LawInfo, provision: Provision, delegations: Sequence[Delegation], citing: Sequence[Citing]
) -> list[list[Citing]]:
    """For each delegation, those of the citing provisions that fill it in, in the order given.

    One that echoes the Act (法第五条の政令で定める額は) fills the delegation that it is most like. Where the Act leaves
    a whole procedure (定めるところにより), so does one whose subject is what the provision prescribes.
    """
    wordings = list(_wordings(provision.text))
    naming = _by_delegation(provision, delegations, _citations(citing, act, provision))
    found = []
    for delegation, citations in zip(delegations, naming, strict=True):
        weighed: dict[int, _Evidence] = {}
        own, rivals = _own_and_rivals(wordings, delegation.span) if citations else (None, [])
        for one in citations:
            if is_made_as(citing[one.order].law, delegation.instrument):
                within = [each for each in rivals if one.named.covers(each.span)] or rivals
                evidence = _weigh(one.plain, one.position, own, within)
                weighed[one.order] = max(evidence, weighed.get(one.order, evidence))
        best = max(weighed.values(), default=_Evidence.NONE)
        found.append([citing[order] for order, evidence in weighed.items() if evidence and evidence is best])
    return found


def paragraphs_explained(provision: Provision, links: Links) -> list[str]:
    """For a paragraph that only delegates (前項の所得の範囲は、政令で定める), those that it speaks of."""
    if not _ONLY_DELEGATES.fullmatch(masked(provision.text)):
        return []
    keys = (target.provision for reference in links.references for target in reference.targets if not target.law)
    own = provision.article_key + "第"
    return list(dict.fromkeys(key[: key.index("項") + 1] for key in keys if key.startswith(own) and "項" in key))


def fillers_by_caption(provision: Provision, delegation: Delegation, citing: Iterable[Citing]) -> list[Citing]:
    """An order cites the paragraph that it explains, not the later one that lets it. Its caption names the matter."""

    def names_the_matter(caption: str) -> bool:
        nouns = "".join(_NOUN.findall(caption.removesuffix("等"))[-2:])
        matter = masked(provision.text).rpartition("のほか、")[2]
        return len(nouns) > 3 and all(nouns[at : at + 2] in matter for at in (0, len(nouns) - 4, len(nouns) - 2))

    found = [
        one for one in citing if is_made_as(one.law, delegation.instrument) and names_the_matter(one.provision.caption)
    ]
    return [one for one in found if one.provision.number == 1] or found


def _weigh(plain: str, position: Span, own: _Wording | None, rivals: list[_Wording]) -> _Evidence:
    """`rivals` are the delegations within what the order names."""
    clause = _clause(plain, position.end)
    procedure = own is None or bool(_A_PROCEDURE.match(own.after))
    if own and (echoes := [echo for echo in _wordings(clause) if echo.kind == own.kind]):
        echoed = [each for echo in echoes for each in _echoed(echo, rivals)]
        # 政令で定める業種並びにその業種ごとの額は answers several delegations at once.
        together = len(rivals) <= _MOST_TIED and any("並びに" in echo.after for echo in echoes)
        if own in echoed or (together and own in rivals and not procedure):
            return _Evidence.STRONG
        return _Evidence.WEAK if not echoed and not procedure else _Evidence.NONE
    is_subject = position.start < len(_clause(plain, 0))
    if own and not procedure:
        noun = _NOUN.match(own.after)
        named = clause.endswith(noun[0]) if noun else len(clause) > 6 and clause[-6:-2] in own.before
        return _Evidence.WEAK if is_subject and named else _Evidence.NONE
    if is_subject and not clause.endswith(("場合に", "場合において")):
        return _Evidence.STRONG
    return _Evidence.WEAK if position.start < _EARLY and clause.startswith("の規定により") else _Evidence.NONE


def _own_and_rivals(wordings: list[_Wording], span: Span) -> tuple[_Wording | None, list[_Wording]]:
    """The wording of a delegation, and the nearest of its kind."""
    at = bisect_left(wordings, span.start, key=lambda each: each.span.start)
    near = sorted(
        wordings[max(0, at - _MOST_RIVALS) : at + _MOST_RIVALS], key=lambda each: abs(each.span.start - span.start)
    )
    own = next((each for each in near[:2] if each.span.overlaps(span)), None)
    return own, [each for each in near[:_MOST_RIVALS] if own and each.kind == own.kind]


def _citations(citing: Sequence[Citing], act: LawInfo, provision: Provision) -> Iterator[_Citation]:
    for index, order in enumerate(citing):
        plain = masked(order.provision.text)
        for reference in order.links.references if order.law.law_id != act.law_id else ():
            start = reference.position.start
            # 法第九条において準用する法第五条 fills what 第九条 borrows, not 第五条 itself.
            if plain[start] == "＿" or plain.endswith("準用する", 0, start):
                continue
            for target in (one for one in reference.targets if _is_in(one, act, provision)):
                named = span_of_target(provision, target)
                if target.through.startswith(provision.key):
                    named = Span(named.start, span_of_target(provision, Target(target.through)).end)
                yield _Citation(index, plain, reference.position, named, not target.part)


def _by_delegation(
    provision: Provision, delegations: Sequence[Delegation], citations: Iterable[_Citation]
) -> list[list[_Citation]]:
    """The citations that name each delegation's words."""
    ordered = sorted(range(len(delegations)), key=lambda at: delegations[at].span)
    starts = [delegations[at].span.start for at in ordered]
    in_lead = {at for at in ordered if provision.lead.covers(delegations[at].span)}
    naming: list[list[_Citation]] = [[] for _ in delegations]
    for one in citations:
        inside = ordered[bisect_left(starts, one.named.start) : bisect_right(starts, one.named.end)]
        named = {at for at in inside if one.named.covers(delegations[at].span)}
        for at in named | in_lead if one.takes_lead else named:
            naming[at].append(one)
    return naming


def _is_in(target: Target, act: LawInfo, provision: Provision) -> bool:
    key = target.provision
    names_act = (
        target.law == act.title or target.law in act.short_titles or (act.number and target.law_number == act.number)
    )
    return bool(names_act) and (key in (provision.article_key, provision.key) or key.startswith(provision.key + "第"))


def _echoed(echo: _Wording, wordings: list[_Wording]) -> list[_Wording]:
    likeness = [wording.likeness(echo) for wording in wordings]
    if not any(likeness):
        things = [wording for wording in wordings if not _A_PROCEDURE.match(wording.after)]
        return wordings if len(wordings) == 1 else things if len(things) == 1 else []
    best = max(likeness)
    tied = [wording for wording, like in zip(wordings, likeness, strict=True) if like == best]
    return tied if len(tied) <= _MOST_TIED else []


def _wordings(text: str) -> Iterator[_Wording]:
    for found in _PRESCRIBED.finditer(text):
        start, end = found.span()
        kind = "省令" if found[1] == "府令" else found[1]
        yield _Wording(Span(start, end), kind, text[max(0, start - 30) : start], text[end : end + 30])


def _clause(plain: str, start: int) -> str:
    topic = _TOPIC.search(plain, start, start + _NEAR)
    return plain[start : topic.start() if topic else start + _NEAR]


def _shared(first: str, second: str) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))
