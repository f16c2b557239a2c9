"""Which position of the old text each position of the new one is. What has none was newly written."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.tree import Node, Tree, folded
from jobun.japanese.edits import edits
from jobun.japanese.span import Span
from jobun.plumbing.sequences import unique_pairs
from jobun.resolver.lists import Pointer
from jobun.resolver.pointers import Passage

_MASK = "§"
_SURROUNDINGS = 8


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """One reference: a list or range of positions."""

    passage: Passage
    pointers: tuple[Pointer, ...]

    @property
    def span(self) -> Span:
        return Span(self.pointers[0].start, self.pointers[-1].end)

    @property
    def words(self) -> str:
        return folded(self.span.of(self.passage.provision.text))

    @property
    def groups(self) -> list[tuple[Pointer, ...]]:
        """Its members: a position, or the two ends of a range."""
        groups: list[tuple[Pointer, ...]] = []
        for pointer in self.pointers:
            is_end = pointer.closes_range and groups and len(groups[-1]) == 1
            groups.append((*groups.pop(), pointer) if is_end else (pointer,))
        return groups

    def words_of(self, pointer: Pointer) -> str:
        return folded(self.passage.provision.text[pointer.start : pointer.end])


@dataclass(frozen=True, slots=True)
class Counterpart:
    passage: Passage
    pointer: Pointer
    is_untouched: bool = True
    """Its words are as they were."""
    shortened: tuple[Pointer, ...] = ()
    """All the members of its old list, if the new one has fewer."""
    is_carried: bool = False
    """It stands in another sentence than it did."""
    is_sure: bool = True
    """False where it may as well have been written for the new text."""


def runs_of(passage: Passage) -> list[Run]:
    """A parenthesis ends a list, though not a range."""
    text = passage.provision.text
    runs: dict[Pointer, list[Pointer]] = {}
    for pointer in passage.pointers:
        before = pointer.previous
        goes_on = before and (pointer.closes_range or text[before.end] not in "（(")
        runs[pointer] = runs[before] if before and goes_on else []
        runs[pointer].append(pointer)
    return [Run(passage, tuple(run)) for pointer, run in runs.items() if run[0] is pointer]


class Counterparts:
    def __init__(self, matching: Matching, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.of: dict[Pointer, Counterpart] = {}
        self.dropped: set[Pointer] = set()
        """The old positions that the drafter took out of words that stay."""
        ours = by_holder(matching.old, old)
        theirs = by_holder(matching.new, new)
        for (node, is_caption), runs in ours.items():
            if now := matching.became.get(node):
                self.dropped.update(pointer for run in runs for pointer in run.pointers)
                spans = [Span(0, len(one.caption)) if is_caption else one.span for one in (node, now)]
                for before, after in _paired_runs(runs, theirs.get((now, is_caption), []), *spans).items():
                    self._pair_members(before, after)

    def _pair_members(self, old: Run, new: Run) -> None:
        ours, theirs = ([run.words_of(pointer) for pointer in run.pointers] for run in (old, new))
        shortened = old.pointers if len(theirs) < len(ours) else ()
        for one, other in enumerate(range(len(ours))) if len(ours) == len(theirs) else unique_pairs(ours, theirs):
            is_untouched = ours[one] == theirs[other]
            self.of[new.pointers[other]] = Counterpart(old.passage, old.pointers[one], is_untouched, shortened)
            self.dropped.discard(old.pointers[one])


def by_holder(tree: Tree, passages: Sequence[Passage]) -> dict[tuple[Node, bool], list[Run]]:
    """The references in each node's own words, and in its caption."""
    held: dict[tuple[Node, bool], list[Run]] = defaultdict(list)
    for passage in passages:
        top = tree.provisions[passage.index]
        if passage.is_caption:
            held[top.parent if top.parent and passage.provision.article else top, True] += runs_of(passage)
            continue
        nodes = list(top.walk())
        for run in runs_of(passage):
            held[nodes[bisect_right(nodes, run.span.start, key=lambda node: node.span.start) - 1], False].append(run)
    return held


def _paired_runs(old: Sequence[Run], new: Sequence[Run], before: Span, after: Span) -> dict[Run, Run]:
    """By the words around them. By their own, a 第六条 mended from 第五条 would pass for the old 第六条."""
    if not new:
        return {}
    (ours, old_places), (theirs, new_places) = _masked(old, before), _masked(new, after)
    changes, pairs = edits(ours, theirs), {}
    for place, run in old_places.items():
        passed = bisect_right(changes, place, key=lambda change: change[0].start)
        gone, come = changes[passed - 1] if passed else (Span(0, 0), Span(0, 0))
        if place >= gone.end and (now := new_places.pop(place - gone.end + come.end, None)):
            pairs[run] = now
    # A reference may have moved with its clause, or been pushed on by a new clause that opens with another.
    unsure, left = [run for run in old if run not in pairs or pairs[run].words != run.words], [*new_places.values()]
    found = unique_pairs([*map(_in_context, unsure)], [*map(_in_context, left)])
    return pairs | {unsure[one]: left[other] for one, other in found}


def _masked(runs: Sequence[Run], span: Span) -> tuple[str, dict[int, Run]]:
    """The words with one sign for each reference, and where each sign stands."""
    text, pieces, places, done, length = runs[0].passage.provision.text, [], {}, span.start, 0
    for run in runs:
        pieces.append(folded(text[done : run.span.start]) + _MASK)
        length += len(pieces[-1])
        # A range with a parenthesis in it holds other references.
        done = run.pointers[0].end if any(char in run.words for char in "()") else run.span.end
        places[length - 1] = run
    return "".join(pieces) + folded(text[done : span.end]), places


def _in_context(run: Run) -> str:
    return run.words + folded(run.passage.provision.text[run.span.end : run.span.end + _SURROUNDINGS])
