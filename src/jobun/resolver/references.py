"""Turns resolved lists into references: ranges expanded, exclusions taken out, each target with its state."""

import re
from collections.abc import Iterator

from jobun.japanese.span import Span
from jobun.resolver.address import THIS_LAW, Address, Level
from jobun.resolver.lists import Chain, Pointer
from jobun.resolver.model import Reference, Relation, Rewording, State, Target
from jobun.resolver.outline import Outline
from jobun.resolver.positions import EACH
from jobun.resolver.quotes import Swap
from jobun.resolver.steps import members

EXCLUDED = re.compile("(?:の規定)?を除[くき]")
_SAYS_FORMER = re.compile("^旧|年旧|改正前")
_MOST_REWORDED = 60


class Targets:
    """Spells the places of one law's references as targets."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._known: dict[tuple[Address, str, str, bool], Target] = {}

    def of(self, mentions: list[Pointer]) -> list[Target]:
        targets: list[Target] = []
        for mention in mentions:
            form, before = mention.form, mention.previous
            if mention.closes_range and before and before.places and mention.places:
                first, last = before.places[-1], mention.places[0]
                places = members(self._outline, first, last)
                if places is None:
                    del targets[-1:]
                    targets.append(self._target(first, "", last.key, every_item=False))
                    continue
                targets += [self._target(place, "", "", every_item=False) for place in places[1:-1]]
            each = form.item is not None and form.item.way in EACH
            targets += [
                self._target(place, form.part, "", every_item=each and not place.item) for place in mention.places
            ]
        return targets

    def _target(self, place: Address, part: str, through: str, *, every_item: bool) -> Target:
        key = (place, part, through, every_item)
        if (target := self._known.get(key)) is None:
            target = self._known[key] = self._spell(place, part, through, every_item=every_item)
        return target

    def _spell(self, place: Address, part: str, through: str, *, every_item: bool) -> Target:
        law = place.law
        if law is THIS_LAW:
            state = self._outline.state(place)
            if state is State.MISSING and place.appendix and place.appendix != place.key.removeprefix(place.scope):
                place = Address(THIS_LAW, place.scope, appendix=place.appendix)  # a row of its table
                state = self._outline.state(place)
            if state is State.MISSING and self._outline.is_partial(place.scope):
                state = State.FORMER
            return Target(place.key, state, "", "", part, through, every_item)
        former = law.former or (law.amends and not place.scope)
        title = "改正前の" + law.title if law.former and not _SAYS_FORMER.search(law.title) else law.title
        return Target(
            place.key, State.FORMER if former else State.OUTSIDE, title, law.number, part, through, every_item
        )


def build_references(text: str, relations: dict[Chain, Relation], targets: Targets) -> tuple[Reference, ...]:
    """`relations` holds every list of the provision."""
    excluded = {
        chain.host: {target.provision for target in targets.of(chain.mentions) if not target.part}
        for chain in relations
        if chain.host and EXCLUDED.match(text, chain.end)
    }
    references = []
    for chain, relation in relations.items():
        for run in _unbroken_runs(chain, text):
            found = targets.of(run)
            if not found and _may_be_no_position(run[0]):
                continue
            if left_out := excluded.get(run[-1]):
                found = [target for target in found if target.provision not in left_out] or found
            # Equal targets are one object, and identity is far cheaper to hash.
            unique = tuple({id(target): target for target in found}.values() if len(run) > 1 else found)
            references.append(Reference(Span(run[0].start, run[-1].end), unique, relation))
    references.sort(key=lambda reference: reference.position)
    return tuple(references)


def build_rewordings(swaps: list[Swap], targets: Targets) -> tuple[Rewording, ...]:
    reworded = {
        host: targets.of(host.mentions)[:_MOST_REWORDED] for host in {host for swap in swaps for host in swap.hosts}
    }
    return tuple(
        Rewording(target, swap.old, swap.new) for swap in swaps for host in swap.hosts for target in reworded[host]
    )


def _may_be_no_position(mention: Pointer) -> bool:
    """A lone イ or 同表 that leads nowhere is more likely a letter, or a table within the paragraph."""
    form = mention.form
    return form.top >= Level.SUBITEM or (form.appendix is not None and form.relative)


def _unbroken_runs(chain: Chain, text: str) -> Iterator[list[Pointer]]:
    """One reference is one whole list, unless a parenthesis interrupts it."""
    run = [chain.mentions[0]]
    for mention in chain.mentions[1:]:
        if text[run[-1].end] in "（(" and not mention.closes_range:
            yield run
            run = []
        run.append(mention)
    yield run
