"""Checks a citation and a quotation against the text in force on a day."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import product

from jobun.errors import InputError, NotFoundError
from jobun.index.browsing.changes import coming_changes
from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.lookup import LIST_HINT, NotYetInForceError, entries_at, find_law, item_key
from jobun.index.browsing.lookups.differences import Difference, differences, nearest
from jobun.index.browsing.lookups.matching import pieces_of
from jobun.index.browsing.lookups.other_places import Occurrence, other_places
from jobun.index.browsing.lookups.quoting import Finding, Quoted, find_quoted
from jobun.index.browsing.lookups.sentence_parts import PARTS, may_be_a_clause, narrowed_to
from jobun.index.browsing.provision_lists import (
    Member,
    ProvisionList,
    cited_ranges,
    find_provisions,
    item_at,
    members_of,
)
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.statute import force
from jobun.statute.model import LawInfo
from jobun.statute.places_json import place_json

LONGEST_QUOTATION = 3000
_MOST_WATCHED = 20


class Verdict(StrEnum):
    EXACT = "exact"
    EQUIVALENT = "equivalent"
    EXCERPT = "excerpt"
    EXISTS = "exists"
    MISLEADING = "misleading"
    DIFFERS = "differs"
    ELSEWHERE = "elsewhere"
    OTHER_REVISION = "other_revision"
    DELETED = "deleted"
    MISSING = "missing"
    PART_UNCHECKED = "part_unchecked"
    REPEALED = "repealed"
    NOT_IN_FORCE = "not_in_force"
    NOT_IN_LIBRARY = "not_in_library"


_MESSAGES = {
    Verdict.EXACT: "The quotation is the law's, letter for letter.",
    Verdict.EQUIVALENT: "The quotation is the law's but for width, the size of kana or spacing.",
    Verdict.EXCERPT: "Each piece is the law's, in this order, and what … leaves out seems harmless.",
    Verdict.EXISTS: "The provision is in force. No quotation was checked.",
    Verdict.MISLEADING: "The words are there, but what is cut out may change their meaning.",
    Verdict.DIFFERS: "These are not the law's words.",
    Verdict.ELSEWHERE: "The words are not in this provision, but in another.",
    Verdict.OTHER_REVISION: "The words are not in the text in force on that day, but in another revision.",
    Verdict.DELETED: "The provision is deleted (削除).",
    Verdict.MISSING: "The law has no such provision on that day.",
    Verdict.PART_UNCHECKED: "That part is no sentence of its own, so it could not be checked; cite without it.",
    Verdict.REPEALED: "The law is no longer in force on that day.",
    Verdict.NOT_IN_FORCE: "The library holds only later texts of this law, so nothing could be checked.",
    Verdict.NOT_IN_LIBRARY: "The library does not hold this law, so nothing could be checked.",
}


@dataclass(frozen=True, slots=True)
class Verification:
    status: Verdict
    day: date
    law: LawInfo | None
    provision: str
    """As cited."""
    text: str = ""
    """The law's own words: the sentences quoted, or the nearest."""
    found: tuple[Occurrence, ...] = ()
    """Where the quotation stands: within the citation if it is right, else up to five other places."""
    differences: tuple[Difference, ...] = ()
    warnings: tuple[Finding, ...] = ()

    @property
    def ok(self) -> bool:
        return self.status in (Verdict.EXACT, Verdict.EQUIVALENT, Verdict.EXCERPT, Verdict.EXISTS)

    @property
    def message(self) -> str:
        return _MESSAGES[self.status]

    def to_json(self) -> Json:
        return {
            "ok": self.ok,
            "status": self.status.value,
            "message": self.message,
            "as_of": self.day.isoformat(),
            **place_json(self.law, self.provision),
            "text": self.text,
            "found": [place_json(one.law, one.provision) for one in self.found],
            "differences": [asdict(one) for one in self.differences],
            "warnings": [asdict(one) for one in self.warnings],
        }


def verify(shelf: Shelf, citation: str, quotation: str | None = None) -> Verification:
    """Without a quotation it checks the citation alone. Only input that cannot be read is an error."""
    quotation = None if quotation is None else _validated(quotation)
    result, cited = _standing(shelf, citation)
    key = result.provision
    if cited:
        result, members = _with_parts(shelf, citation, result, cited)
        if quotation:
            result = _compared(shelf, result, members, quotation) if members else result
            result = result if result.found else _in_other_part(result, cited, quotation)
    if quotation and not result.found:
        found = other_places(shelf, result.law, key, quotation)
        result = replace(result, found=found)
        if found and result.status is Verdict.DIFFERS:
            is_in_force = found[0].law in shelf.named(found[0].law.law_id)
            result = replace(result, status=Verdict.ELSEWHERE if is_in_force else Verdict.OTHER_REVISION)
    laws = dict.fromkeys(member.law for member in cited.members) if cited else filter(None, [result.law])
    for law in laws:
        result = _with_force(result, law)
    return result


def _validated(quotation: str) -> str:
    if len(quotation) > LONGEST_QUOTATION:
        raise InputError(f"a quotation has at most {LONGEST_QUOTATION:,} characters; check it in parts")
    if re.search("[\ud800-\udfff]", quotation):
        raise InputError("the quotation holds bytes that are not UTF-8")
    words = quotation.strip()
    inner = re.fullmatch('「(.*)」|『(.*)』|["“](.*)["”]', words, re.DOTALL)
    if inner and not re.match("[^「]*」", inner[inner.lastindex or 0]):
        words = inner[inner.lastindex or 0].strip()
    if not pieces_of(words):
        raise InputError("the quotation is empty; leave it out to check the citation alone")
    return words


