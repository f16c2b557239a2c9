"""All that a citation names, be it one provision, a range or a list over several laws."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from jobun.errors import InputError
from jobun.index.browsing.lookup import entries_at, find_law, item_key
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.japanese.span import Span
from jobun.statute.citation import LONGEST_CITATION, display
from jobun.statute.item_index import item_named
from jobun.statute.model import Item, LawInfo, Provision
from jobun.statute.section_numbers import LISTED, numbers_of, section_key

if TYPE_CHECKING:
    from jobun.statute.citation_lists import CitedRange

MOST_IN_A_LIST = 3000
"""Paragraphs. All the articles of 民法 have fewer."""


class TooManyProvisionsError(InputError):
    """A range or list that covers more than may be read at once."""


@dataclass(frozen=True, slots=True)
class Member:
    """One division, article, paragraph, item or appendix."""

    key: str
    entries: Sequence[Entry]
    narrowed: Span | None = None
    """Where it is only some sentences of its one entry, such as a ただし書."""

    @property
    def law(self) -> LawInfo:
        return self.entries[0].law

    @property
    def text(self) -> str:
        return "\n".join(self.span_in(entry.provision).of(entry.provision.text) for entry in self.entries)

    def span_in(self, provision: Provision) -> Span:
        item = item_at(provision, self.key)
        return self.narrowed or (item.span if item else Span(0, len(provision.text)))


@dataclass(frozen=True, slots=True)
class ProvisionList:
    key: str
    """第12条第4項, 第32条から第36条まで or 第709条、刑法第199条: another law than the first has its title in front."""
    members: tuple[Member, ...]
    """In the order cited, with each range spelled out."""

    @property
    def law(self) -> LawInfo:
        return self.members[0].law

    @property
    def entries(self) -> list[Entry]:
        return list({entry.id: entry for member in self.members for entry in member.entries}.values())


def find_provisions(
    shelf: Shelf, citation: str, law: str = "", law_named: Callable[[Shelf, str], LawInfo] = find_law
) -> ProvisionList:
    """Reads 労基法32条から36条まで or 民法709条、710条. `law` is used where the citation names none."""
    names: list[str] = []
    members: dict[tuple[str, str], Member] = {}
    ranges, previous = cited_ranges(shelf, citation, law), None
    for cited in ranges:
        info = law_named(shelf, cited.law or law)
        title = info.title if previous not in (None, info) else ""
        names.append(title + cited.key + (f"から{cited.through}まで" if cited.through else ""))
        members |= {(info.law_id, one.key): one for one in members_of(shelf, info, cited)}
        previous = info
        if len(ranges) > 1:
            _check_size(sum(len(one.entries) for one in members.values()))
    return ProvisionList("、".join(dict.fromkeys(names)), tuple(members.values()))


def cited_ranges(shelf: Shelf, citation: str, law: str = "") -> "list[CitedRange]":
    from jobun.statute.citation_lists import parse_citations  # which a question need not load

    titles = [law.title for law in shelf.laws() if law.title in citation]
    typed, start = re.sub(r"(?<=\d)[,，](?=\d+[.．]\d)", "、", citation.strip()), 0
    # 2.1 becomes its key, which only the text of its law can tell.
    while len(typed) <= LONGEST_CITATION and (found := LISTED.search(typed, start)):
        before, start = typed[: found.start()], found.end()
        if not any(found[0] in title and title not in before for title in titles):
            numbers = numbers_of(found[1])
            info = find_law(shelf, parse_citations(f"{before}第{numbers[0]}条", titles)[-1].law or law)
            key = section_key(numbers, [entry.provision for entry in shelf.entries(info, f"第{numbers[0]}条")])
            typed, start = before + key + typed[found.end() :], len(before + key)
    return parse_citations(typed, titles)


def item_at(provision: Provision, key: str) -> Item | None:
    """The item with this full key, if the key names one and the paragraph has it."""
    return item_named(provision, own) if (own := item_key(provision, key)) else None


def members_of(shelf: Shelf, law: LawInfo, cited: "CitedRange") -> Iterator[Member]:
    first = entries_at(shelf, law, cited.key)
    if not cited.through:
        yield Member(cited.key, first)
        return
    entries = _between(shelf, cited, first[0], entries_at(shelf, law, cited.through)[-1])
    if "項" not in cited.key + cited.through:
        for key, article in groupby(entries, lambda entry: entry.provision.article_key):
            yield Member(key, tuple(article))
        return
    for entry in entries:
        ends = (cited.key if entry is entries[0] else "", cited.through if entry is entries[-1] else "")
        yield from (Member(key, (entry,)) for key in _keys_within(entry.provision, *ends))


def _between(shelf: Shelf, cited: "CitedRange", first: Entry, last: Entry) -> Sequence[Entry]:
    """A branch article (第32条の2) is a sibling, so a range follows the order of the text."""
    start = Member(cited.key, (first,)).span_in(first.provision).start
    end = Member(cited.through, (last,)).span_in(last.provision).end
    if (first.id, start) >= (last.id, end):
        raise InputError(f"the range runs backwards: {display(cited.through)} stands before {display(cited.key)}")
    if first.provision.scope != last.provision.scope:
        raise InputError("a range stays within the main provisions or within one 附則; list the two parts")
    _check_size(last.id - first.id + 1)
    return shelf.fetch(range(first.id, last.id + 1))


def _keys_within(provision: Provision, first: str, last: str) -> list[str]:
    """The paragraph, or those of its items that a range takes which starts or ends among them."""
    start, end = (item_at(provision, key) if paragraph_key(key) != key else None for key in (first, last))
    if not (start or end):
        return [provision.key]
    within = Span(start.span.start if start else 0, end.span.end if end else len(provision.text))
    taken: list[Item] = []
    for item in provision.items:
        if within.covers(item.span) and not (taken and taken[-1].span.covers(item.span)):
            taken.append(item)
    return [provision.key + item.key for item in taken]


def _check_size(paragraphs: int) -> None:
    if paragraphs > MOST_IN_A_LIST:
        raise TooManyProvisionsError(f"a range or list covers at most {MOST_IN_A_LIST:,} paragraphs; cite fewer")
