"""What differs between two revisions of a law, and what is about to change in a provision."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter

from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.statute.force import day_in_japanese, provisional_in_japanese, written_day
from jobun.statute.marks import OMISSION
from jobun.statute.model import LawInfo, Provision

_LEAST_LIKENESS = 0.5
_MOST_PAIRS = 10_000
_FOLDED = str.maketrans("っゃゅょ−", "つやゆよ-", "^_{}")

_Pair = tuple[Provision | None, Provision | None]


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
    """What later revisions in the library do to this provision, soonest first. Reads only its article in each."""
    later = later_revisions(shelf, entry.law)
    changes: list[Change] = []
    current: Provision | None = entry.provision
    for old, new in pairwise([entry.law, *later]):
        if current is None:
            break
        article = current.article_key
        pairs = _align(_provisions(shelf, old, article), _provisions(shelf, new, article))
        after = next((after for before, after in pairs if before and before.key == current.key), None)
        changes += [replace(change, is_next=new is later[0]) for change in _change(new, current, after)]
        current = None if after is None or after.deleted else after
    return changes


def later_revisions(shelf: Shelf, law: LawInfo) -> list[LawInfo]:
    return [other for other in shelf.revisions(law) if (other.revision or date.min) > (law.revision or date.min)]


def compare(shelf: Shelf, old: LawInfo, new: LawInfo, key: str = "") -> list[Change]:
    """Every change from one revision to another, in the order of the text; with a key, only within it."""
    pairs = _align(_provisions(shelf, old, ""), _provisions(shelf, new, ""))
    if key:
        was, becomes = ({provision.key for provision in _provisions(shelf, law, key)} for law in (old, new))
        pairs = [(one, other) for one, other in pairs if (one and one.key in was) or (other and other.key in becomes)]
    return [change for before, after in pairs for change in _change(new, before, after)]


def _provisions(shelf: Shelf, law: LawInfo, key: str) -> list[Provision]:
    return [entry.provision for entry in shelf.entries(law, key)]


def _change(law: LawInfo, before: Provision | None, after: Provision | None) -> Iterator[Change]:
    was, becomes = (provision if provision and not provision.deleted else None for provision in (before, after))
    if was and becomes:
        if _words(was) != _words(becomes):
            yield Change(ChangeKind.CHANGED, law, was, becomes)
        elif was.key != becomes.key:
            yield Change(ChangeKind.MOVED, law, was, becomes)
    elif was or becomes:
        yield Change(ChangeKind.REMOVED if was else ChangeKind.ADDED, law, was, becomes)


def _align(old: Sequence[Provision], new: Sequence[Provision]) -> list[_Pair]:
    """Pairs each provision with what it became. An inserted paragraph shifts the numbers, so words count first."""
    words = {id(provision): _words(provision) for provision in (*old, *new)}
    origin: dict[str, Provision] = {}
    for place in map(attrgetter, ("key", "article_key", "scope")):
        waiting: dict[tuple[str, str], list[Provision]] = defaultdict(list)
        for provision in _unpaired(old, origin):
            waiting[place(provision), words[id(provision)]].append(provision)
        for provision in new:
            if provision.key not in origin and (twins := waiting.get((place(provision), words[id(provision)]))):
                origin[provision.key] = twins.pop(0)
    articles: dict[str, tuple[list[Provision], list[Provision]]] = defaultdict(lambda: ([], []))
    for side, provisions in enumerate((_unpaired(old, origin), [one for one in new if one.key not in origin])):
        for provision in provisions:
            articles[provision.article_key][side].append(provision)
    for before, after in articles.values():
        origin |= _pair_reworded(before, after)
    return _in_order(old, new, origin)


def _pair_reworded(old: Sequence[Provision], new: Sequence[Provision]) -> dict[str, Provision]:
    """Within one article: the likest first, and then those with the same number."""
    few = len(old) * len(new) <= _MOST_PAIRS
    scored = [(_likeness(one, other), one, other) for one in old for other in new if few or one.key == other.key]
    origin: dict[str, Provision] = {}
    taken: set[str] = set()
    for likeness, one, other in sorted(scored, key=lambda row: (-row[0], row[1].key != row[2].key)):
        if (likeness >= _LEAST_LIKENESS or one.key == other.key) and one.key not in taken and other.key not in origin:
            origin[other.key] = one
            taken.add(one.key)
    return origin


def _in_order(old: Sequence[Provision], new: Sequence[Provision], origin: dict[str, Provision]) -> list[_Pair]:
    places = {provision.key: place for place, provision in enumerate(old)}
    placed: list[tuple[int, _Pair]] = []
    place = -1
    for provision in new:
        before = origin.get(provision.key)
        place = places[before.key] if before else place
        placed.append((place, (before, provision)))
    placed += [(places[provision.key], (provision, None)) for provision in _unpaired(old, origin)]
    return [pair for _, pair in sorted(placed, key=lambda row: row[0])]


def _unpaired(old: Sequence[Provision], origin: dict[str, Provision]) -> list[Provision]:
    paired = {provision.key for provision in origin.values()}
    return [provision for provision in old if provision.key not in paired]


def _likeness(one: Provision, other: Provision) -> float:
    ours, theirs = (set(pairwise(provision.text)) for provision in (one, other))
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def _words(provision: Provision) -> str:
    """Two copies of one text differ in spaces, widths, the size of their kana and our own marks."""
    return "".join(unicodedata.normalize("NFKC", OMISSION.sub("", provision.text)).split()).translate(_FOLDED)
