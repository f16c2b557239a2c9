"""The very words by which other provisions point to some provisions, down to the item."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from jobun.index.browsing.provision_lists import Member, item_at
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.japanese.span import Span
from jobun.resolver.model import Reference, Relation, Target
from jobun.statute.model import Item, LawInfo, Provision

POSITIONAL = tuple(relation for relation in Relation if relation is not Relation.USES_TERM)
_OFFSET_BITS = 32
_READ_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Pointer:
    """A reference, with those of its targets that reach the extent."""

    reference: Reference
    targets: tuple[Target, ...]
    is_broader: bool
    """It names only something that holds the extent: the article of a paragraph, the paragraph of an item."""


class Extent:
    """Where some members stand. A place is an entry's id and then an offset in its text, as one number,
    so that spans compare articles, ranges and items alike."""

    def __init__(self, shelf: Shelf, members: Sequence[Member]) -> None:
        self._shelf, self._members = shelf, members
        self.runs: list[Span] = []
        for span in sorted(_places(one.entries[0], one.key, one.entries[-1], one.key) for one in members):
            joined = self.runs.pop() if self.runs and span.start <= self.runs[-1].end else span
            self.runs.append(Span(joined.start, max(joined.end, span.end)))

    def sources(self, relations: Sequence[Relation] = POSITIONAL, *, with_divisions: bool = False) -> Iterator[Entry]:
        """The provisions that may point here, law by law. `with_divisions`: also by naming a chapter that holds it."""
        keys: dict[LawInfo, set[str]] = {}
        ids: set[int] = set()
        for member in self._members:
            own = keys.setdefault(member.law, set())
            own |= {member.key, *(entry.provision.key for entry in member.entries)}
            own |= self._divisions(member, above=with_divisions)
            # A link within one paragraph counts only between its items: 前号.
            ids |= {member.entries[0].id} if paragraph_key(member.key) != member.key else set()
        ids |= {link.source for law, own in keys.items() for link in self._shelf.links_into(law, own, relations)}
        return fetch_lazily(self._shelf, sorted(ids))

    def pointers(self, source: Entry, references: Iterable[Reference]) -> Iterator[Pointer]:
        """Those of the source's references that reach here."""
        for reference in references:
            places = {target: self.places_of(source.law, target) for target in reference.targets}
            if reaching := [one for one, span in places.items() if any(run.overlaps(span) for run in self.runs)]:
                is_named = any(
                    one.through or one.every_item or any(run.covers(places[one]) for run in self.runs)
                    for one in reaching
                )
                yield Pointer(reference, tuple(reaching), not is_named)

    def is_inward(self, source: Entry, pointer: Pointer) -> bool:
        """次の各号 and この項 point into their own paragraph. Only one item naming another (前号) counts as citing."""
        own = _places(source, source.provision.key, source, source.provision.key)
        places = (self.places_of(source.law, target) for target in pointer.targets)
        if any(not own.covers(one) for one in places) and not all(own.covers(run) for run in self.runs):
            return False
        is_in_item = item_holding(source.provision, pointer.reference.position)
        return pointer.is_broader or not is_in_item or any(run.covers(own) for run in self.runs)

    def places_of(self, source: LawInfo, target: Target) -> Span:
        """Empty for a target that is not on the shelf."""
        ids = self._shelf.locate_ids(source, target)
        whole = Span(ids.start << _OFFSET_BITS, ids.stop << _OFFSET_BITS)
        last = target.through or target.provision
        names_items = any(paragraph_key(key) != key for key in (target.provision, last))
        if not names_items or not any(run.overlaps(whole) for run in self.runs):
            return whole
        first_entry, last_entry = self._shelf.fetch([ids[0], ids[-1]])
        return _places(first_entry, target.provision, last_entry, last)

    def _divisions(self, member: Member, *, above: bool) -> set[str]:
        """A division's key begins with that of its parent."""
        keys, own = [one.key for one in self._shelf.divisions(member.law)], member.entries[0].provision.division
        return {key for key in keys if key.startswith(member.key) or (above and own.startswith(key))}


def item_holding(provision: Provision, span: Span) -> Item | None:
    """The innermost."""
    return next((item for item in reversed(provision.items) if item.span.covers(span)), None)


def key_holding(provision: Provision, span: Span) -> str:
    """The full key of the innermost item that holds the span, else the paragraph's."""
    item = item_holding(provision, span)
    return provision.key + (item.key if item else "")


def fetch_lazily(shelf: Shelf, ids: Sequence[int]) -> Iterator[Entry]:
    for start in range(0, len(ids), _READ_AT_ONCE):
        yield from shelf.fetch(ids[start : start + _READ_AT_ONCE])


def _places(first: Entry, first_key: str, last: Entry, last_key: str) -> Span:
    start, end = _item_span(first.provision, first_key), _item_span(last.provision, last_key)
    return Span(
        (first.id << _OFFSET_BITS) + (start.start if start else 0),
        (last.id << _OFFSET_BITS) + (end.end if end else 1 << _OFFSET_BITS),
    )


def _item_span(provision: Provision, key: str) -> Span | None:
    """None where the key names no item. An item that the paragraph lacks stands at its start, apart from the rest."""
    if paragraph_key(key) == key:
        return None
    # A link into an amending law's 附則 holds that law's number apart from its key.
    item = item_at(provision, provision.key + key.partition("項")[2] if "項" in key else key)
    return item.span if item else Span(0, 1)
