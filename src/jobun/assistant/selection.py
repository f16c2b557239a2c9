"""Which provisions together answer a message: one, unless it needs more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from jobun.assistant.extraction.askers_case import relate
from jobun.assistant.extraction.quotation import Quotation
from jobun.assistant.finder import Finder, Finding
from jobun.assistant.points import PointRole
from jobun.assistant.question.asks import PENALTY, Ask, asks_in, asks_overview
from jobun.assistant.question.query import Query
from jobun.assistant.ranking.order import echoing_share
from jobun.assistant.retrieval.scheme import basic_rule, is_asked_about, sides_of
from jobun.index.browsing.linked import delegations_of
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.resolver.model import Relation

MOST_POINTS = 4
_LEAST_ASKED, _LEAST_STATUTE, _NAMED = 0.1, 0.35, 0.85
_SIDE_QUESTIONS = {PointRole.AMOUNT: "額はいくらですか", PointRole.PROCEDURE: "どうすればいいですか"}
_OF_PARTICULARS = re.compile("具体的|詳し[くい]|詳細|基準|書類|記入|何を書|順[位番]|優先|のほかに")
_NEAR_THE_TOP = 4
_GUESSED = 0.7
"""Below sure. That one provision is an exception for this case, or is on the same matter, is only our guess."""
_OPENS_WITH_ITS_ACT = re.compile("法(?:附則)?第")
_OF_THE_EMPLOYER = re.compile(
    "(?:会社|法人|社長|事業主|経営者|店)(?:自体|側|そのもの)?(?:も|にも|は|に|が)[^。?]{0,14}(?:罰|罪)|両罰"
)
_OF_PROCEDURE = re.compile(
    "手続|請求|申請|届|申[しこ込]|やり方|しかた|仕方|方法|どうやって|どこ[へにで]|期限|いつまで|出[しせ]"
)


@dataclass(frozen=True, slots=True)
class Selected:
    query: Query
    """The part of the message that it answers."""
    entry: Entry
    role: PointRole
    confidence: float
    quotation: Quotation | None = None
    """Where a link, not the question, says which words matter."""
    may_lead: bool = True


def select(finder: Finder, found: Finding) -> list[Selected]:
    """The main one first."""
    query, text = found.query, found.query.question.text
    main = Selected(query, found.best, PointRole.RULE, found.confidence)
    if not found.ranking.columns or query.scope.cited or query.scope.absent or query.english:
        return [main]
    asks = [] if query.follows else asks_in(text, query.shelf)
    if plain := [one for one in asks if not PENALTY.search(one.words)]:
        points = _for_each_ask(finder, found, plain) or [main]
    else:
        points = _overview(finder, found) if asks_overview(text) and not query.follows else [main]
    if PENALTY.search(text):
        points = _with_penalties(finder, found, points)
        if not plain and PENALTY.search(query.question.asking.of(text)):
            points.sort(key=lambda one: one.role is not PointRole.PENALTY or one.confidence < main.confidence)
    if len(points) == 1 and (exception := _switching_off(finder, found, points[0])):
        points.insert(0, exception)
    if len(points) == 1:
        points += _act_or_order(finder, found, points[0])
    if (statute := found.statute) and statute.confidence >= _LEAST_STATUTE:
        points.insert(1, Selected(statute.query, statute.best, PointRole.STATUTE, min(statute.confidence, _GUESSED)))
    ids = [one.entry.id for one in points]
    return [one for place, one in enumerate(points) if ids.index(one.entry.id) == place][:MOST_POINTS]


def _overview(finder: Finder, found: Finding) -> list[Selected]:
    """The paragraphs of one scheme share the search's favour, so it is as sure as they are together."""
    query, shelf = found.query, found.query.shelf
    rule = basic_rule(found.entries, query.question.text, shelf)
    sides = sides_of(rule, shelf)
    is_named = is_asked_about(rule, query.question.text)
    confidence = max(found.confidence, _NAMED * (is_named and bool(sides) and found.confidence >= _LEAST_ASKED))
    return [
        Selected(query, rule, PointRole.RULE, confidence),
        *(
            Selected(finder.query(_SIDE_QUESTIONS.get(role, query.typed)), entry, role, confidence)
            for role, entry in sides.items()
        ),
    ]


