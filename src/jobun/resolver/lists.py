"""Joins positions to the law names before them and into lists and ranges. Still nothing is resolved."""

import re
from dataclasses import dataclass, field
from heapq import merge

from jobun.japanese.span import Span
from jobun.resolver.address import THIS_LAW, UNKNOWN_LAW, Address, LawName, Level
from jobun.resolver.law_names import LawNames, is_national
from jobun.resolver.layout import Layout
from jobun.resolver.outline import Outline
from jobun.resolver.positions import Form, find_positions, is_well_formed
from jobun.resolver.section_citations import find_sections
from jobun.statute.model import Provision

AND = "及び?|又[はハ]|並び?[にニ]|若し?く?[はハ]|および|または|ならびに|もしくは"
_JOINER = re.compile(f" ?(?:(、?(?:{AND}|・)、?|[、，])|(から|乃至|ないし|[～〜~－―])) ?")
_UNTIL = re.compile(" ?(?:まで|迄)")
_STILL_A_RANGE = re.compile(f"の規定|に(?:掲げる|規定する|定める)|の各号|{AND}|、")
_TAKES_OR_MOVES = re.compile("[^。、]{0,40}?を(?:控除|差し?引|減[じず額])|へ|に(?:移|変更|改め|繰り)")
# A court's case number: 令和二年（ネ）第三号.
_CASE_MARK = re.compile("(?:(?:[年同]|[成和令平昭][0-9０-９元]{1,2}) ?[（(〔][^（）()]{1,4}[）)〕]|年[ァ-ン]{1,2}) ?$")
# 議案第3号, 台風第19号. Drafters of national law put no other noun before a number, and drop particles freely.
_NUMBERED_THING = re.compile("[一-龥A-ZＡ-Ｚ](?<![記該中合際他上下後前時間同及又者])$")
# The last letter of something that has its own articles or numbers: 告示第五号, 附属書Ⅰ第二条, 規則九―八第三条.
# 第七十条の規定に基づいて発する省令（第六十三条に係る部分に限る。）: no one order is named, so the articles are ours.
_ANY_ORDER = re.compile("基づ(?:く|いて発する)(?:[命政]令|[一-龥]{0,6}[省府]令)$")
_FOREIGN = re.compile(
    "[法律令則例程約定書章準示綱款表式議針領編部類告達訓甲乙丙発紙記録欄項条考ⅠⅡⅢⅣⅤⅥ〇一二三四五六七八九十]"
)
_IN_THIS_TEXT = ("上記", "下記", "前記", "後記")
_NUMBERED_FORM = re.compile("(.*[様書]式)第[0-9]+号")
_AMENDS = "の一部を次のように改正する。"
_NAMES_A_TERM = re.compile("と(?:いう|は|総称)")


@dataclass(slots=True, eq=False)
class Pointer:
    """One position with what stands around it. `places` is filled in when it is resolved."""

    start: int
    """Where its law's name starts, if it has one."""
    position: int
    end: int
    form: Form
    law: LawName | None
    bracket: Span | None
    """The innermost bracket that holds it."""
    quote: Span | None
    previous: "Pointer | None" = None
    """The member before it in its list."""
    closes_range: bool = False
    ditto: bool = False
    """同第三号: the levels that it leaves out are those of the position before it."""
    sets_scope: bool = False
    """次項において同じ: it says where a term holds."""
    places: list[Address] = field(default_factory=list)
    origin: Address | None = None
    """The place that it was read from: for 前項, where it stands; for 同条, the one recalled."""


@dataclass(slots=True, eq=False)
class Chain:
    """A whole list, through any parentheses that interrupt it."""

    mentions: list[Pointer]
    host: Pointer | None = None
    """The position to which its parenthesis is attached: the 第五条 of 第五条（第二項を除く。）."""
    host_law: LawName | None = None
    """Or the law: the 労働基準法 of 労働基準法（第一条を除く。）."""
    end: int = 0
    """Where the sentence goes on, after any parenthesis."""


def find_chains(
    provision: Provision, layout: Layout, names: LawNames, outline: Outline
) -> tuple[list[Pointer], dict[Pointer, Chain]]:
    """The mentions in the order of the text, and the list of each."""
    text = provision.text
    mentions = _find_mentions(provision, layout, names, outline)
    chains: dict[Pointer, Chain] = {}
    latest: dict[Span | None, Pointer] = {}
    by_end: dict[int, Pointer] = {}
    for mention in mentions:
        before = latest.get(mention.bracket)
        joiner = before and _JOINER.match(text, chains[before].end, mention.start)
        if before and joiner and joiner.end() == mention.start:
            mention.previous, mention.closes_range = before, bool(joiner[2])
            chain = chains[before]
            chain.mentions.append(mention)
            _continue_form(before, mention)
        else:
            chain = Chain([mention])
            if before and _goes_into(before, mention, text, chains[before].end):
                chain.host = before
            elif mention.bracket and text[mention.bracket.start] in "（(":
                _attach(chain, mention.bracket.start, text, by_end, names)
        chain.end = layout.after_parentheses(mention.end)
        by_end[mention.end] = mention
        if mention.closes_range:
            if until := _UNTIL.match(text, chain.end):
                mention.end = until.end() if chain.end == mention.end else mention.end
                by_end[until.end()] = mention
                chain.end = layout.after_parentheses(until.end())
            elif before and joiner and joiner[2] == "から" and not _is_open_range(before, mention, text, chain.end):
                chain.mentions.pop()
                chain = Chain([mention], end=chain.end)
                mention.previous, mention.closes_range = None, False
        chains[mention], latest[mention.bracket] = chain, mention
    return mentions, chains


