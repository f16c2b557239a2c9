"""A law's table of contents, as rows in the order of the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.lookup import entries_at
from jobun.index.browsing.lookups.pages import PER_PAGE, Paged, page_of
from jobun.index.shelf import Shelf
from jobun.statute.citation import parse_citation
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Division, LawInfo, Provision
from jobun.statute.places_json import law_json


@dataclass(frozen=True, slots=True)
class Heading:
    provision: str
    kind: str
    """division, supplement (附則), article, or appendix. A paragraph that stands in no article counts as one."""
    title: str
    """A division's title or an article's caption; 削除 for a deleted article."""
    depth: int
    articles: tuple[str, str] | None = None
    """The first and last that a division or 附則 holds, or that one deleted range covers."""

    def to_json(self) -> Json:
        held = {"first": self.articles[0], "last": self.articles[1]} if self.articles else {}
        return {"provision": self.provision, "kind": self.kind, "title": self.title, "depth": self.depth} | held


@dataclass(frozen=True, slots=True)
class Contents(Paged):
    law: LawInfo
    revisions: tuple[LawInfo, ...]
    """All that the library holds, oldest first."""
    headings: tuple[Heading, ...]

    def to_json(self) -> Json:
        return {
            **law_json(self.law),
            "revisions": [law_json(one)["revision"] for one in self.revisions],
            **self.page_json(),
            "contents": [one.to_json() for one in self.headings],
        }


def find_contents(
    shelf: Shelf,
    law: LawInfo,
    within: str | None = None,
    *,
    articles: bool = True,
    page: int = 1,
    per_page: int | None = PER_PAGE,
) -> Contents:
    """`within` is a division or a 附則. The articles of an amending law's 附則 are listed only when it is named."""
    entries = entries_at(shelf, law, parse_citation(within).key) if within else shelf.entries(law)
    divisions = {one.key: one for one in shelf.divisions(law)}
    rows = []
    for scope, group in groupby((entry.provision for entry in entries), lambda one: one.scope):
        provisions = list(group)
        if scope != MAIN:
            rows.append(Heading(scope, "supplement", "", 0, _ends(provisions)))
        if within or scope in (MAIN, ORIGINAL_SUPPLEMENT):
            rows += _headings(provisions, divisions, int(scope != MAIN))
    rows = [one for one in rows if articles or one.kind != "article"]
    return Contents(len(rows), page, per_page, law, tuple(shelf.revisions(law)), page_of(rows, page, per_page))


def _headings(provisions: Sequence[Provision], divisions: dict[str, Division], depth: int) -> Iterator[Heading]:
    """The divisions and articles at one depth, each division followed by what it holds."""

    def outermost(provision: Provision) -> Division | None:
        division = divisions.get(provision.division)
        while division and division.parent in divisions:
            division = divisions[division.parent]
        return division

    for division, group in groupby(provisions, outermost):
        held = list(group)
        if division:
            yield Heading(division.key, "division", division.title, depth, _ends(held))
            yield from _headings(held, {key: one for key, one in divisions.items() if one is not division}, depth + 1)
        else:
            yield from (_article(list(one), depth) for _, one in groupby(held, lambda one: one.article_key))


def _article(provisions: Sequence[Provision], depth: int) -> Heading:
    first = provisions[0]
    kind = "article" if first.number or first.key == "前文" else "appendix"
    title = "削除" if all(one.deleted for one in provisions) else first.caption
    return Heading(first.article_key, kind, title, depth, _ends(provisions) if first.through else None)


def _ends(provisions: Sequence[Provision]) -> tuple[str, str]:
    """Without the 附則 in front, which the row has."""
    first, last = provisions[0], provisions[-1]
    return first.article_key.removeprefix(first.scope), last.through or last.article_key.removeprefix(last.scope)
