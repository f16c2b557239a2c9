"""A law's table of contents, and its provisions grouped as a printed law groups them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.statute.citation import display
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Division, LawInfo

_LAST_STEP = re.compile(r"第[^第]*$")


@dataclass(frozen=True, slots=True)
class Article:
    """An article, or a paragraph or appendix that stands in none."""

    entries: tuple[Entry, ...]

    @property
    def key(self) -> str:
        return self.entries[0].provision.article_key

    @property
    def label(self) -> str:
        through = self.entries[0].provision.through
        return display(self.key) + (f"から{through}まで" if through else "")

    @property
    def caption(self) -> str:
        first = self.entries[0].provision
        return "削除" if first.deleted and len(self.entries) == 1 else first.caption


@dataclass(slots=True)
class Section:
    key: str
    title: str
    articles: list[Article] = field(default_factory=list)
    sections: list["Section"] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Contents:
    main: Section
    supplement: Section
    amendments: tuple[str, ...]
    """The scope of each amending law's 附則."""
    appendices: tuple[Article, ...]


def articles_of(entries: Sequence[Entry]) -> list[Article]:
    return [Article(tuple(group)) for _, group in groupby(entries, lambda entry: entry.provision.article_key)]


def division_title(division: Division) -> str:
    """第2節　老齢基礎年金"""
    step = _LAST_STEP.search(division.key)
    return f"{step[0] if step else division.key}　{division.title}"


def contents_of(shelf: Shelf, law: LawInfo) -> Contents:
    main, supplement = Section("", ""), Section(ORIGINAL_SUPPLEMENT, ORIGINAL_SUPPLEMENT)
    divisions = {division.key: division for division in shelf.divisions(law)}
    sections = {"": main}

    def section(key: str) -> Section:
        if key not in sections and key in divisions:
            sections[key] = Section(key, division_title(divisions[key]))
            section(divisions[key].parent).sections.append(sections[key])
        return sections.get(key, main)

    amendments: dict[str, None] = {}
    appendices = []
    for article in articles_of(shelf.entries(law)):
        first = article.entries[0].provision
        if first.scope == ORIGINAL_SUPPLEMENT:
            supplement.articles.append(article)
        elif first.scope != MAIN:
            amendments[first.scope] = None
        elif first.number or first.key == "前文":
            section(first.division).articles.append(article)
        else:
            appendices.append(article)
    return Contents(main, supplement, tuple(amendments), tuple(appendices))


def path_to(divisions: Sequence[Division], key: str) -> list[tuple[str, str]]:
    """The key and title of each division from the outermost to this one."""
    by_key = {division.key: division for division in divisions}
    path: list[tuple[str, str]] = []
    while division := by_key.pop(key, None):
        path.insert(0, (key, division_title(division)))
        key = division.parent
    return path