def _for_each_ask(finder: Finder, whole: Finding, asks: Sequence[Ask]) -> list[Selected]:
    laws = [law.law_id for law in whole.query.scope.laws]
    if not (first := finder.find(finder.query(asks[0].whole, (), laws))):
        return []
    entry = (
        basic_rule(first.entries, first.query.question.text, finder.shelf)
        if asks_overview(asks[0].words)
        else first.best
    )
    points = [
        Selected(
            first.query, entry, PointRole.RULE, max(first.confidence, whole.confidence * (entry.id == whole.best.id))
        )
    ]
    for ask in asks[1:]:
        points += filter(None, [_for_a_later_ask(finder, ask, [one.entry for one in points], laws)])
    # A message that was parted in the wrong place is better understood whole.
    if first.confidence < whole.confidence and all(one.entry.id != whole.best.id for one in points):
        return []
    if len(points) < len(asks):
        # The first paragraph may answer the other ask too, and a lead for one would pass for both.
        points[0] = replace(points[0], may_lead=False)
    return points


def _for_a_later_ask(finder: Finder, ask: Ask, chosen: Sequence[Entry], laws: Sequence[str]) -> Selected | None:
    """One without a subject of its own is about the first point's scheme, and so in its law or its orders."""
    shelf, main, ids = finder.shelf, chosen[0], {one.id for one in chosen}
    family = [law.law_id for end in ("", "施行令", "施行規則") for law in shelf.named(_family(main) + end)]
    within = laws if ask.has_subject or laws else family
    if not (found := finder.find(finder.query(ask.whole, (), within))):
        return None
    role = _role(ask, found.query)
    side = None if role is PointRole.RULE else sides_of(main, shelf).get(role)
    related = [*_fillers(main, shelf), *filter(None, [side])]
    related_ids = {one.id for one in related} - ids
    entry = next((one for one in found.entries[:_NEAR_THE_TOP] if one.id in related_ids), found.best)
    if entry.id in ids or (found.confidence < _LEAST_ASKED and entry.id not in related_ids):
        # The earlier subject may have drowned this ask's own.
        again = finder.find(finder.query(ask.words, (), laws or family)) if ask.has_subject else None
        if not again or again.best.id in ids or again.confidence < _LEAST_ASKED:
            again = finder.choose(found.query, [one for one in related if one.id in related_ids])
        if not again:
            return None
        found, entry = replace(again, confidence=min(again.confidence, max(found.confidence, _LEAST_ASKED))), again.best
    is_detail = entry.law != main.law and _family(entry) == main.law.title and role is PointRole.RULE
    return Selected(
        found.query,
        entry,
        PointRole.DETAIL if is_detail else role,
        found.confidence if entry is found.best else _LEAST_ASKED,
    )


def _switching_off(finder: Finder, found: Finding, main: Selected) -> Selected | None:
    """A paragraph of its own that says that the rule does not apply, and that speaks of the asker's case."""
    query = found.query
    if not query.question.asks_whether or echoing_share(query, found.ranking.columns):
        return None
    citing = {link.source for link in finder.shelf.backlinks(main.entry, (Relation.CITES,))}
    for entry in found.entries[:_NEAR_THE_TOP]:
        is_exception = (
            entry.id in citing
            and entry.law == main.entry.law
            and entry.provision.lead.of(entry.provision.text).endswith("適用しない。")
        )
        if is_exception and relate(query, entry, finder.models.cases, finder.encoders).exception:
            return Selected(query, entry, PointRole.EXCEPTION, min(main.confidence, _GUESSED))
    return None


