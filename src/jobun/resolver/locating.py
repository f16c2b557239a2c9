"""Decides where each position of a provision starts from: its law, its list, its history, or here."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from jobun.resolver.address import NOWHERE, THIS_LAW, UNKNOWN_LAW, Address, LawName, Level
from jobun.resolver.contexts import Context, quoted_context
from jobun.resolver.law_names import LawNames, is_national, parent_act
from jobun.resolver.layout import Layout
from jobun.resolver.lists import AND, Chain, Pointer
from jobun.resolver.model import State
from jobun.resolver.outline import Outline, order_of, unit_of
from jobun.resolver.positions import EACH, Form, Step, Way
from jobun.resolver.quotes import Quotes
from jobun.resolver.steps import members, walk
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Provision

_MOST_RECALLED = 8
_MOST_SAID = 60
# 第五条（第七条において準用する場合を含む。）: this parenthesis points out of its host, not into it.
_POINTS_OUT = re.compile("において|で準用|の規定により|に規定する|の規定を(?!除)|の規定に基づ|の場合")
_SETS_SCOPE = re.compile("(?:まで)?(?:において|を除き)、?(?:以下)?(?:同じ|単に|これらを|「)")
# 法第五条の規定及び第七条, 法第五条において準用する第三条: no list, yet it may go on in the same law or article.
_GOES_ON = re.compile(f"(?:{AND}|[準適]用(?:する|される)|れた|に規定する|[（(])$")
# 第五条の改正規定, 第五条中第二項を第三項とし、…一項を加える改正規定: an amendment is named, not the text in force.
_AMENDED = re.compile(
    "(?:の(?!規定)|[をに中])(?:(?!の規定)[^。\n]){0,120}?(?<![に掲]げる)(?<!の規定)改正規定|を(?:削|加え|改め)"
)

_OVERRIDDEN = re.compile("[^。、]{0,12}らず")
# 第二条の規定は、…から施行する; 第二条の規定による改正後の: the article is one that amends.
_AMENDS_OR_STARTS = re.compile(
    "(?:の規定)?(?:によ[るり](?:改正|廃止)|(?:(?!この.{1,4}は)[^。]){0,80}?から(?:、それぞれ)?施行)"
)


class Locator:
    """Resolves the mentions of one provision, in the order of the text."""

    def __init__(
        self,
        provision: Provision,
        layout: Layout,
        quotes: Quotes,
        outline: Outline,
        names: LawNames,
        resolved: Mapping[str, list[Pointer]],
    ) -> None:
        self._provision, self._layout, self._quotes = provision, layout, quotes
        self._outline, self._names, self._resolved = outline, names, resolved
        self._own = Context(outline.address_of(provision))
        self._quoted: dict[int, Context] = {}
        self._amended_law: LawName = THIS_LAW

    def locate(self, mention: Pointer, chain: Chain) -> None:
        """Fills in `mention.places` from the first start at which they exist, else from the likeliest."""
        context = self._context_of(mention) if self._quotes.any else self._own
        mention.sets_scope = mention.bracket is not None and bool(_SETS_SCOPE.match(self._layout.text, chain.end))
        likeliest = None
        for start in self._starts(mention, chain, context):
            places = [] if start.law is UNKNOWN_LAW else walk(self._outline, start, mention.form)
            if start.law is not THIS_LAW or (places and self._may_exist(places[-1])):
                mention.places, mention.origin = places, start
                break
            mention.origin = mention.origin or start
            likeliest = places if likeliest is None else likeliest
        else:
            # In a quotation or a table, what seems to be missing is more often some other text's.
            if likeliest and not context.swap and not self._in_table(mention):
                mention.places = likeliest
        if not self._provision.items and not context.swap and (said := self._items_said(mention, context)):
            mention.places = said
        context.last = mention
        for unit in _units_named(mention.form):
            context.history[unit].append(mention)
        if self._quotes.any:
            self._quotes.note(mention, chain)

    def _items_said(self, mention: Pointer, context: Context) -> list[Address]:
        """前条第九号から第十二号まで…当該各号: with no 各号 before it, it means the items last listed."""
        item = mention.form.item
        if not (item and item.way is Way.EACH_SAID and context.history["号"]) or context.history["各"]:
            return []
        places: list[Address] = []
        member: Pointer | None = context.history["号"][-1]
        while member and member.form.item and member.places and len(places) < _MOST_SAID:
            before = member.previous
            if member.closes_range and before and before.places:
                between = (members(self._outline, before.places[-1], member.places[0]) or [])[1:-1]
                places = between + member.places + places
            else:
                places = member.places + places
            member = before
        return places

    def _may_exist(self, place: Address) -> bool:
        return self._outline.state(place) is not State.MISSING or self._outline.is_partial(place.scope)

    def _context_of(self, mention: Pointer) -> Context:
        swap = self._quotes.swap_around(mention)
        if swap is None:
            return self._own
        start = (swap.new if mention.position >= swap.new.start else swap.old).start
        if start not in self._quoted:
            context = self._quoted[start] = quoted_context(swap, self._provision.text, self._outline, self._resolved)
            for earlier in context.inherited:
                for unit in _units_named(earlier.form):
                    context.history[unit].append(earlier)
        return self._quoted[start]

    def _in_table(self, mention: Pointer) -> bool:
        provision = self._provision
        return not provision.number or bool(provision.tables and provision.tables[0].span.start <= mention.position)

    def _here(self, mention: Pointer, context: Context) -> Address:
        if context.swap or mention.form.top < Level.ITEM or not self._provision.items:
            return context.here
        item, subitems = self._outline.items(self._provision.key).path_at(mention.position)
        return context.here._replace(item=item, subitems=subitems)

    def _starts(self, mention: Pointer, chain: Chain, context: Context) -> Iterator[Address]:
        form = mention.form
        if mention.law is not None:
            self._amended_law = law = _as_quoted(mention, mention.law, context)
            amended = self._provision.scope and _AMENDED.match(self._layout.text, chain.end)
            yield self._start_in(self._names.former(law) if amended else law, form)
        elif form.relative:
            yield from self._relative_starts(mention, context)
        else:
            if (given := self._given_start(mention, chain, context)) is not None:
                yield given
                if form.top <= Level.ARTICLE and self._provision.scope not in (MAIN, ORIGINAL_SUPPLEMENT):
                    return  # it may have been repealed since
                if form.top > Level.ARTICLE and given.law is THIS_LAW and not self._may_exist(given):
                    return  # it dangles with the position that it goes on from
            yield from self._bare_starts(mention, chain, context)
            goes_on = _GOES_ON.search(self._layout.text, max(0, mention.start - 6), mention.start)
            if goes_on and context.last and (after := self._start_after(context.last, form, narrows=False)):
                yield after
            if form.top is Level.ITEM and not (self._provision.items or context.swap or self._in_table(mention)):
                yield from self._paragraphs_named(context)

    def _paragraphs_named(self, context: Context) -> Iterator[Address]:
        """前項の慶弔金は、第一号の場合は…: where a paragraph has no items, they are those of one that it has named."""
        named = context.history["項"][-_MOST_RECALLED:] + context.history["条"][-_MOST_RECALLED:]
        for earlier in sorted(named, key=lambda pointer: -pointer.position):
            if earlier.places and earlier.places[-1].law is THIS_LAW:
                yield earlier.places[-1]

    def _start_in(self, law: LawName, form: Form) -> Address:
        """An amending law's 附則 is printed in the law that it amends, which may be this one."""
        if not form.supplement:
            return Address(law)
        own = law.number + ORIGINAL_SUPPLEMENT
        printed_here = law.number and not law.former and own in self._outline.scopes
        return Address(THIS_LAW, own) if printed_here else Address(law, ORIGINAL_SUPPLEMENT)

    def _relative_starts(self, mention: Pointer, context: Context) -> Iterator[Address]:
        step, unit = _first_step(mention.form)
        if step.way not in (Way.SAME, Way.EACH_SAID):
            yield self._here(mention, context)
            return
        recent = context.history["各" if step.way is Way.EACH_SAID else unit][: -_MOST_RECALLED - 1 : -1]
        if len(recent) > 1 and self._layout.spans and not context.inherited:
            recent.sort(key=lambda earlier: self._is_passed_over(earlier, mention))
        for earlier in recent[:3]:
            yield earlier.places[-1] if earlier.places else NOWHERE
            if not self._may_exist(earlier.places[-1]):
                return  # it is the one meant, though it dangles
        if step.way is Way.EACH_SAID:
            yield context.here
        elif not recent and unit == "項":  # 第五条…同項, of an article with one paragraph
            for earlier in context.history["条"][-1:]:
                yield from earlier.places[-1:]

    def _is_passed_over(self, earlier: Pointer, mention: Pointer) -> bool:
        if earlier.sets_scope:
            return not mention.sets_scope
        return self._layout.is_aside_from(earlier.position, mention.position)

    def _given_start(self, mention: Pointer, chain: Chain, context: Context) -> Address | None:
        """The start that a position takes from its list, its parenthesis, its column or the words that it replaces."""
        form = mention.form
        if mention.ditto and (before := mention.previous or context.last):
            return self._start_after(before, form, narrows=True)
        if mention.previous:
            turns_back = not context.swap and self._turns_back(mention.previous, form)
            start = None if turns_back else self._start_after(mention.previous, form, narrows=False)
            # 第二編第一章（第二十七条及び第六節を除く。）: only the host says where the 節 is.
            if start is not None or not (form.divisions and chain.host):
                return start
        if (chain.host or chain.host_law) and not _POINTS_OUT.match(self._layout.text, chain.end):
            if chain.host:
                return self._start_after(chain.host, form, narrows=True)
            if chain.host_law and chain.host_law is not UNKNOWN_LAW:
                return self._start_in(chain.host_law, form) if form.top <= Level.ARTICLE else NOWHERE
        if context.opening and not context.last and context.opening.form.top is form.top:
            return self._start_after(context.opening, form, narrows=False)
        if self._quotes.any and (column := self._quotes.column_start(mention)) is not None:
            return self._start_in(column.law, form) if form.top <= Level.ARTICLE else column
        return None

    def _turns_back(self, before: Pointer, form: Form) -> bool:
        """A list runs upwards within one law, so the 第三条 of 法第九十条並びに第三条 is this law's, if it has one."""
        if not (form.article and before.places) or form.supplement or self._provision.scope:
            return False
        last = before.places[-1]
        lower = last.law is not THIS_LAW and order_of(form.article.key) < order_of(last.article)
        return lower and form.article.key in self._outline.articles(MAIN).places

    def _start_after(self, before: Pointer, form: Form, *, narrows: bool) -> Address | None:
        """The levels that a position leaves out are those of the one before it: 第五条第一項及び第三項."""
        said = before.form
        if Level.ARTICLE < form.top < Level.SENTENCE and not said.table:
            reaches = narrows or said.bottom >= form.top or (said.part and said.paragraph)
            if said.bottom is Level.DIVISION or not reaches:
                return None
        if not before.places:
            return NOWHERE
        last = before.places[-1]
        if form.top > Level.ARTICLE:
            return NOWHERE if said.table and form.top > Level.PARAGRAPH else last
        if form.divisions:
            return Address(last.law, division=last.division) if last.division or last.law is not THIS_LAW else None
        if said.relative and _first_step(said)[0].way is not Way.SAME:
            return None  # 前条及び第九条
        if form.supplement:
            return (
                Address(THIS_LAW, last.scope) if last.law is THIS_LAW and last.scope else self._start_in(last.law, form)
            )
        return Address(last.law, MAIN if form.appendix and not last.appendix else last.scope)

    def _bare_starts(self, mention: Pointer, chain: Chain, context: Context) -> Iterator[Address]:
        form, here = mention.form, self._here(mention, context)
        if form.top > Level.ARTICLE:
            yield here
        elif here.law is not THIS_LAW:
            yield self._start_in(here.law, form)
        elif here.scope in (MAIN, ORIGINAL_SUPPLEMENT):
            if not form.supplement:
                yield Address(division=here.division)
            if form.supplement or self._outline.numbers_on:
                yield Address(THIS_LAW, ORIGINAL_SUPPLEMENT)
        elif not context.swap and _AMENDED.match(self._layout.text, chain.end):  # 第五条の改正規定
            yield self._start_in(self._names.former(self._amended_law), form)
        elif form.supplement:
            yield Address(THIS_LAW, here.scope)
        elif form.appendix:
            yield Address()
        elif chain.host and chain.host.places:  # 新法第四条（第十五条において準用する場合を含む。）
            yield Address(chain.host.places[0].law)
        elif self._means_main(chain):
            yield Address()
        else:  # an article of the amending law itself
            number = here.scope.removesuffix(ORIGINAL_SUPPLEMENT).partition("(")[0]
            yield Address(LawName(number, number)) if number else NOWHERE

    def _means_main(self, chain: Chain) -> bool:
        """Outside national law a later 附則 cites the main text without 改正後の; an ordinance's, to override."""
        info, text = self._outline.law.info, self._layout.text
        if is_national(info) or _AMENDS_OR_STARTS.match(text, chain.end):
            return False
        return not info.title.endswith("条例") or bool(_OVERRIDDEN.match(text, chain.end))


def _as_quoted(mention: Pointer, law: LawName, context: Context) -> LawName:
    """In words quoted from another Act's order, 法 is that Act."""
    is_act = context.swap and mention.position - mention.start == 1 and law.title.endswith(("法", "法律"))
    act = parent_act(context.here.law.title) if is_act else ""
    return LawName(act) if act and act != law.title else law


def _first_step(form: Form) -> tuple[Step, str]:
    if form.divisions:
        return form.divisions[0], unit_of(form.divisions[0].key)
    for step, unit in ((form.article, "条"), (form.appendix, "表"), (form.paragraph, "項"), (form.item, "号")):
        if step:
            return step, unit
    raise LookupError("a position without a step")


@lru_cache(maxsize=65536)
def _units_named(form: Form) -> tuple[str, ...]:
    """The histories that a position joins. 前項 names no article, so 同条 passes over it."""
    units = [unit_of(step.key) for step in form.divisions]
    if form.appendix or form.table:
        units.append("表")
    if form.article:
        units.append("条")
    if form.paragraph:
        units.append("項")
    if form.item:
        units.append("各" if form.item.way in EACH or form.item.way is Way.ALL_BEFORE else "号")
    return tuple(units)
