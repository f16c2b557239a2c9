"""The few paragraphs that are read together with a paragraph. Each is found on first use, and then kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from jobun.index.model import Backlink, Entry
from jobun.resolver.model import Relation, State, Target
from jobun.statute.model import LawInfo

_MOST_LINKS = 8
_KEPT = 3000


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A paragraph that another refers to."""

    id: int
    relation: Relation
    reference: int
    """The index among the other's references."""
    named: Target


class _Shelf(Protocol):
    def fetch(self, ids: Sequence[int]) -> Sequence[Entry]: ...

    def entries(self, law: LawInfo, key: str = "") -> Sequence[Entry]: ...

    def locate_ids(self, source: LawInfo, target: Target) -> range: ...

    def backlinks(self, entry: Entry, relations: Sequence[Relation] = (), limit: int = 200) -> Sequence[Backlink]: ...


class Neighbours:
    def __init__(self, shelf: _Shelf) -> None:
        self._shelf = shelf
        self.cited = lru_cache(_KEPT)(self._cited)
        self.citing = lru_cache(_KEPT)(self._citing)
        self.earlier = lru_cache(_KEPT)(self._earlier)

    def _earlier(self, entry_id: int) -> tuple[int, ...]:
        """The first paragraph of its article and the one before it, which set its scene without being cited."""
        entry = self._shelf.fetch([entry_id])[0]
        number, article = entry.provision.number, entry.provision.article_key
        siblings = self._shelf.entries(entry.law, article) if number > 1 else ()
        return tuple(other.id for other in siblings if other.provision.number in (1, number - 1))

    def _cited(self, entry_id: int) -> tuple[Neighbour, ...]:
        """The paragraphs that it refers to: the first few, since a long list says little about each member."""
        entry = self._shelf.fetch([entry_id])[0]
        references = entry.links.references[: 2 * _MOST_LINKS]
        found: dict[int, Neighbour] = {}
        for index, reference in enumerate(references):
            for target in reference.targets[:_MOST_LINKS]:
                is_near = "条" in target.provision or "項" in target.provision
                if len(found) < _MOST_LINKS and is_near and target.state in (State.FOUND, State.OUTSIDE):
                    for other in self._shelf.locate_ids(entry.law, target)[:2]:
                        if other != entry_id:
                            found.setdefault(other, Neighbour(other, reference.relation, index, target))
        return tuple(found.values())

    def _citing(self, entry_id: int) -> tuple[int, ...]:
        """The paragraphs that refer to it: the nearest in its own law, then those of orders that fill it in."""
        entry = self._shelf.fetch([entry_id])[0]
        relations = [relation for relation in Relation if relation is not Relation.USES_TERM]
        links = self._shelf.backlinks(entry, relations, 40)
        own = {link.source for link in links if link.law == entry.law and link.source != entry_id}
        filling = dict.fromkeys(link.source for link in links if link.relation is Relation.FILLS)
        return (*sorted(own, key=lambda source: (abs(source - entry_id), source))[:6], *list(filling)[:3])
