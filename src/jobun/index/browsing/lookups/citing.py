"""Every paragraph on the shelf that cites a provision, with the words that do."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from jobun.errors import InputError
from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.lookups.pages import PER_PAGE, Paged, page_of
from jobun.index.browsing.pointing import POSITIONAL, Extent, Pointer, key_holding
from jobun.index.browsing.provision_lists import ProvisionList
from jobun.index.browsing.search import LawCount
from jobun.index.browsing.unsearched import Unsearched, unsearched
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.resolver.model import Reference, Relation
from jobun.statute.model import LawInfo
from jobun.statute.places_json import place_json

_BEFORE, _AFTER = 30, 50


@dataclass(frozen=True, slots=True)
class CitingWords:
    provision: str
    """The item in which they stand, else the paragraph."""
    position: str
    """法第三十二条第一項, 前条"""
    context: str
    """The same with the words around it; … marks a cut."""
    relation: Relation
    targets: tuple[str, ...]
    """What it names of the provisions asked about."""
    is_broader: bool
    """It names only the article or paragraph that holds them."""

    def to_json(self) -> Json:
        return {
            "provision": self.provision,
            "position": self.position,
            "context": self.context,
            "relation": self.relation.value,
            "targets": list(self.targets),
            "broader": self.is_broader,
        }


@dataclass(frozen=True, slots=True)
class CitingParagraph:
    law: LawInfo
    provision: str
    caption: str
    references: tuple[CitingWords, ...]

    def to_json(self) -> Json:
        references = [one.to_json() for one in self.references]
        return place_json(self.law, self.provision) | {"caption": self.caption, "references": references}


@dataclass(frozen=True, slots=True)
class Citing(Paged):
    law: LawInfo
    provision: str
    paragraphs: tuple[CitingParagraph, ...]
    laws: tuple[LawCount, ...]
    """Over all pages, in their order."""
    unsearched: Unsearched | None = None

    def to_json(self) -> Json:
        return {
            **place_json(self.law, self.provision),
            **self.page_json(),
            "citing": [one.to_json() for one in self.paragraphs],
            "law_count": len(self.laws),
            "laws": [one.to_json() for one in self.laws],
            "unsearched": self.unsearched and self.unsearched.to_json(),
        }


def find_citing(
    shelf: Shelf,
    cited: ProvisionList,
    laws: Collection[LawInfo] = (),
    relation: str | None = None,
    *,
    page: int = 1,
    per_page: int | None = PER_PAGE,
) -> Citing:
    """The cited law first, then its orders, then other laws by id. `laws` keeps to the paragraphs of those."""
    if relation and relation not in tuple(Relation):
        raise InputError(f"the relation is one of {', '.join(Relation)}")
    relations = [Relation(relation)] if relation else POSITIONAL
    extent, found = Extent(shelf, cited.members), []
    for source in extent.sources(relations):
        pointers = _pointers(extent, source, relations) if not laws or source.law in laws else []
        if words := tuple(dict.fromkeys(_words(source, one) for one in pointers)):
            found.append(CitingParagraph(source.law, source.provision.key, source.provision.caption, words))
    found.sort(key=lambda one: (one.law != cited.law, not one.law.title.startswith(cited.law.title), one.law.law_id))
    counts = tuple(LawCount(*row) for row in Counter(one.law for one in found).items())
    rows, passed_over = page_of(found, page, per_page), None if laws else unsearched(shelf)
    return Citing(len(found), page, per_page, cited.law, cited.key, rows, counts, passed_over)


def _pointers(extent: Extent, source: Entry, relations: Sequence[Relation]) -> list[Pointer]:
    references = (one for one in _references(source) if one.relation in relations)
    pointers = [one for one in extent.pointers(source, references) if not extent.is_inward(source, one)]
    if pointers or Relation.REWORDS not in relations:
        return pointers
    # A table of 読替え may name its provision once, or in another paragraph.
    reworded = (Reference(one.old, (one.target,), Relation.REWORDS) for one in source.links.rewordings)
    return list(extent.pointers(source, reworded))[:1]


def _references(source: Entry) -> Iterator[Reference]:
    yield from source.links.references
    yield from (Reference(use.spans[0], (use.definition,), Relation.USES_TERM) for use in source.links.terms)


def _words(source: Entry, pointer: Pointer) -> CitingWords:
    text, position = source.provision.text, pointer.reference.position
    targets = (one.provision + (f"から{one.through}まで" if one.through else "") for one in pointer.targets)
    return CitingWords(
        key_holding(source.provision, position),
        position.of(text),
        _context(text, position),
        pointer.reference.relation,
        tuple(dict.fromkeys(targets)),
        pointer.is_broader,
    )


def _context(text: str, position: Span) -> str:
    before, after = text[: position.start].rpartition("\n")[2], text[position.end :].partition("\n")[0]
    opening, closing = "…" * (len(before) > _BEFORE), "…" * (len(after) > _AFTER)
    return opening + before[-_BEFORE:] + position.of(text) + after[:_AFTER] + closing
