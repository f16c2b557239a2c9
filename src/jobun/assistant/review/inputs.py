"""Rules and laws as a user names them: files, folders, uploads, or titles in the library."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.model import Review
from jobun.assistant.review.reviewing import Reviewer
from jobun.assistant.review.statutes import Statute
from jobun.errors import InputError, SourceError
from jobun.index.browsing.drafting.texts import Given, is_file
from jobun.index.browsing.lookup import find_law
from jobun.index.shelf import Shelf
from jobun.japanese.figures import figures
from jobun.resolver.pipeline import resolve
from jobun.statute.files import Source, Unreadable, iter_sources
from jobun.statute.model import Law, LawInfo
from jobun.statute.sources import ParsedLaw, read_laws

LONGEST_RULES = 300_000
"""Characters, in all."""
LONGEST_PARAGRAPH = 20_000
MOST_FIGURES, MOST_FIGURES_IN_PARAGRAPH = 5_000, 1_000
MOST_LAWS = 30
LONGEST_LAWS = 3_000_000

_ORDER = "(?:施行(?:令|規則|細則)|第.+[政省]令)"
_MISREAD = (
    "には、ファイルを正しく読み取れていないおそれのある箇所があります。その箇所は点検から漏れることがあるため、"
    "次に挙げる条項やページを原本と見比べてください。PDFの場合は、元のWordファイルで点検すると確実です。詳細（英語）："
)


def review(rules: Sequence[Given], against: Sequence[Given], shelf: Shelf | None, day: date) -> Review:
    """Without a shelf, all must be files."""
    if not rules or not against:
        raise InputError("name the rules to review, and at least one law to set them against")
    notes: list[str] = []
    own = list({law.provisions: law for law in _rules(rules, shelf, notes)}.values())
    _check_size(own)
    return reviewer_for(against, shelf, day).review(own, notes)


def _rules(given: Sequence[Given], shelf: Shelf | None, notes: list[str]) -> Iterator[Law]:
    for one in _each(given, shelf):
        if isinstance(one, ParsedLaw):
            notes += [f"{one.law.info.title}{_MISREAD}{'; '.join(one.warnings)}"] if one.warnings else []
            yield one.law
        else:
            yield Law(one.info, tuple(one.provisions))


def reviewer_for(given: Sequence[Given], shelf: Shelf | None, day: date) -> Reviewer:
    """Of these laws, and of their orders that the shelf has."""
    found: dict[str, Statute] = {}
    length = 0
    for one in _each(given, shelf):
        length += sum(len(each.text) for each in (one.law if isinstance(one, ParsedLaw) else one).provisions)
        if length > LONGEST_LAWS:
            raise InputError(f"the laws have more than {LONGEST_LAWS:,} characters; name fewer at a time")
        statute = Statute(one.law.info, one.law.provisions, resolve(one.law)) if isinstance(one, ParsedLaw) else one
        if found.setdefault(statute.info.title, statute).info != statute.info:
            raise InputError(f"two texts of {statute.info.title} were given; review against one at a time")
        if len(found) > MOST_LAWS:
            raise InputError(f"rules can be set against {MOST_LAWS} laws at a time")
    if shelf:
        for order in [order for title in found for order in _orders(shelf, title) if order.title not in found]:
            found[order.title] = _stored(shelf, order)
    return Reviewer(list(found.values()), day)


def _orders(shelf: Shelf, title: str) -> list[LawInfo]:
    pattern, others = re.compile(re.escape(title) + _ORDER), knowledge().orders.get(title, ())
    return [law for law in shelf.laws() if pattern.fullmatch(law.title) or law.title in others]


def _each(given: Sequence[Given], shelf: Shelf | None) -> Iterator[ParsedLaw | Statute]:
    for one in given:
        if isinstance(one, Source):
            yield from read_laws(one)
        elif isinstance(one, Path) or (isinstance(one, str) and is_file(one)):
            for source in iter_sources(one):
                if isinstance(source, Unreadable):
                    raise SourceError(str(source))
                yield from read_laws(source)
        elif shelf:
            yield _stored(shelf, find_law(shelf, one) if isinstance(one, str) else one)
        else:
            raise InputError(f"{one} is no file, and there is no library to look for it in; `jobun add` makes one")


def _stored(shelf: Shelf, law: LawInfo) -> Statute:
    entries = list(shelf.entries(law))
    return Statute(law, [one.provision for one in entries], [one.links for one in entries])


def _check_size(rules: Sequence[Law]) -> None:
    lengths = [len(one.text) for law in rules for one in law.provisions]
    if sum(lengths) > LONGEST_RULES:
        raise InputError(f"the rules have {sum(lengths):,} characters, and the limit is {LONGEST_RULES:,}")
    if max(lengths) > LONGEST_PARAGRAPH:
        raise InputError(f"a paragraph has {max(lengths):,} characters, and the limit is {LONGEST_PARAGRAPH:,}")
    counts = [len(figures(one.text)) for law in rules for one in law.provisions]
    if sum(counts) > MOST_FIGURES or max(counts) > MOST_FIGURES_IN_PARAGRAPH:
        limits = f"{MOST_FIGURES:,} in all, and {MOST_FIGURES_IN_PARAGRAPH:,} in a paragraph"
        raise InputError(f"the rules have too many figures; the limits are {limits}")
