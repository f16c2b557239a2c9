"""Reads penalty provisions: the punishment, which of the provisions they cite they enforce, and the 両罰規定."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from jobun.index.browsing.pointing import Extent, Pointer
from jobun.index.browsing.provision_lists import Member, item_at
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import anchor_of
from jobun.japanese.sentences import brackets, masked, parentheses, without
from jobun.japanese.span import Span
from jobun.resolver.model import Reference, Target
from jobun.statute.model import Provision

_SENTENCED = re.compile(
    "(?:(?:罰金|過料|科料|懲役|禁[錮固こ]|拘留|刑)(?:（＿*）)?[にニ]処|過料を科|(?<=て)処断)"
    "(?:する(?=。|$|ことができる|ものと|ほか)|し、|ス(?!ル)|シ)"
)
_TOPIC = re.compile("(?<![又く])は、?|(?<![又若ク])ハ|[をも]、|これを|之ヲ")
_LIKEWISE = re.compile("(?:同様とする|[項条]の例による|亦同[じシジ])。?$")
_OF_EMPLOYER = re.compile(
    "(?:罰する(?:ほか|外)|罰スルノ?外|に対して|ニ対シ)[^。]*(?:刑|罰金|過料)[をヲ]科(?:する(?:。|$)|ス)"
    "|行為者として(?:、?これを)?罰する(?:。|$)"
)
_WHOLE_LAW = re.compile("この法律(?:の|の規定に)違反")
_LAST_READ = 40

_APPLYING = re.compile("(?:の規定)?(?:において|で|により|によつて|によって)[^、。第]{0,12}?(?:準用|適用|例による)")
_APPLIED = re.compile("(?:[準適]用(?:する|される)|例によるものとされる)[^、。第]{0,40}$")
_LIMITS = re.compile("(?:の規定)?(?:に係る(?:部分|もの))?に限る")
_EXCLUDES = re.compile("(?:の規定|の場合|に掲げる(?:規定|もの|場合))?(?:に係る(?:部分|もの))?を除[くき]")
_JOINED = re.compile(
    "(?:又は|若しくは|及び|並びに|又ハ|若ハ|[準適]用(?:する|される)|例によるものとされる|(?:^|[^ぁ-ん]|まで)、)[^ぁ-ん、]*$"
)
_NEW_SUBJECT = re.compile("[がは]、|(?<=者)[がはでハ]|の(?:未遂)?罪|[。\n]")
_BREACH = re.compile(
    "違反|違背|[せけわじかさら]ず|ないで|なか[つっ]た|ない(?:者|とき)|虚偽|偽[りつっ]|不実|不正の[手行]|以外の業務|停止を命ぜられ|宣誓|免れ|怠|拒|妨げ|忌避|セ[スズサザ]"
)
_BY_FRAUD = re.compile("不正[のな](?:手段|行為)|詐偽|虚偽")
_PENALTY_OF = re.compile("(?:の|に定める|ノ)(?:罰金)?(?:刑|過料)")


class Link(StrEnum):
    """How a penalty provision comes to name a provision."""

    BREACH = "breach"  # 第五条の規定に違反した者, 第五条の規定による報告をせず
    APPLIED = "applied"  # 第五条（第九条において準用する場合を含む。）, 第九条において準用する第五条
    OWN = "own"  # it holds its own penalty
    MENTION = "mention"  # only to say who or what is meant: 第五条の規定により選任された者


@dataclass(frozen=True, slots=True)
class Naming:
    entry: Entry
    position: Span
    link: Link


def punishment_in(provision: Provision, near: Span | None = None) -> Span | None:
    """一年以下の拘禁刑又は五十万円以下の罰金に処する: that of the sentence which holds `near`, else the first."""
    if not any(verb in provision.lead.of(provision.text) for verb in "処科"):
        return None
    for sentence in sorted(provision.sentences, key=lambda one: not (near and one.covers(near))):
        words = masked(sentence.of(provision.text)).removesuffix("。")
        if verb := _SENTENCED.search(words):
            start = max((topic.end() for topic in _TOPIC.finditer(words, 0, verb.start())), default=0)
            return Span(start, len(words)).shifted(sentence.start)
    return None


def sentencing(shelf: Shelf, entry: Entry) -> Entry | None:
    """Where its punishment is stated: in itself, or in the one meant by 前項と同様とする. None if nowhere."""
    provision = entry.provision
    if punishment_in(provision):
        return entry
    if not provision.sentences or not _LIKEWISE.search(provision.sentences[0].of(provision.text)):
        return None
    last = [one for one in entry.links.references if 0 <= provision.sentences[0].end - one.position.end < 9]
    article = shelf.entries(entry.law, provision.article_key)
    meant = shelf.locate(entry.law, last[-1].targets[0])[:1] if last and last[-1].targets else []
    earlier = meant or [one for one in article if one.id == entry.id - 1]
    return next((one for one in earlier if punishment_in(one.provision)), None)


def punishes_employer(provision: Provision) -> Span | None:
    """In a 両罰規定: 行為者を罰するほか、その法人に対しても、各本条の罰金刑を科する."""
    words = masked(provision.lead.of(provision.text)) if re.search("科|罰する", provision.text) else ""
    if not (found := _OF_EMPLOYER.search(words)):
        return None
    start = words.rfind("、", 0, found.start()) + 1
    return Span(start, found.start() + len(found[0].removesuffix("。"))).shifted(provision.lead.start)


def namings(shelf: Shelf, members: Sequence[Member]) -> Iterator[Naming]:
    """Each place where a penalty provision or a 両罰規定 names one of the members, unless to leave it out."""
    extent = Extent(shelf, members)
    for entry in extent.sources(with_divisions=True):
        if sentencing(shelf, entry) or punishes_employer(entry.provision):
            for pointer in extent.pointers(entry, entry.links.references):
                if not extent.is_inward(entry, pointer) and not _is_left_out(extent, entry, pointer):
                    yield Naming(entry, pointer.reference.position, _link(entry, pointer))


def employers_penalties(shelf: Shelf, penalty: Member) -> list[Naming]:
    """The 両罰規定 that name this penalty or its item, or that speak of the whole law: この法律の違反行為をした者が…"""
    entry = penalty.entries[0]
    found = [
        one
        for one in namings(shelf, [penalty])
        if punishes_employer(one.entry.provision) and one.link is not Link.MENTION
    ]
    if "過料" not in entry.provision.lead.of(entry.provision.text) and entry.provision.division:
        for other in shelf.entries(entry.law, entry.provision.division)[-_LAST_READ:]:
            if (whole := _WHOLE_LAW.match(other.provision.text)) and punishes_employer(other.provision):
                found.append(Naming(other, Span(*whole.span()), Link.BREACH))
    return found + [further for one in found for further in _further_paragraphs(shelf, one)]


def _further_paragraphs(shelf: Shelf, naming: Naming) -> Iterator[Naming]:
    """Those after a 両罰規定 that name no offences of their own: 違反を教唆した場合には、事業主も行為者として罰する."""
    article = naming.entry.provision.article_key
    for entry in shelf.entries(naming.entry.law, article):
        named = (target for one in entry.links.references for target in one.targets)
        is_own = all(anchor_of(target.provision) == anchor_of(article) for target in named)
        if entry.id > naming.entry.id and is_own and (span := punishes_employer(entry.provision)):
            yield Naming(entry, span, naming.link)


def _is_left_out(extent: Extent, entry: Entry, pointer: Pointer) -> bool:
    """第三十九条（第七項を除く。） does not reach 第七項, nor 第五条（第一号に係る部分に限る。） 第二号."""
    text, end = entry.provision.text, pointer.reference.position.end
    if _EXCLUDES.match(text, end):
        return True
    inner = next((one for one in entry.links.references if one.position.start == end + 1), None)
    if not inner or not text.startswith("（", end):
        return False
    named = [extent.places_of(entry.law, target) for target in pointer.targets]
    reached = [
        Span(max(run.start, one.start), min(run.end, one.end))
        for run in extent.runs
        for one in named
        if run.overlaps(one)
    ]
    if _EXCLUDES.match(text, inner.position.end):
        excluded = [extent.places_of(entry.law, target) for target in _meant(entry, inner) if not target.part]
        return all(any(one.covers(span) for one in excluded) for span in reached)
    kept = [extent.places_of(entry.law, target) for target in inner.targets]
    narrowed = [one for one in named if any(one.covers(span) for span in kept)]
    is_limited = _LIMITS.match(text, inner.position.end) and narrowed == named
    return bool(is_limited) and not any(one.overlaps(span) for one in kept for span in reached)


def _meant(entry: Entry, reference: Reference) -> Iterator[Target]:
    """In 第二十五条（前号の場合を除く。）, 前号 stands for what that item cites."""
    for target in reference.targets:
        yield target
        if item := target.provision.startswith(entry.provision.key) and item_at(entry.provision, target.provision):
            yield from (one for its in entry.links.references if item.span.covers(its.position) for one in its.targets)


def _link(entry: Entry, pointer: Pointer) -> Link:
    text, reference = entry.provision.text, pointer.reference
    around = [one for one in brackets(text) if one.covers(reference.position)]
    applies = _APPLYING.match(_without_asides(text[reference.position.end :][:400]))
    if around:
        # It shares the lot of the words that its parenthesis follows.
        inside = text[reference.position.end : around[-1].end]
        is_included = (applies and "含む" in inside) or _LIMITS.match(inside)
        if text[around[0].start] != "（" or not is_included or not _is_breached(entry, around[0]):
            return Link.MENTION
        return Link.APPLIED if applies else Link.BREACH
    if not _is_breached(entry, reference.position):
        return Link.MENTION
    applied = [reference.targets[-1]] if applies else []
    if _APPLIED.search(text[max(0, reference.position.start - 60) : reference.position.start]):
        applied += _of_first_article(reference)
    return Link.APPLIED if all(target in applied for target in pointer.targets) else Link.BREACH


def _is_breached(entry: Entry, position: Span) -> bool:
    """Whether the words after a citation, up to the next matter, tell of a breach."""
    provision, text = entry.provision, entry.provision.text
    if punishes_employer(provision):
        return not _PENALTY_OF.match(text, position.end)
    asides, end = parentheses(text), len(text)
    for later in entry.links.references:
        start = later.position.start
        is_new = start >= position.end and text[start] != "同" and not any(one.covers(later.position) for one in asides)
        if is_new and not _JOINED.search(_without_asides(text[position.end : start])):
            end = start
            break
    words = _NEW_SUBJECT.split(_without_asides(text[position.end : end]))[0]
    before = text[text.rfind("\n", 0, position.start) + 1 : position.start]
    if not words.strip("の規定") and position.start > provision.lead.end:  # 次に掲げる規定に違反した者
        return "規定に違反" in provision.lead.of(text)
    return bool(_BREACH.search(words) or (_BY_FRAUD.search(before) and "受け" in words))


def _without_asides(text: str) -> str:
    return without(text, parentheses(text))


def _of_first_article(reference: Reference) -> list[Target]:
    return [one for one in reference.targets if anchor_of(one.provision) == anchor_of(reference.targets[0].provision)]