def _act_or_order(finder: Finder, found: Finding, main: Selected) -> list[Selected]:
    """An order's figure comes with the Act that it fills in. An Act gets its order where particulars are asked."""
    shelf, query = finder.shelf, found.query
    cited, is_order = shelf.neighbours.cited(main.entry.id), _family(main.entry) != main.entry.law.title
    opening = [
        one
        for one in cited[:1]
        if is_order and one.named.law == _family(main.entry) and _OPENS_WITH_ITS_ACT.match(main.entry.provision.text)
    ]
    if acts := [one.id for one in cited if one.relation is Relation.FILLS] or [one.id for one in opening]:
        act = next((one for one in found.entries if one.id in acts), shelf.fetch(acts[:1])[0])
        return [Selected(query, act, PointRole.RULE, main.confidence)]
    orders = _fillers(main.entry, shelf) if _OF_PARTICULARS.search(query.question.text) else []
    likely = [one for one in found.entries if one.id in {order.id for order in orders}] or orders * (len(orders) == 1)
    return [Selected(query, one, PointRole.DETAIL, main.confidence) for one in likely[:1]]


def _with_penalties(finder: Finder, whole: Finding, points: list[Selected]) -> list[Selected]:
    # Its patterns take time to compile, which most answers need not pay.
    from jobun.assistant.extraction import penalties

    query, shelf, main = whole.query, whole.query.shelf, points[0]
    if penalties.is_penal(main.entry):
        duties = {one.id for one in penalties.duties_under(main.entry, shelf)}
        duty = next((one for one in whole.entries if one.id in duties), None)
        penalty: Entry | None = main.entry
    else:
        punished = (
            (one, penalties.penalties_for(one, shelf)) for one in (main.entry, *whole.entries[: 2 * _NEAR_THE_TOP])
        )
        duty, its = next(
            ((one, its) for one, its in punished if its and _family(one) == _family(main.entry)), (None, [])
        )
        penalty = best.best if (best := finder.choose(query, its)) else None
    if not penalty:
        # Some penalties describe the offence and cite nothing.
        unlinked = [one for one in whole.entries if penalties.is_penal(one) and one.law == main.entry.law]
        return [*points, *(Selected(query, one, PointRole.PENALTY, _LEAST_ASKED) for one in unlinked[:1])]
    # A penalty for some other duty than the one found is only a guess.
    confidence = main.confidence if main.entry.id in (penalty.id, duty and duty.id) else _LEAST_ASKED
    quotation = penalties.quote_penalty(penalty, duty, shelf) if duty else None
    added = [Selected(query, duty, PointRole.RULE, confidence)] if duty else []
    added.append(Selected(query, penalty, PointRole.PENALTY, confidence, quotation))
    if _OF_THE_EMPLOYER.search(query.question.text) and (employers := penalties.employers_penalty(penalty, shelf)):
        added.append(Selected(query, employers, PointRole.EMPLOYER_PENALTY, confidence))
    if main.entry.id == penalty.id:
        points = [replace(main, role=PointRole.PENALTY, quotation=quotation), *points[1:]]
    return [*points, *added]


def _fillers(entry: Entry, shelf: Shelf) -> list[Entry]:
    """The orders that fill it in, or fill in a paragraph of its article which only delegates."""
    article = shelf.entries(entry.law, entry.provision.article_key)
    delegating = [
        entry,
        *(one for one in article[:12] if one.id > entry.id and one.provision.text.endswith("で定める。")),
    ]
    return [one for its in delegating for delegated in delegations_of(shelf, its) for one in delegated.filled_by]


def _family(entry: Entry) -> str:
    return entry.law.title.partition("施行")[0]


def _role(ask: Ask, query: Query) -> PointRole:
    if query.question.slot.name in ("amount", "rate"):
        return PointRole.AMOUNT
    return PointRole.PROCEDURE if _OF_PROCEDURE.search(ask.words) else PointRole.RULE
