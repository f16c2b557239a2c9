"""What differs between two revisions of a law, and what is about to change in a provision."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.tree import Kind, Node, folded
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.statute.force import day_in_japanese, provisional_in_japanese, written_day
from jobun.statute.model import MAIN, Law, LawInfo, Provision

_PAIRS_KEPT = 8


class ChangeKind(StrEnum):
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"  # the same words under another number


_EFFECTS = {
    ChangeKind.CHANGED: "内容が変わっています",
    ChangeKind.ADDED: "新設されています",
    ChangeKind.REMOVED: "削除されています",
    ChangeKind.MOVED: "番号が変わっています",
}


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    law: LawInfo
    """The first revision in the library that has the change. One that the library lacks may have made it."""
    before: Provision | None
    after: Provision | None
    is_next: bool = True
    """False where other stored revisions come first."""
    is_recaptioned: bool = False

    @property
    def key(self) -> str:
        """As it was, unless it is new."""
        return next(provision.key for provision in (self.before, self.after) if provision)

    def notice(self, written: Callable[[date], str] = written_day) -> str:
        """For a citizen: what the library shows of a coming change, and what it cannot know."""
        return (
            f"収録されている{'次' if self.is_next else '後'}の版（{day_in_japanese(self.law, written)}）では、"
            f"この規定は{_EFFECTS[self.kind]}。間の版が収録されていない場合、実際の改正はこれより前のことがあります。"
            + provisional_in_japanese(self.law)
        )


def coming_changes(shelf: Shelf, entry: Entry) -> list[Change]:
    """What later revisions in the library do to this provision, soonest first."""
    later = later_revisions(shelf, entry.law)
    changes: list[Change] = []
    current: Provision | None = entry.provision
    for old, new in pairwise([entry.law, *later]):
        if current is None:
            break
        after = _successor(shelf, old, new, current)
        found = _change(new, current, after, with_caption=current.number <= 1 or not current.article)
        changes += [replace(change, is_next=new is later[0]) for change in found]
        current = None if after is None or after.deleted else after
    return changes


def later_revisions(shelf: Shelf, law: LawInfo) -> list[LawInfo]:
    return [other for other in shelf.revisions(law) if (other.revision or date.min) > (law.revision or date.min)]


def compare(shelf: Shelf, old: LawInfo, new: LawInfo, key: str = "") -> list[Change]:
    """Every change to a provision between two revisions, in the order of the text; with a key, only within it."""
    return provision_changes(Matching(stored_law(shelf, old), stored_law(shelf, new)), key)


def provision_changes(matching: Matching, key: str = "", *, with_deleted: bool = False) -> list[Change]:
    """`with_deleted` counts it as a change where a 第五条　削除 comes, goes or is renumbered."""
    changes: list[Change] = []
    captioned: set[str] = set()
    for old, new in matching.side_by_side(matching.old.provisions, matching.new.provisions):
        before, after = (node.provision if node else None for node in (old, new))
        # An article's caption changes once, with the first of its paragraphs that stays.
        article = after.article_key if after and old and new and _stay_together(matching, old, new) else ""
        if any(node and node.is_within(key) for node in (old, new)):
            with_caption = article not in captioned and article != ""
            as_text = with_deleted and all(one is None or one.deleted for one in (before, after))
            changes += _change(matching.new.law.info, before, after, with_caption=with_caption, as_text=as_text)
        captioned.add(article)
    return changes


def title_changes(matching: Matching) -> list[Change]:
    """As a provision whose key is 題名."""
    titles = (tree.law.info.title for tree in (matching.old, matching.new))
    before, after = (Provision("題名", MAIN, "", 0, title, Span(0, len(title))) for title in titles)
    return list(_change(matching.new.law.info, before, after, with_caption=False))


def division_changes(matching: Matching, key: str = "") -> list[Change]:
    """Each as a provision whose text is its title."""
    sides = ([node for node in tree.root.walk() if node.kind is Kind.DIVISION] for tree in (matching.old, matching.new))
    return [
        change
        for pair in matching.side_by_side(*sides)
        if any(node and node.is_within(key) for node in pair)
        for change in _change(matching.new.law.info, _titled(pair[0]), _titled(pair[1]), with_caption=False)
    ]


def stored_law(shelf: Shelf, law: LawInfo, key: str = "") -> Law:
    """With a key, only the provisions within it."""
    provisions = tuple(entry.provision for entry in shelf.entries(law, key))
    return Law(law, provisions) if key else Law(law, provisions, (*shelf.divisions(law),), (*shelf.supplements(law),))


def _successor(shelf: Shelf, old: LawInfo, new: LawInfo, provision: Provision) -> Provision | None:
    """Reads only its article in each revision, unless its words are not found there."""
    matching = Matching(*(stored_law(shelf, law, provision.article_key) for law in (old, new)))
    node = next((node for node in matching.old.provisions if node.provision == provision), None)
    if node and node in matching.became and matching.rewritten.isdisjoint((node, node.parent)):
        return matching.became[node].provision
    return _successors(shelf, old, new).get(provision.key)


@lru_cache(_PAIRS_KEPT)
def _successors(shelf: Shelf, old: LawInfo, new: LawInfo) -> dict[str, Provision | None]:
    matching = Matching(stored_law(shelf, old), stored_law(shelf, new))
    pairs = zip(matching.old.law.provisions, matching.old.provisions, strict=True)
    return {provision.key: matching.became[node].provision for provision, node in pairs if node in matching.became}


def _stay_together(matching: Matching, old: Node, new: Node) -> bool:
    return old.parent is not None and matching.became.get(old.parent) is new.parent


def _titled(division: Node | None) -> Provision | None:
    if division is None:
        return None
    return Provision(division.key, division.scope.key, "", 0, division.caption, Span(0, len(division.caption)))


def _change(
    law: LawInfo, before: Provision | None, after: Provision | None, *, with_caption: bool, as_text: bool = False
) -> Iterator[Change]:
    was, becomes = (one if one and (as_text or not one.deleted) else None for one in (before, after))
    if was and becomes:
        is_recaptioned = with_caption and folded(was.caption) != folded(becomes.caption)
        if is_recaptioned or (was.text != becomes.text and folded(was.text) != folded(becomes.text)):
            yield Change(ChangeKind.CHANGED, law, was, becomes, is_recaptioned=is_recaptioned)
        elif was.key != becomes.key:
            yield Change(ChangeKind.MOVED, law, was, becomes)
    elif was or becomes:
        yield Change(ChangeKind.REMOVED if was else ChangeKind.ADDED, law, was, becomes)
