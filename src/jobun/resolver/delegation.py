"""What an Act leaves to an order (政令で定める), and which provisions of the order fill it in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from jobun.japanese.sentences import masked
from jobun.japanese.span import Span
from jobun.resolver.layout import Layout
from jobun.resolver.lists import amending_words
from jobun.resolver.model import Delegation, Links, Reference, Target
from jobun.resolver.parts import span_of_target
from jobun.resolver.positions import KANJI
from jobun.statute.model import LawInfo, Provision

_INSTRUMENT = re.compile("政令|省令|府令|庁令|官房令|命令|規則|条例|勅令")
_LEAVES = re.compile(
    "）?(?:(?:で|の|に|をも[つっ]て)、?(?:これを|別に|特に|別段の|特別の|その)?(?:定め(?:る|て)?|指定する|規定する(?=。|こと))"
    "|[にへ]の?委任する|ヲ以テ(?:之ヲ)?定[ムメ]|[ノニ]定ムル)"
)
# 政令で、…を定めることができる; …は省令で、…は政令で定める.
_LEAVES_LATER = re.compile(
    "）?で(?!あ|な[いく]|は|も)[^。「」\n]{0,200}?(?:(?:を|で)(?:定める|指定する|設ける|規定する)|の定めをする)(?=。|こと|もの(?:とする))"
)
_OR_ANOTHER = re.compile(f"(?:又は|若しくは|及び|、|・)[{KANJI}]{{0,12}}?(?:令|規則|条例)")
_MAKER = re.compile(f"[{KANJI}・]{{0,40}}$")
_RUN_IN = re.compile(
    "^.*(?:その他|他|当該|場合|当分の間|[中上間後前内際時]|以[上下内外]|毎[年月]度?|[月年]|各)(?=.*(?:令|規則|条例)$)(?![閣央部])"
)
_PUBLIC_RULES = re.compile("^規則$|(?:委員会|裁判所|人事院|検査院|議院|都道府県|市町村)規則$")
_SAID_THERE = re.compile("(?:の規定)?(?:に規定する|の|に基づく|による)")
_NOUN = re.compile(f"(?:で|の|に)(?:定める|指定する)(ところ|もの|とき|[^、。（\\s]{{0,12}}?[{KANJI}ァ-ヶー]+|)")
_ECHO = re.compile(f"(政令|省令|府令|命令|規則|条例){_NOUN.pattern}")
_TOPIC = re.compile("は、|[。\n]")
_TRAILING = re.compile("(?:以[上下内外]|未満|及|又|若|並)$")
_NEAR = 400


class Citing(NamedTuple):
    """A provision of an order that cites the Act."""

    law: LawInfo
    provision: Provision
    links: Links


def find_delegations(
    provision: Provision, layout: Layout, references: tuple[Reference, ...], info: LawInfo
) -> tuple[Delegation, ...]:
    text = provision.text
    end = min((span.start for span in amending_words(provision)), default=len(text))
    found = [(cue, verb) for cue in _INSTRUMENT.finditer(text, 0, end) if (verb := _leaving(layout, cue.end()))]
    if not found:
        return ()
    # 前項の政令で定める基準 speaks of what another provision has delegated.
    echoes = {
        said.end()
        for reference in references
        if (said := _SAID_THERE.match(text, layout.after_parentheses(reference.position.end)))
    }
    delegations = []
    for cue, verb in found:
        instrument = _instrument(text, cue)
        start = cue.end() - len(instrument)
        if start in echoes or text.endswith(("この", "同"), 0, start) or instrument.startswith("同"):
            continue
        if (instrument.endswith("規則") and not _PUBLIC_RULES.search(instrument)) or is_made_as(info, instrument):
            continue
        if (quote := layout.quote_at(start)) and text.startswith("とあ", quote.end):
            continue  # the old words of a 読替え
        delegations.append(Delegation(Span(start, verb), instrument))
    return tuple(delegations)


def _leaving(layout: Layout, offset: int) -> int | None:
    """Where the words end that leave something to the instrument named before `offset`."""
    text = layout.text
    if text.startswith("・", offset):
        return None  # 経済産業省令・国土交通省令 is one joint order, found at its end
    offset = layout.after_parentheses(offset)
    if another := _OR_ANOTHER.match(text, offset):
        offset = another.end()
    leaves = _LEAVES.match(text, offset) or _LEAVES_LATER.match(text, offset)
    return leaves.end() if leaves else None


def _instrument(text: str, cue: re.Match[str]) -> str:
    if cue[0] in ("政令", "命令", "条例", "勅令"):
        return cue[0]
    maker = _MAKER.search(text[max(0, cue.start() - 40) : cue.start()])
    return _RUN_IN.sub("", (maker[0] if maker else "") + cue[0])


def is_made_as(law: LawInfo, instrument: str) -> bool:
    """Whether a law is the kind of instrument named. Ministries get renamed, so only the kind is compared."""
    made_as = law.number.partition("年")[2].partition("第")[0] or {"施行令": "政令"}.get(law.title[-3:], law.title[-2:])
    if instrument.endswith(("省令", "府令", "庁令", "官房令")):
        return made_as.endswith(("省令", "府令", "庁令", "官房令")) or (not law.number and made_as == "規則")
    if instrument == "命令":
        return made_as.endswith("令")
    return instrument[-2:] in made_as


def fillers(act: LawInfo, provision: Provision, delegation: Delegation, citing: Iterable[Citing]) -> list[Citing]:
    """Those of the citing provisions that fill the delegation in, in the order given.

    An order that echoes the Act's words (法第五条の政令で定める額は) is sure. Failing any, and where the Act leaves a
    whole procedure (定めるところにより), it is those whose subject is what the provision prescribes.
    """
    noun = _noun(_NOUN.search(provision.text, delegation.span.start, delegation.span.end + 40))
    others = {_noun(found, 2) for found in _ECHO.finditer(provision.text)} - {noun}
    echoing, carrying_out = [], []
    for order in citing:
        if order.law.law_id == act.law_id or not is_made_as(order.law, delegation.instrument):
            continue
        plain = masked(order.provision.text)
        clauses = [
            (reference.position, _clause_after(plain, reference.position.end))
            for reference in order.links.references
            if plain[reference.position.start] != "＿"
            and any(_names(target, act, provision, delegation) for target in reference.targets)
        ]
        echoed = {_noun(echo, 2) for _, clause in clauses for echo in _ECHO.finditer(clause)}
        if noun in echoed or (echoed and not others and noun != "ところ"):
            echoing.append(order)
        elif not echoed and any(_is_subject(plain, position, order.provision) for position, _ in clauses):
            carrying_out.append(order)
    if noun in ("ところ", ""):
        return echoing + carrying_out
    return echoing or [
        order for order in carrying_out if noun in _clause_after(order.provision.text, 0) and "ところ" not in others
    ]


def _noun(found: re.Match[str] | None, group: int = 1) -> str:
    return _TRAILING.sub("", found[group]) if found else ""


def _clause_after(plain: str, start: int) -> str:
    topic = _TOPIC.search(plain, start, start + _NEAR)
    return plain[start : topic.start() if topic else start + _NEAR]


def _names(target: Target, act: LawInfo, provision: Provision, delegation: Delegation) -> bool:
    key = target.provision
    if target.law != act.title or not (key == provision.article_key or key.startswith(provision.key)):
        return False
    return span_of_target(provision, target).covers(delegation.span) or (
        not target.part and provision.lead.covers(delegation.span)
    )


def _is_subject(plain: str, position: Span, provision: Provision) -> bool:
    """法第十二条第一項の規定による届出は, in the provision's first clause."""
    return position.start < len(_clause_after(plain, 0)) and position.end <= provision.lead.end
