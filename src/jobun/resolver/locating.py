"""Decides where each position of a provision starts from (its list, its history, a quoted provision, or here)."""

import re
from collections import defaultdict
from collections.abc import Iterator

from jobun.resolver.address import NOWHERE, THIS_LAW, UNKNOWN_LAW, Address, LawName, Level
from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import Chain, Mention
from jobun.resolver.model import State
from jobun.resolver.outline import Outline, unit_of
from jobun.resolver.positions import Form, Step, Way
from jobun.resolver.quotes import Quotes
from jobun.resolver.steps import walk
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Provision

_MOST_RECALLED = 8
# 第五条（第七条において準用する場合を含む。）: this parenthesis points out of its host, not into it.
_POINTS_OUT = re.compile("において|で準用|の規定により|に規定する|の規定を|の規定に基づ")
_AMENDED = re.compile(
    "の(?:[前次]に|改正規定|見出し|表の改正)|を(?:削|加え|改め|同|第)|とし、|とする改正|に[一二三四五六七八九十]+[条項号]を"
)
_EACH = (Way.EACH, Way.EACH_BELOW, Way.EACH_SAID)


class Locator:
    """Resolves the mentions of one provision, in the order of the text."""

    def __init__(self, outline: Outline, names: LawNames, provision: Provision, layout: Layout, quotes: Quotes) -> None:
        self._outline, self._names, self._provision = outline, names, provision
        self._layout, self._quotes = layout, quotes
        self._here = outline.address_of(provision)
        self._history: dict[tuple[int, str], list[Mention]] = defaultdict(list)
        self._amended_law: LawName = THIS_LAW

    def locate(self, mention: Mention, chain: Chain) -> None:
        """Fills in `mention.places` from the first start at which they exist, else from the likeliest."""
        passage, reworded = self._quotes.passage_of(mention)
        here = reworded or self._standing_at(mention)
        first: list[Address] | None = None
        for start in self._starts(mention, chain, here, passage, quoted=reworded is not None):
            places = [] if start.law is UNKNOWN_LAW else walk(self._outline, start, mention.form)
            if first is None:
                first = places
            if start.law is not THIS_LAW or (places and self._outline.state(places[-1]) is not State.MISSING):
                first = places
                break
        mention.places = first or []
        for unit in _units_named(mention.form):
            self._history[passage, unit].append(mention)
        self._quotes.note(mention, chain)

    def _standing_at(self, mention: Mention) -> Address:
        if mention.form.top < Level.ITEM or not self._provision.items:
            return self._here
        item, subitems = self._outline.items(self._provision.key).path_at(mention.position)
        return self._here._replace(item=item, subitems=subitems)

    def _starts(
        self, mention: Mention, chain: Chain, here: Address, passage: int, *, quoted: bool
    ) -> Iterator[Address]:
        form = mention.form
        if mention.law is not None:
            self._amended_law = mention.law
            yield self._start_in(mention.law, form)
        elif form.relative:
            yield from self._relative_starts(mention, here, passage)
        elif (listed := self._start_in_list(mention, chain)) is not None:
            yield listed
            if listed.law is THIS_LAW:
                yield from self._bare_starts(mention, chain, here, quoted=quoted)
        elif (heading := self._quotes.column_start(mention)) is not None:
            yield self._start_in(heading.law, form) if form.top <= Level.ARTICLE else heading
        else:
            yield from self._bare_starts(mention, chain, here, quoted=quoted)

    def _start_in(self, law: LawName, form: Form) -> Address:
        return self._supplement_of(law) if form.supplement else Address(law)

    def _relative_starts(self, mention: Mention, here: Address, passage: int) -> Iterator[Address]:
        step, unit = _first_step(mention.form)
        if step.way not in (Way.SAME, Way.EACH_SAID):
            yield here
            return
        recent = self._history[passage, "各" if step.way is Way.EACH_SAID else unit][: -_MOST_RECALLED - 1 : -1]
        if len(recent) > 1 and self._layout.spans:
            recent.sort(key=lambda earlier: self._layout.is_aside_from(earlier.position, mention.position))
        for earlier in recent[:3]:
            yield earlier.places[-1] if earlier.places else NOWHERE
        if step.way is Way.EACH_SAID:
            yield here
        elif not recent and unit == "項":  # 第五条…同項, of an article with one paragraph
            for earlier in self._history[passage, "条"][-1:]:
                yield from earlier.places[-1:]

    def _start_in_list(self, mention: Mention, chain: Chain) -> Address | None:
        """A member takes the levels that it leaves out from the member before it."""
        form, before = mention.form, mention.previous
        narrows = before is None
        if before is None:
            before = chain.host
            if before is None or _POINTS_OUT.match(self._layout.text, chain.end):
                return None
        if form.top > Level.ARTICLE and (
            before.form.bottom is Level.DIVISION or (before.form.bottom < form.top and not narrows)
        ):
            if form.top is not Level.SENTENCE and not before.form.table:
                return None
        if not before.places:
            return NOWHERE
        last = before.places[-1]
        if form.top > Level.ARTICLE:
            return NOWHERE if before.form.table and form.top > Level.PARAGRAPH else last
        if before.form.relative and _first_step(before.form)[0].way is not Way.SAME and not form.divisions:
            return None  # 前条及び第九条
        if form.supplement:
            return (
                Address(THIS_LAW, last.scope) if last.law is THIS_LAW and last.scope else self._supplement_of(last.law)
            )
        if form.divisions:
            return Address(last.law, division=last.division) if last.division or last.law is not THIS_LAW else None
        return Address(last.law, MAIN if form.appendix and not last.appendix else last.scope)

    def _supplement_of(self, law: LawName) -> Address:
        own = law.number + ORIGINAL_SUPPLEMENT
        known = law is not THIS_LAW and law.number and not law.former and own in self._outline.scopes
        return Address(THIS_LAW, own) if known else Address(law, ORIGINAL_SUPPLEMENT)

    def _bare_starts(self, mention: Mention, chain: Chain, here: Address, *, quoted: bool) -> Iterator[Address]:
        form = mention.form
        if form.top > Level.ARTICLE:
            yield here
        elif here.law is not THIS_LAW:
            yield self._start_in(here.law, form)
        elif here.scope in (MAIN, ORIGINAL_SUPPLEMENT):
            if form.supplement:
                yield Address(THIS_LAW, ORIGINAL_SUPPLEMENT)
            else:
                yield Address(division=here.division)
                yield Address(THIS_LAW, ORIGINAL_SUPPLEMENT)  # an old law's 附則 numbers on from the main text
        elif not quoted and _AMENDED.match(self._layout.text, chain.end):  # 第五条の改正規定
            yield self._start_in(self._names.former(self._amended_law), form)
        elif form.supplement:
            yield Address(THIS_LAW, here.scope)
        elif form.appendix:
            yield NOWHERE
        else:
            number = here.scope.removesuffix(ORIGINAL_SUPPLEMENT).partition("(")[0]
            yield Address(LawName(number, number)) if number else NOWHERE


def _first_step(form: Form) -> tuple[Step, str]:
    if form.divisions:
        return form.divisions[0], unit_of(form.divisions[0].key)
    steps = ((form.appendix, "表"), (form.article, "条"), (form.paragraph, "項"), (form.item, "号"))
    return next((step, unit) for step, unit in steps if step)


def _units_named(form: Form) -> list[str]:
    """The histories that a position joins. 前項 names no article, so 同条 passes over it."""
    units = [unit_of(step.key) for step in form.divisions]
    if form.appendix or form.table:
        units.append("表")
    if form.article:
        units.append("条")
    if form.paragraph:
        units.append("項")
    if form.item:
        units.append("各" if form.item.way in _EACH or form.item.way is Way.ALL_BEFORE else "号")
    return units
