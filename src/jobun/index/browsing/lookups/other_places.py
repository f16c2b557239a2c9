"""Where a quotation stands, if not where it was said to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, groupby, islice

from jobun.index.browsing.lookups.matching import compact, pieces_of
from jobun.index.browsing.lookups.quoting import find_quoted
from jobun.index.browsing.provision_lists import Member
from jobun.index.browsing.search import Phrases, every_hit
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import anchor_of
from jobun.statute.model import LawInfo

_MOST_FOUND, _MOST_TRIED, _MOST_REVISIONS = 5, 100, 10
_LONGEST_SOUGHT = 100


@dataclass(frozen=True, slots=True)
class Occurrence:
    law: LawInfo
    """The revision that has the words."""
    provision: str


def other_places(shelf: Shelf, law: LawInfo | None, key: str, quotation: str) -> tuple[Occurrence, ...]:
    """The first of these that has it: the same provision in other revisions, the rest of the law,
    the rest of its other revisions, other laws."""
    day = (law and law.revision) or shelf.day
    others = [one for one in shelf.revisions(law) if one != law] if law else []
    others.sort(key=lambda one: abs((one.revision or date.min) - day))
    stages = (
        (Member(key, shelf.entries(other, key)) for other in others),
        _articles(shelf, [law] if law else [], quotation),
        _articles(shelf, others[:_MOST_REVISIONS], quotation),
        _searched(shelf, quotation),
    )
    for stage in stages:
        quoted = (find_quoted([one], quotation) for one in islice(stage, _MOST_TRIED) if one.entries)
        found = (Occurrence(one.places[0][0].law, one.key) for one in quoted if one and not one.match.faults)
        if first := tuple(islice(found, _MOST_FOUND)):
            return first
    return ()


def _articles(shelf: Shelf, laws: Sequence[LawInfo], quotation: str) -> Iterator[Member]:
    """Those that hold the quotation's longest sentence."""
    sought = compact(_longest(quotation))
    for entries in chain.from_iterable(_by_article(shelf, law) for law in laws):
        if any(sought in compact(entry.provision.text) for entry in entries):
            yield Member("", entries)


def _by_article(shelf: Shelf, law: LawInfo) -> Iterator[list[Entry]]:
    return (list(group) for _, group in groupby(shelf.entries(law), lambda entry: entry.provision.article_key))


def _searched(shelf: Shelf, quotation: str) -> Iterator[Member]:
    for hit in every_hit(shelf, Phrases.of(_longest(quotation)[:_LONGEST_SOUGHT])):
        yield Member("", shelf.entries(hit.law, anchor_of(hit.provision)))


def _longest(quotation: str) -> str:
    """Of the runs without a space or a full stop, which a copy cannot have spaced otherwise."""
    runs = [run for piece in pieces_of(quotation) for run in piece.replace("。", "。 ").split()]
    return max(runs, key=len)
