"""A law's table of contents, and its provisions grouped as a printed law groups them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from jobun.assistant.web.coming import Amendment, Slot, amendments_of
from jobun.index.browsing.changes import ChangeKind
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.statute.citation import display
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Division, LawInfo
from jobun.statute.numbering import appendix_key

_LAST_STEP = re.compile(r"第[^第]*$")


@dataclass(frozen=True, slots=True)
class Article:
    """An article, or a paragraph or appendix that stands in none."""

    entries: tuple[Entry, ...]
    coming: tuple[Amendment, ...] = ()

    @property
    def key(self) -> str:
        return self.entries[0].provision.article_key

    @property
    def label(self) -> str:
        first = self.entries[0].provision
        return heading_of(self.key, first.caption)[0] + (f"から{first.through}まで" if first.through else "")

    @property
    def caption(self) -> str:
        first = self.entries[0].provision
        return "削除" if first.deleted and len(self.entries) == 1 else heading_of(self.key, first.caption)[1]

    @property
    def is_new(self) -> bool:
        """It is only in a later revision."""
        return any(amendment.kind is ChangeKind.ADDED for amendment in self.coming)


@dataclass(slots=True)
class Section:
    key: str
    title: str
    articles: list[Article] = field(default_factory=list)
    sections: list["Section"] = field(default_factory=list)

    @property
    def all_articles(self) -> list[Article]:
        return [*self.articles, *(article for inner in self.sections for article in inner.all_articles)]


@dataclass(frozen=True, slots=True)
class Contents:
    main: Section
    supplement: Section
    amending: tuple[Section, ...]
    """Each amending law's 附則."""
    appendices: tuple[Article, ...]


def articles_of(entries: Sequence[Entry]) -> list[Article]:
    return [Article(tuple(group)) for _, group in groupby(entries, lambda entry: entry.provision.article_key)]


def heading_of(key: str, caption: str) -> tuple[str, str]:
    """A provision's name and its caption. An appendix's title holds its number, so it stands in place of that."""
    before, number, after = display(key).partition(appendix_key(caption) or "\n")
    if not number or (before and not re.search(f"{ORIGINAL_SUPPLEMENT}(?:（.*）)?$", before)):
        return display(key), caption
    return before + (caption.removeprefix(ORIGINAL_SUPPLEMENT) if before else caption) + after, ""


def division_title(division: Division) -> str:
    """第2節　老齢基礎年金"""
    step = _LAST_STEP.search(division.key)
    return f"{step[0] if step else division.key}　{division.title}"


def contents_of(shelf: Shelf, law: LawInfo) -> Contents:
    """With the articles that later revisions add, each where it will stand."""
    main, supplement = Section("", ""), Section(ORIGINAL_SUPPLEMENT, ORIGINAL_SUPPLEMENT)
    divisions = {division.key: division for division in shelf.divisions(law)}
    sections = {"": main}

    def section(key: str) -> Section:
        if key not in sections and key in divisions:
            sections[key] = Section(key, division_title(divisions[key]))
            section(divisions[key].parent).sections.append(sections[key])
        return sections.get(key, main)

    amending: dict[str, Section] = {}
    appendices, division = [], ""
    for article in _with_coming(shelf, law):
        first = article.entries[0].provision
        if first.scope == ORIGINAL_SUPPLEMENT:
            supplement.articles.append(article)
        elif first.scope != MAIN:
            amending.setdefault(first.scope, Section(first.scope, display(first.scope))).articles.append(article)
        elif first.number or first.key == "前文":
            division = _coming_division(shelf, article, divisions, division) if article.is_new else first.division
            section(division).articles.append(article)
        else:
            appendices.append(article)
    return Contents(main, supplement, tuple(amending.values()), tuple(appendices))


def _with_coming(shelf: Shelf, law: LawInfo) -> Iterator[Article]:
    coming: dict[Slot, list[Amendment]] = defaultdict(list)
    following: dict[Slot | None, list[Slot]] = defaultdict(list)
    for amendment in amendments_of(shelf, law):
        coming[amendment.slot].append(amendment)
        if amendment.kind is ChangeKind.ADDED:
            following[amendment.follows].append(amendment.slot)

    def new_after(slot: Slot | None) -> Iterator[Article]:
        waiting = following.pop(slot, [])
        while waiting:
            new = waiting.pop()
            yield Article(tuple(shelf.entries(new.born or law, new.key)), tuple(coming[new]))
            waiting += following.pop(new, [])

    yield from new_after(None)
    for article in articles_of(shelf.entries(law)):
        yield replace(article, coming=tuple(coming[Slot(article.key)]))
        yield from new_after(Slot(article.key))
    while following:  # after a deleted article that only the later revision prints
        yield from new_after(next(iter(following)))


def _coming_division(shelf: Shelf, article: Article, known: dict[str, Division], last: str) -> str:
    """Where a new article is listed, as its revision may number divisions otherwise. A new one is added to `known`."""
    first = article.entries[0]
    later = {division.key: division for division in shelf.divisions(first.law)}
    own = later.get(first.provision.division)
    if own and known.get(own.key) == own:
        return own.key
    if own is None or own.key in known or (last in known and known[last].title == own.title):
        return last
    known.update({key: later[key] for key, _ in path_to(list(later.values()), own.key) if key not in known})
    return own.key


def path_to(divisions: Sequence[Division], key: str) -> list[tuple[str, str]]:
    """The key and title of each division from the outermost to this one."""
    by_key = {division.key: division for division in divisions}
    path: list[tuple[str, str]] = []
    while division := by_key.pop(key, None):
        path.insert(0, (key, division_title(division)))
        key = division.parent
    return path