def _is_open_range(first: Pointer, last: Pointer, text: str, end: int) -> bool:
    """第一号から第三号に当たる is a range without its まで; 第一項から第二項の額を控除した is none."""
    if _STILL_A_RANGE.match(text, end):
        return True
    return first.form.bottom is last.form.bottom and not _TAKES_OR_MOVES.match(text, end)


def _continue_form(before: Pointer, mention: Pointer) -> None:
    """The 第八号 of 様式第七号又は第八号 is a form, not an item."""
    form, item = before.form, mention.form.item
    kind = form.appendix and not form.item and _NUMBERED_FORM.match(form.appendix.key)
    if kind and item and mention.form.top is Level.ITEM and not mention.form.relative:
        mention.form = form._replace(appendix=item._replace(key=kind[1] + item.key), supplement=False)


def _goes_into(before: Pointer, mention: Pointer, text: str, end: int) -> bool:
    """第百四十九条（捜索調書）第二項, 第五条中第二項."""
    touches = end == mention.start or (end + 1 == mention.start and text[end] in "中の")
    return touches and Level.ARTICLE <= before.form.bottom < mention.form.top <= Level.ITEM


def amending_words(provision: Provision) -> tuple[Span, ...]:
    """Instructions that amend another law. Their positions, terms and delegations are that law's."""
    start = provision.text.find(_AMENDS)
    return provision.amendments if start < 0 else (Span(start + len(_AMENDS), len(provision.text)),)


def _attach(chain: Chain, opener: int, text: str, by_end: dict[int, Pointer], names: LawNames) -> None:
    """Finds what a list narrows, if it opens a parenthesis or follows the law number in one."""
    start = chain.mentions[0].start
    if start == opener + 1 or (text.endswith("号。", 0, start) and start - opener < 30):
        end = opener - 3 if text.endswith("の規定", 0, opener) else opener
        chain.host = by_end.get(end)
        if chain.host is None and not _ANY_ORDER.search(text, max(0, end - 20), end) and (named := names.before(end)):
            chain.host_law = named.law


def _find_mentions(provision: Provision, layout: Layout, names: LawNames, outline: Outline) -> list[Pointer]:
    text = provision.text
    mentions: list[Pointer] = []
    # Read from the end, so that the last of these stretches is always the next to be passed.
    skipped = sorted([*names.titles, *amending_words(provision)], reverse=True)
    serial_end = None
    for start, end, form in merge(find_positions(text), find_sections(text, outline), key=lambda found: found.start):
        while skipped and skipped[-1][1] <= start:
            skipped.pop()
        if skipped and skipped[-1][0] <= start:
            continue
        around = layout.around(start)
        quote = layout.quote_at(start) if around else None
        if quote and _NAMES_A_TERM.match(text, quote.end):
            continue
        if text[start] == "各" and form.top is Level.ITEM and not (provision.items or provision.tables or quote):
            continue  # 各号の厚生年金被保険者期間
        mention = Pointer(start, start, end, form, None, around[-1] if around else None, quote)
        if not form.relative and form.top <= Level.ITEM and text.endswith("同", 0, start):
            mention.start, mention.ditto = start - 1, True
        after_serial = form.top is Level.ITEM and serial_end and _JOINER.fullmatch(text, serial_end, mention.start)
        if start and not form.relative and (after_serial or not _take_law(mention, text, names)):
            serial_end = end
            continue
        if not is_well_formed(text[start:end]):
            mention.law = UNKNOWN_LAW
        # 地方自治法第二百五十二条の十九第一項の指定都市の指定に関する政令: a position within a title is none.
        while mentions and mentions[-1].position >= mention.start and mentions[-1].bracket == mention.bracket:
            mentions.pop()
        mentions.append(mention)
    return mentions


def _take_law(mention: Pointer, text: str, names: LawNames) -> bool:
    """Gives a position the law named before it. False if it turns out to be no position."""
    start, top = mention.position, mention.form.top
    if top >= Level.SUBITEM:
        return True
    if top is Level.ITEM:  # the 第百四十一号 of a law number
        is_case = _CASE_MARK.search(text, max(0, start - 9), start)
        is_thing = _NUMBERED_THING.search(text, start - 1, start) and not is_national(names.info)
        return not (is_case or is_thing or _FOREIGN.match(text, start - 1) or text[start - 1] in "年日")
    if named := names.before(start - (text[start - 1] == " ")):
        mention.start, mention.law = named
    elif text[start - 1] == "旧" or text.endswith(("改正前の", "廃止前の"), 0, start):
        mention.law = names.former(THIS_LAW)
    elif text[start - 1] == "新" or text.endswith("改正後の", 0, start):
        mention.law = THIS_LAW
    elif _FOREIGN.match(text, start - 1) and (is_national(names.info) or not text.endswith(_IN_THIS_TEXT, 0, start)):
        mention.law = UNKNOWN_LAW
    return True
