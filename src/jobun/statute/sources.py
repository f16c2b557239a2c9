"""From a file of any format to the laws in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path, PurePath

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.files import Source, Unreadable, iter_sources
from jobun.statute.identity import SAMPLE_TITLES, derived_id, with_egov_id
from jobun.statute.model import Law, LawInfo
from jobun.statute.plausibility import doubts, main_articles
from jobun.statute.readers.formats import read_bytes
from jobun.statute.readers.reading import Reading

__all__ = ["ParsedLaw", "Source", "Unreadable", "iter_sources", "only_source", "read_law", "read_laws", "read_source"]
NO_TITLE = "it gives no title, so the file's name stands in"


@dataclass(frozen=True, slots=True)
class ParsedLaw:
    """A law, and what its reader should be told about the file."""

    law: Law
    articles: int
    """How many articles the main provisions have."""
    warnings: tuple[str, ...] = ()
    places: Mapping[str, str] = field(default_factory=dict)
    """The page or line on which each provision starts, by its key. Empty for e-Gov's formats."""


def read_laws(source: Source, *, revision: date | None = None, title: str | None = None) -> list[ParsedLaw]:
    """Each law in a file, since a book of rules holds several. `revision` and `title` overrule the file.

    Raises SourceError, whose message starts with the file's name.
    """
    name = PurePath(source.name)
    try:
        limits.check_file_size(len(source.data))
        readings = read_bytes(source.data, name.suffix.lower())
        if not any(provision.text for reading in readings for provision in reading.law.provisions):
            raise SourceError("it holds no provisions")
        if title and len(readings) > 1:
            raise SourceError(f"a title can be given to one law only, and it holds {len(readings)}")
    except SourceError as error:
        raise SourceError(f"{source.name}: {error}") from error
    return [_parsed(reading, "" if count else name.stem, revision, title) for count, reading in enumerate(readings)]


def read_source(source: Source, *, revision: date | None = None, title: str | None = None) -> ParsedLaw:
    """The law in a file that holds one."""
    first, *others = read_laws(source, revision=revision, title=title)
    if others:
        titles = ", ".join(parsed.law.info.title for parsed in (first, *others[:2])) + ", …" * (len(others) > 2)
        raise SourceError(f"{source.name}: it holds several laws ({titles}) where one is wanted; add it, and name one")
    return first


def read_law(path: Path | str, *, revision: date | None = None, title: str | None = None) -> Law:
    """The law in one file."""
    return read_source(only_source(path), revision=revision, title=title).law


def only_source(path: Path | str) -> Source:
    """The one file at a path, or in the folder or archive there."""
    sources = iter_sources(path)
    source = next(sources)
    if isinstance(source, Unreadable):
        raise SourceError(str(source))
    if next(sources, None):
        raise SourceError(f"{path}: it holds several files where one law is wanted")
    return source


def _parsed(reading: Reading, file_name: str, revision: date | None, title: str | None) -> ParsedLaw:
    law, warnings = reading.law, [*reading.warnings, *doubts(reading)]
    if not (title or law.info.title):
        warnings.append(NO_TITLE)
    law = replace(law, info=_identified(law.info, file_name, revision, title))
    return ParsedLaw(law, len(main_articles(law)), tuple(warnings), reading.places)


def _identified(info: LawInfo, file_name: str, revision: date | None, title: str | None) -> LawInfo:
    sample = info.title in SAMPLE_TITLES
    info = with_egov_id(info, file_name)
    if revision and revision != info.revision:
        info = replace(info, revision=revision, amendment_id="")
    title = title or info.title or file_name.encode(errors="replace").decode()
    return replace(info, title=title, law_id=info.law_id or derived_id(title, info.number), sample=sample)
