"""What became of each part of a law in its new text."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from jobun.index.browsing.drafting.pairing import Pairing
from jobun.index.browsing.drafting.tree import Kind, Node, Tree, unmerged_tables
from jobun.plumbing.sequences import in_step
from jobun.resolver.address import Address
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Law

Match = tuple[Node | None, Node | None]

_ALIKE_ELSEWHERE = 0.7
"""What leaves its article or paragraph must be liker than what stays, since nothing but its words speak for it."""
_SHORTEST_ELSEWHERE = 4


class Matching:
    """Goes down level by level: first within parents that match, then between any, and last by place alone."""

    def __init__(self, old: Law, new: Law) -> None:
        self.old, self.new = Tree(old, unmerged_tables(new)), Tree(new, unmerged_tables(old))
        self.became: dict[Node, Node] = {self.old.root: self.new.root}
        self.was: dict[Node, Node] = {self.new.root: self.old.root}
        self.rewritten: set[Node] = set()
        """The old nodes that are paired by their place, and not by their words."""
        ours, theirs = [self.old.root], [self.new.root]
        while ours and theirs:
            self._match_children(ours, theirs)
            ours, theirs = ([child for node in side for child in node.children] for side in (ours, theirs))

    def holder(self, place: Address) -> Node | None:
        """The old node at a place, or else the nearest above it: the rows of a table are cited like items."""
        wider = [place._replace(subitems=place.subitems[:depth]) for depth in range(len(place.subitems), -1, -1)]
        if place.item:
            wider.append(place._replace(item="", subitems=()))
        if place.article:
            wider.append(Address(scope=place.scope, article=place.article))
        return next((node for one in wider if (node := self.old.by_key.get(one.key))), None)

    def moved(self, place: Address) -> Address | None:
        """Where a place of the old text is now; None if it is gone. One that it never had stays as it is."""
        if (old := self.holder(place)) is None:
            return place
        new = self.became.get(old)
        if new is None or new.address is None or old.address is None or (new.deleted and not old.deleted):
            # An article of one paragraph may live on as a paragraph of another.
            heirs = [child.address for child in old.children if old.kind is Kind.ARTICLE]
            if old.deleted or (new is None and self._may_be_left_out(place)):
                return place
            return self.moved(heirs[0]) if len(heirs) == 1 and heirs[0] else None
        if old.key == place.key:
            return new.address
        subitems = new.address.subitems + place.subitems[len(old.address.subitems) :]
        paragraph = new.address.paragraph or (0 if place.appendix else place.paragraph)
        return new.address._replace(paragraph=paragraph, item=new.address.item or place.item, subitems=subitems)

    def heirs(self, place: Address) -> list[Address]:
        """As `moved`; but an article that is merged into others lives on in its paragraphs, if they all do."""
        if moved := self.moved(place):
            return [moved]
        paragraphs = self.paragraphs_of(place)
        return [now for _, now in paragraphs if now] if all(now for _, now in paragraphs) else []

    def paragraphs_of(self, place: Address) -> list[tuple[str, Address | None]]:
        """Each paragraph of an old article, and where it is now."""
        old = self.old.by_key.get(place.key)
        children = old.children if old and old.kind is Kind.ARTICLE else []
        return [(child.key, self.moved(child.address)) for child in children if child.address]

    def split_off(self, place: Address) -> list[tuple[str, Address]]:
        """The paragraphs that have left an article which stays, for a new one."""
        stays = self.old.by_key.get(place.key) in self.became
        return [
            (was, now)
            for was, now in (self.paragraphs_of(place) if stays else ())
            if now and (node := self.new.by_key.get(now.key)) and node.parent not in self.was
        ]

    def side_by_side(self, old: Sequence[Node], new: Sequence[Node]) -> list[Match]:
        """In the new order, with what has no match among them where it stood."""
        places = {node: place for place, node in enumerate(new)}
        pairs = {one: places[now] for one, node in enumerate(old) if (now := self.became.get(node)) in places}
        steady, gone_after, last = dict(in_step(list(pairs.items()))), defaultdict(list), -1
        for one, node in enumerate(old):
            last = steady.get(one, last)
            if one not in pairs:
                gone_after[last].append((node, None))
        origins = {other: old[one] for one, other in pairs.items()}
        rows: list[Match] = [*gone_after[-1]]
        for other, node in enumerate(new):
            rows += [(origins.get(other), node), *gone_after[other]]
        return rows

    def doubts(self) -> list[str]:
        old, new = self.old.provisions, self.new.provisions
        alike = sum(node in self.became and node not in self.rewritten for node in old)
        if 2 * alike >= min(len(old), len(new)):
            return []
        return [f"only {alike:,} of the old text's {len(old):,} provisions are in the new one; are they the same law?"]

    def _may_be_left_out(self, place: Address) -> bool:
        """e-Gov prints more or less of a 附則 from one text to the next."""
        is_excerpt = any(one.excerpt and one.scope == place.scope for one in self.new.law.supplements)
        return (is_excerpt or place.scope not in (MAIN, ORIGINAL_SUPPLEMENT)) and place.key not in self.new.by_key

    def _match_children(self, ours: Sequence[Node], theirs: Sequence[Node]) -> None:
        pairings = [one for old in ours if old in self.became for one in self._pairings(old, self.became[old])]
        for pairing in pairings:
            if pairing.old[0].kind is Kind.SCOPE:
                pairing.by_name(lambda node: node if node.key.startswith("(") else node.key)
            pairing.by_words()
            if pairing.old[0].kind is Kind.ARTICLE:
                pairing.by_remainder()
            pairing.by_likeness()
            pairing.by_order()
            pairing.by_likeness(_ALIKE_ELSEWHERE, lead=0)
            self._keep(pairing)
        placed = (self._by_place(pairing) for pairing in pairings if pairing.old[0].kind is Kind.PARAGRAPH)
        replaced = {pairing.old[one] for pairing in placed for one in pairing.pairs}
        for kind in (Kind.DIVISION, Kind.PARAGRAPH, Kind.ITEM):
            old, new = ([one for node in side for one in _of(node, kind)] for side in (ours, theirs))
            self._match_elsewhere(old, new, replaced)
        for pairing in map(self._by_place, pairings):
            self.rewritten.update(pairing.old[one] for one in pairing.pairs if pairing.old[one] not in self.became)
            self._keep(pairing)

    def _pairings(self, old: Node, new: Node) -> Iterator[Pairing]:
        if [*map(_sameness, old.children)] == [*map(_sameness, new.children)]:
            for one, other in zip(old.children, new.children, strict=True):
                self.became[one], self.was[other] = other, one
            return
        for kind in sorted({one.kind for one in old.children} & {one.kind for one in new.children}):
            yield Pairing(_of(old, kind), _of(new, kind))

    def _match_elsewhere(self, ours: Sequence[Node], theirs: Sequence[Node], replaced: Container[Node]) -> None:
        """A stock phrase, which the law has more than once, comes and goes with its article rather than moves.

        What is `replaced` by other words where it stands has not moved to a new article that only has its like.
        """
        if all(node in self.became for node in ours) or all(node in self.was for node in theirs):
            return
        scopes: dict[Node | None, tuple[list[Node], list[Node]]] = defaultdict(lambda: ([], []))
        for side, (nodes, matched) in enumerate(((ours, self.became), (theirs, self.was))):
            copies = Counter(node.words for node in nodes)
            for node in nodes:
                may_move = copies[node.words] == 1 or (node.parent in matched and not node.is_terse)
                if node not in matched and may_move and len(node.gist) >= _SHORTEST_ELSEWHERE:
                    scopes[node.scope if side else self.became.get(node.scope)][side].append(node)
        for old, new in scopes.values():
            pairing = Pairing(old, new)
            pairing.by_words()
            pairing.by_likeness(
                _ALIKE_ELSEWHERE, unless=lambda one, other: one in replaced and other.parent not in self.was
            )
            self._keep(pairing)

    def _by_place(self, before: Pairing) -> Pairing:
        if len(before.pairs) == min(len(before.old), len(before.new)):
            return before
        kept = {before.old[one]: before.new[other] for one, other in before.pairs.items()}
        new = [node for node in before.new if node not in self.was or self.was[node] in kept]
        pairing = Pairing([node for node in before.old if node not in self.became or node in kept], new)
        pairing.by_name(lambda node: kept.get(node, node))
        pairing.by_place()
        return pairing

    def _keep(self, pairing: Pairing) -> None:
        for one, other in pairing.pairs.items():
            self.became[pairing.old[one]], self.was[pairing.new[other]] = pairing.new[other], pairing.old[one]


def _of(node: Node, kind: Kind) -> list[Node]:
    return [child for child in node.children if child.kind is kind]


def _sameness(node: Node) -> tuple[Kind, str, str]:
    return node.kind, node.caption, node.words
