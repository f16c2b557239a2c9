"""What a law's later revisions do to it, gathered by the article that a reader sees now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from jobun.index.browsing.changes import Change, ChangeKind, later_revisions, provision_changes, stored_law
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.shelf import Shelf
from jobun.statute.dates import today
from jobun.statute.model import LawInfo, Provision

_LAWS_KEPT = 16
_NAMES = {
    ChangeKind.CHANGED: "改正",
    ChangeKind.ADDED: "新設",
    ChangeKind.REMOVED: "削除",
    ChangeKind.MOVED: "番号変更",
}


@dataclass(frozen=True, slots=True)
class Slot:
    """An article's line in the contents, which it keeps however it is renumbered."""

    key: str
    born: LawInfo | None = None
    """The later revision that brings it, if the one being read lacks it."""


@dataclass(frozen=True, slots=True)
class Amendment:
    """All that one revision does to one article."""

    slot: Slot
    kind: ChangeKind
    changes: tuple[Change, ...]
    becomes: str
    """The article's key in that revision. If it is gone, that of the one that took it in, or empty."""
    follows: Slot | None = None
    """For a new article, the one before it."""

    @property
    def law(self) -> LawInfo:
        return self.changes[0].law

    @property
    def first(self) -> Provision:
        """The first provision that changes: as it was, unless the article is new."""
        was = [change.before for change in self.changes if self.kind is not ChangeKind.ADDED]
        own = [one for one in was if one and one.article_key == self.slot.key]
        return next(filter(None, [*own, *was, *(change.after for change in self.changes)]))

    @property
    def label(self) -> str:
        """A reader of an old revision sees changes that have long been in force."""
        name = _NAMES[self.kind]
        return f"{name}予定" if self.law.revision and self.law.revision > today() else f"のちに{name}"


@lru_cache(_LAWS_KEPT)
def amendments_of(shelf: Shelf, law: LawInfo) -> tuple[Amendment, ...]:
    """The soonest revision first, and within it in the order of the text."""
    found: list[Amendment] = []
    slots: dict[str, Slot] = {}
    for old, new in pairwise([law, *later_revisions(shelf, law)]):
        matching = Matching(stored_law(shelf, old), stored_law(shelf, new))
        changes = [replace(change, is_next=old is law) for change in provision_changes(matching)]
        provisions = matching.new.law.provisions
        sources = _sources(provisions, changes) | dict.fromkeys(_new_articles(matching), "")
        later = {key: slots.get(source, Slot(source)) if source else Slot(key, new) for key, source in sources.items()}
        found += _by_article(changes, slots, later, {one.article_key for one in provisions if not one.deleted})
        slots = later
    return tuple(found)


def _new_articles(matching: Matching) -> Iterator[str]:
    """They are new even where they take over paragraphs of others."""
    for node in matching.new.provisions:
        if node.provision and node.provision.article and not node.deleted and node.parent not in matching.was:
            yield node.provision.article_key


def _sources(provisions: Sequence[Provision], changes: Sequence[Change]) -> dict[str, str]:
    """For each article of the new revision, the one that it was; empty for a new one."""
    by_key = {change.after.key: change for change in changes if change.after}
    origins: dict[str, list[str]] = defaultdict(list)
    for provision in provisions:
        before = by_key[provision.key].before if provision.key in by_key else provision
        origins[provision.article_key].append(before.article_key if before else "")
    return {key: key if key in its else next(filter(None, its), "") for key, its in origins.items()}


def _by_article(
    changes: Sequence[Change], was: dict[str, Slot], becomes: dict[str, Slot], standing: set[str]
) -> Iterator[Amendment]:
    grouped: dict[Slot, list[Change]] = defaultdict(list)
    exchanging: set[Slot] = set()
    for change in changes:
        slots = [was.get(change.before.article_key, Slot(change.before.article_key))] if change.before else []
        slots += [becomes[change.after.article_key]] if change.after else []
        for slot in dict.fromkeys(slots):  # a paragraph that moves to another article changes both
            grouped[slot].append(change)
        exchanging.update(slots if len(set(slots)) > 1 else ())
    kept = {becomes[key]: key for key in standing}
    earlier = {slot: before for before, slot in pairwise(becomes.values())}
    for slot, its in grouped.items():
        key = kept.get(slot) or next((change.after.article_key for change in its if change.after), "")
        if slot.born == its[0].law:
            yield Amendment(slot, ChangeKind.ADDED, tuple(its), key, earlier.get(slot))
        elif slot not in kept:
            yield Amendment(slot, ChangeKind.REMOVED, tuple(its), key)
        else:
            only_moves = slot not in exchanging and all(change.kind is ChangeKind.MOVED for change in its)
            yield Amendment(slot, ChangeKind.MOVED if only_moves else ChangeKind.CHANGED, tuple(its), key)