def _standing(shelf: Shelf, citation: str) -> tuple[Verification, ProvisionList | None]:
    """The verdict on the citation alone, and its provisions where all of them are there."""
    for cited in cited_ranges(shelf, citation):
        try:
            law = find_law(shelf, cited.law)
        except NotFoundError as error:
            status = Verdict.NOT_IN_FORCE if isinstance(error, NotYetInForceError) else Verdict.NOT_IN_LIBRARY
            warnings = (Finding("library", str(error).removesuffix(f"; {LIST_HINT}")),)
            return Verification(status, shelf.day, None, cited.key, warnings=warnings), None
        for key in filter(None, (cited.key, cited.through)):
            if status_of_key := _absence(shelf, law, key):
                return Verification(status_of_key, shelf.day, law, key), None
    found = find_provisions(shelf, citation)
    return Verification(Verdict.EXISTS, shelf.day, found.law, found.key), found


def _with_parts(
    shelf: Shelf, citation: str, result: Verification, found: ProvisionList
) -> tuple[Verification, Sequence[Member]]:
    """The members, each kept to the 本文 or other part that is cited; none where it has no such part."""
    ranges, members = cited_ranges(shelf, citation), list[Member]()
    if not any(cited.part for cited in ranges):
        return result, found.members
    for cited in ranges:
        *before, last = members_of(shelf, find_law(shelf, cited.law), cited)
        narrowed = narrowed_to(last, cited.part) if cited.part else [last]
        if not narrowed and not may_be_a_clause(last, cited.part):
            return replace(result, status=Verdict.MISSING, law=last.law, provision=last.key + cited.part), ()
        result = result if narrowed else replace(result, status=Verdict.PART_UNCHECKED)
        members += [*before, *(narrowed or [last])]
    return replace(result, provision=result.provision + ranges[0].part * (len(ranges) == 1)), members


def _in_other_part(result: Verification, cited: ProvisionList, quotation: str) -> Verification:
    """Words of the ただし書 that are cited as the 本文, and the like."""
    if not find_quoted(cited.members, quotation):
        return result
    for part, member in product((*PARTS, ""), cited.members):
        if quoted := find_quoted(narrowed_to(member, part) if part else [member], quotation):
            status = Verdict.ELSEWHERE if result.status is Verdict.DIFFERS else result.status
            return replace(result, status=status, found=(Occurrence(member.law, quoted.key + part),))
    return result


def _absence(shelf: Shelf, law: LawInfo, key: str) -> Verdict | None:
    try:
        entries = entries_at(shelf, law, key)
    except NotFoundError:
        return Verdict.MISSING
    first = entries[0].provision
    if paragraph_key(key) == key or first.deleted or not first.number:
        return Verdict.DELETED if all(entry.provision.deleted for entry in entries) else None
    if item := item_at(first, key):
        return Verdict.DELETED if item.body.of(first.text).rstrip("。") == "削除" else None
    # `entries_at` lets any item pass where the paragraph has a deleted range of them.
    wanted = _numbers(item_key(first, key))
    ranges = [(_numbers(one.key), _numbers(one.through)) for one in first.items if one.through]
    return Verdict.DELETED if any(low <= wanted <= high for low, high in ranges) else Verdict.MISSING


def _numbers(key: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", key)]


def _compared(shelf: Shelf, result: Verification, members: Sequence[Member], quotation: str) -> Verification:
    if not (quoted := find_quoted(members, quotation)):
        text = "\n".join(member.text for member in members)
        actual = nearest(text, quotation).of(text)
        return replace(result, status=Verdict.DIFFERS, text=actual, differences=tuple(differences(quotation, actual)))
    match = quoted.match
    status = (
        Verdict.EXCERPT if match.gaps or match.spans[1:] else Verdict.EXACT if match.is_exact else Verdict.EQUIVALENT
    )
    status = status if result.ok else result.status
    return replace(
        result,
        status=status if match.is_sound else Verdict.MISLEADING,
        text=quoted.text,
        found=(Occurrence(quoted.places[0][0].law, quoted.key),),
        warnings=(*quoted.findings(), *_coming(shelf, quoted)),
    )


def _coming(shelf: Shelf, quoted: Quoted) -> Iterator[Finding]:
    for entry, _ in quoted.places[:_MOST_WATCHED]:
        for change in coming_changes(shelf, entry)[:1]:
            day = force.day_in_english(change.law)
            yield Finding("coming_change", f"{change.key} is {change.kind} in a later revision ({day}).")


def _with_force(result: Verification, law: LawInfo) -> Verification:
    warnings = list(result.warnings)
    if force.is_provisional(law):
        warnings.append(Finding("provisional_day", f"The day of this text is not fixed ({force.day_in_english(law)})."))
    if not law.repeal:
        return replace(result, warnings=tuple(warnings))
    ending = f"{law.title}: {force.repeal_in_english(law)}."
    if (law.repeal.day or date.min) > result.day:
        return replace(result, warnings=(*warnings, Finding("repealed", ending)))
    as_it_was = f" In its last text: {result.message}" if result.text else ""
    return replace(result, status=Verdict.REPEALED, warnings=(Finding("repealed", ending + as_it_was), *warnings))
