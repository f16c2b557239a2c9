"""From phrases and filters to counts and hits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from typing import Self

from jobun.errors import InputError
from jobun.index.browsing.search.phrases import Phrases, parse_query
from jobun.index.browsing.search.results import LawCount, SearchHit, SearchResult
from jobun.index.browsing.search.snippets import merged, snippet_of
from jobun.index.browsing.unsearched import unsearched
from jobun.index.model import PER_PAGE, Pattern
from jobun.index.shelf import Shelf
from jobun.index.storage.store import Volume
from jobun.japanese.folding import folded, occurrences
from jobun.statute.kinds import LawKind, kind_named, kind_of
from jobun.statute.links import egov_url
from jobun.statute.model import LawInfo, Provision

MOST_PER_PAGE = 1000


class Part(StrEnum):
    MAIN = "main"
    """本則, with its preamble and appendices."""
    SUPPLEMENTARY = "supplementary"
    """The law's own 附則 and those of amending laws."""


_PARTS = {"main": Part.MAIN, "本則": Part.MAIN, "supplementary": Part.SUPPLEMENTARY, "附則": Part.SUPPLEMENTARY}


@dataclass(frozen=True, slots=True)
class Filters:
    """What is left empty keeps nothing out."""

    laws: tuple[LawInfo, ...] = ()
    kinds: tuple[LawKind, ...] = ()
    part: Part | None = None

    @classmethod
    def named(cls, laws: Iterable[LawInfo] = (), kind: str | Iterable[str] | None = (), part: str | None = "") -> Self:
        """With kinds and the part as they are typed, in English or Japanese. Commas part kinds."""
        typed = ",".join([kind] if isinstance(kind, str) else kind or ()).replace("、", ",")
        if part and part not in _PARTS:
            raise InputError("the part is main (本則) or supplementary (附則)")
        return cls(tuple(laws), tuple(map(kind_named, filter(None, typed.split(",")))), _PARTS.get(part or ""))


_EVERYWHERE = Filters()


def search(
    shelf: Shelf, query: str | Phrases, filters: Filters = _EVERYWHERE, *, page: int = 1, per_page: int = PER_PAGE
) -> SearchResult:
    """A string is read by `parse_query`. A page past the last has no hits."""
    if page < 1 or not 1 <= per_page <= MOST_PER_PAGE:
        raise InputError(f"pages count from 1, and hold from 1 to {MOST_PER_PAGE:,} hits")
    phrases = parse_query(query) if isinstance(query, str) else query
    pattern, counts = _counted(shelf, phrases, filters)
    hits = tuple(_hits(shelf, pattern, counts, (page - 1) * per_page, page * per_page))
    laws = tuple(LawCount(volume.info, count) for volume, count in counts)
    total, other = sum(count for _, count in counts), _respelled(shelf, phrases, filters)
    lacking = (
        None if filters.laws else unsearched(shelf, lambda law: not filters.kinds or kind_of(law) in filters.kinds)
    )
    return SearchResult(phrases, shelf.day, total, laws, hits, page, per_page, other, lacking)


def every_hit(shelf: Shelf, query: str | Phrases, filters: Filters = _EVERYWHERE) -> Iterator[SearchHit]:
    """All pages in one run, read only as far as it is looked at."""
    pattern, counts = _counted(shelf, parse_query(query) if isinstance(query, str) else query, filters)
    return _hits(shelf, pattern, counts, 0, sum(count for _, count in counts))


def _respelled(shelf: Shelf, phrases: Phrases, filters: Filters) -> Phrases | None:
    other = phrases.respelled(lambda phrase: bool(_counted(shelf, Phrases.of(phrase), filters)[1]))
    return other if other and _counted(shelf, other, filters)[1] else None


def _counted(shelf: Shelf, phrases: Phrases, filters: Filters) -> tuple[Pattern, list[tuple[Volume, int]]]:
    groups = tuple(tuple(map(folded, group)) for group in phrases.groups)
    supplementary = filters.part == Part.SUPPLEMENTARY if filters.part else None
    pattern = Pattern(groups, tuple(map(folded, phrases.excluded)), supplementary)
    return pattern, shelf.phrases.counts(pattern, filters.laws, filters.kinds)


def _hits(
    shelf: Shelf, pattern: Pattern, counts: Sequence[tuple[Volume, int]], start: int, stop: int
) -> Iterator[SearchHit]:
    wanted = list(chain(*pattern.groups))
    return (_hit(*found, wanted) for found in shelf.phrases.provisions(pattern, counts, start, stop))


def _hit(entry_id: int, law: LawInfo, provision: Provision, wanted: Sequence[str]) -> SearchHit:
    found = occurrences(provision.text, wanted)
    marks = merged(chain(*found))
    holders = (item.key for item in reversed(provision.items) if item.span.covers(marks[0]))
    item = next((provision.key + key for key in holders), None)
    snippet, url = snippet_of(provision.text, found, marks), egov_url(law, provision, item or "")
    return SearchHit(law, provision.key, item, provision.caption, provision.text, tuple(marks), snippet, url, entry_id)
