"""What punishes a breach of a provision."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from jobun.index.browsing import penal
from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.lookups.pages import PER_PAGE, Paged, page_of
from jobun.index.browsing.penal import Link, Naming
from jobun.index.browsing.pointing import item_holding, key_holding
from jobun.index.browsing.provision_lists import Member, ProvisionList
from jobun.index.browsing.unsearched import Unsearched, unsearched
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.statute.model import LawInfo
from jobun.statute.places_json import place_json

CRIMINAL, NON_CRIMINAL, EMPLOYER = "criminal", "non_criminal", "employer"
CAVEAT = (
    "Only penalties that cite the provision are listed. Others describe the conduct without citing it, or enforce "
    "an order through the Act above it, so an empty list does not show that a breach goes unpunished."
)


@dataclass(frozen=True, slots=True)
class Penalty:
    law: LawInfo
    provision: str
    """The very item, where the offence is one."""
    kind: str
    """criminal (刑罰), non_criminal (過料) or employer (両罰規定)."""
    link: Link
    punishment: str
    """The law's words; pieces are joined by …"""
    text: str
    """The paragraph's sentences, and on a line of its own the item."""
    extends: tuple[str, ...] = ()
    """Of a 両罰規定: the penalties that it extends to the employer."""

    def to_json(self) -> Json:
        return place_json(self.law, self.provision) | {
            "kind": self.kind,
            "link": self.link.value,
            "punishment": self.punishment,
            "text": self.text,
            "extends": list(self.extends),
        }


@dataclass(frozen=True, slots=True)
class Penalties(Paged):
    law: LawInfo
    provision: str
    penalties: tuple[Penalty, ...]
    mentions: tuple[tuple[LawInfo, str], ...]
    """Further penalty provisions that cite it, seemingly only to say who or what they mean."""
    unsearched: Unsearched | None = None

    def to_json(self) -> Json:
        return {
            **place_json(self.law, self.provision),
            **self.page_json(),
            "penalties": [one.to_json() for one in self.penalties],
            "mentions": [place_json(*one) for one in self.mentions],
            "caveat": CAVEAT,
            "unsearched": self.unsearched and self.unsearched.to_json(),
        }


def find_penalties(shelf: Shelf, cited: ProvisionList, *, page: int = 1, per_page: int | None = PER_PAGE) -> Penalties:
    """The cited law's first, in the order of the text; then the 両罰規定 that extend them."""
    namings = [*_own(shelf, cited), *penal.namings(shelf, cited.members)]
    namings.sort(key=lambda one: (one.entry.law != cited.law, one.entry.law.law_id, one.entry.id, one.position))
    found: dict[tuple[int, str], Penalty] = {}
    for naming in namings:
        known = found.get(_place(naming))
        if naming.link is not Link.MENTION and (not known or known.link is Link.APPLIED):
            found[_place(naming)] = _penalty(shelf, naming)
    for (entry_id, key), penalty in list(found.items()):
        if penalty.kind != EMPLOYER:
            for naming in penal.employers_penalties(shelf, Member(key, shelf.fetch([entry_id]))):
                known = found.pop(_place(naming), None) or replace(_penalty(shelf, naming), link=penalty.link)
                found[_place(naming)] = replace(known, extends=tuple(dict.fromkeys((*known.extends, key))))
    mentions = dict.fromkeys((one.entry.law, _place(one)[1]) for one in namings if _place(one) not in found)
    rows = page_of(list(found.values()), page, per_page)
    return Penalties(len(found), page, per_page, cited.law, cited.key, rows, tuple(mentions), unsearched(shelf))


def _own(shelf: Shelf, cited: ProvisionList) -> Iterator[Naming]:
    """刑法235条 punishes by itself."""
    for member in cited.members:
        for entry in member.entries:
            if penal.sentencing(shelf, entry):
                yield Naming(entry, member.span_in(entry.provision), Link.OWN)


def _place(naming: Naming) -> tuple[int, str]:
    return naming.entry.id, key_holding(naming.entry.provision, naming.position)


def _penalty(shelf: Shelf, naming: Naming) -> Penalty:
    entry, provision = naming.entry, naming.entry.provision
    item = item_holding(provision, naming.position)
    holders = [one for one in provision.items if item and one is not item and one.span.covers(item.span)]
    lines = [provision.lead, *(Span(one.span.start, one.body.end) for one in holders), *([item.span] if item else [])]
    stating = (penal.sentencing(shelf, entry) or entry).provision
    employers = penal.punishes_employer(provision)
    span = employers or penal.punishment_in(stating, naming.position) or stating.lead
    pieces = [span.of(stating.text)]
    if item and "各号" in pieces[0]:  # 当該各号に定める罰金刑: the sum is the item's last column
        pieces += [*holders, item][0].body.of(provision.text).split("\u3000")[1:][-1:]
    kind = EMPLOYER if employers else NON_CRIMINAL if "過料" in "".join(pieces) else CRIMINAL
    text = "\n".join(one.of(provision.text) for one in lines) if item else provision.text
    return Penalty(entry.law, _place(naming)[1], kind, naming.link, "…".join(pieces), text)
