"""Finds what a provision leaves to an order or a by-law: 政令で定める and its like."""

import re

from jobun.japanese.span import Span
from jobun.resolver.layout import Layout
from jobun.resolver.lists import amending_words
from jobun.resolver.model import Delegation, Reference
from jobun.resolver.positions import KANJI
from jobun.statute.model import LawInfo, Provision

_INSTRUMENT = re.compile("政令|省令|府令|庁令|官房令|命令|規則|条例|勅令")
_LEAVES = re.compile(
    "）?(?:(?:で|の|に|をも[つっ]て)、?(?:これを|別に|特に|別段の|特別の|その)?(?:定め(?:る|て)?|指定する|規定する(?=。|こと))"
    "|[にへ]の?委任する|ヲ以テ(?:之ヲ)?定[ムメ]|[ノニ]定ムル)"
)
# 政令で、…を定めることができる; …は省令で、…は政令で定める.
_LEAVES_LATER = re.compile(
    "）?で(?!あ|な[いく]|は|も)(?:[^。「」（\n]|（[^（）]{0,80}）){0,200}?(?:(?:を|で)(?:定める|指定する|設ける|規定する)|の定めをする)(?=。|こと|もの(?:とする))"
)
_OR_ANOTHER = re.compile(f"(?:又は|若しくは|及び|、|・)[{KANJI}]{{0,12}}?(?:令|規則|条例)")
_MAKER = re.compile(f"[{KANJI}・]{{0,40}}$")
_RUN_IN = re.compile(
    "^.*(?:その他|他|当該|場合|当分の間|[中上間後前内際時]|以[上下内外]|毎[年月]度?|[月年]|各)(?=.*(?:令|規則|条例)$)(?![閣央部])"
)
_PUBLIC_RULES = re.compile("^規則$|(?:委員会|裁判所|人事院|検査院|議院|都道府県|市町村)規則$")
_SAID_THERE = re.compile("(?:の規定)?(?:に規定する|の|に基づく|による)")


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
        return (made_as.endswith("令") and made_as not in ("政令", "勅令")) or (not law.number and made_as == "規則")
    if instrument == "命令":
        return made_as.endswith("令")
    return instrument[-2:] in made_as
