"""Where positions lead in one text of the amended law, whether they stand in it or in rules that cite it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jobun.resolver.address import THIS_LAW, Address, LawName
from jobun.resolver.lists import Pointer
from jobun.resolver.outline import Outline
from jobun.resolver.pointers import Passage
from jobun.resolver.steps import members, walk


@dataclass(frozen=True, slots=True)
class View:
    outline: Outline
    names_it: Callable[[LawName], bool] | None = None
    """For rules: whether a name of theirs means the amended law."""

    def origin(self, pointer: Pointer) -> Address | None:
        """Where it starts from; None if that is in any other law."""
        origin = pointer.origin
        if origin and (self.names_it(origin.law) if self.names_it else origin.law is THIS_LAW):
            return origin._replace(law=THIS_LAW)
        return None

    def places(self, pointer: Pointer) -> list[Address]:
        if self.names_it is None:
            return [place for place in pointer.places if place.law is THIS_LAW]
        origin = self.origin(pointer)
        return walk(self.outline, origin, pointer.form) if origin and pointer.places else []

    def spanned(self, ends: Sequence[list[Address]]) -> list[Address]:
        """The places of one position, or of the two ends of a range with all between them."""
        between = members(self.outline, ends[0][-1], ends[1][0]) if len(ends) == 2 and all(ends) else None
        return [place for places in (*ends, between or ()) for place in places]

    def here(self, passage: Passage, pointer: Pointer) -> Address:
        item, subitems = self.outline.items(passage.provision.key).path_at(pointer.position)
        return self.outline.address_of(passage.provision)._replace(item=item, subitems=subitems)

    def starts_here(self, passage: Passage, pointer: Pointer) -> bool:
        """From the provision that it stands in, and not from one that it quotes or goes on from."""
        origin, provision = pointer.origin, passage.provision
        if self.names_it or origin is None or pointer in passage.follows:
            return False
        if origin.key == origin.division:
            return origin.division == provision.division and not (pointer.previous or pointer.quote)
        return origin.paragraph_key == provision.key and not pointer.quote
