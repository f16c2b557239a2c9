"""From a file of any format to a `Law`."""

import re
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from pathlib import Path, PurePath

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.files import Source, Unreadable, iter_sources
from jobun.statute.identity import SAMPLE_TITLES, derived_id, with_egov_id
from jobun.statute.model import MAIN, Law, LawInfo
from jobun.statute.readers.formats import read_bytes

__all__ = ["ParsedLaw", "Source", "Unreadable", "iter_sources", "read_law", "read_source"]

_GAPS_NAMED = 8


@dataclass(frozen=True, slots=True)
class ParsedLaw:
    """A law, and what its reader should be told about the file."""

    law: Law
    articles: int
    """How many articles the main provisions have."""
    warnings: tuple[str, ...] = ()


def read_source(source: Source, *, revision: date | None = None, title: str | None = None) -> ParsedLaw:
    """`revision` and `title` overrule the file. Raises SourceError, whose message starts with the file's name."""
    name = PurePath(source.name)
    try:
        limits.check_file_size(len(source.data))
        law = read_bytes(source.data, name.suffix.lower())
        if not any(provision.text for provision in law.provisions):
            raise SourceError("it holds no provisions")
    except SourceError as error:
        raise SourceError(f"{source.name}: {error}") from error
    warnings = _numbering_warnings(law)
    if garbled := next((provision.key for provision in law.provisions if "\ufffd" in provision.text), ""):
        warnings.append(f"some letters were lost when it was saved, first in {garbled}")
    if not (title or law.info.title):
        warnings.append("it gives no title, so the file's name stands in")
    law = replace(law, info=_identified(law.info, name.stem, revision, title))
    return ParsedLaw(law, len(_main_articles(law)), tuple(warnings))


def read_law(path: Path | str, *, revision: date | None = None, title: str | None = None) -> Law:
    """The law in one file."""
    sources = iter_sources(path)
    source = next(sources)
    if isinstance(source, Unreadable):
        raise SourceError(str(source))
    if next(sources, None):
        raise SourceError(f"{path}: it holds several files where one law is wanted")
    return read_source(source, revision=revision, title=title).law


def _identified(info: LawInfo, file_name: str, revision: date | None, title: str | None) -> LawInfo:
    sample = info.title in SAMPLE_TITLES
    info = with_egov_id(info, file_name)
    if revision and revision != info.revision:
        info = replace(info, revision=revision, amendment_id="")
    title = title or info.title or file_name.encode(errors="replace").decode()
    return replace(info, title=title, law_id=info.law_id or derived_id(title, info.number), sample=sample)


def _main_articles(law: Law) -> dict[str, str]:
    """Each article, with the last one of the range that it opens."""
    main = (provision for provision in law.provisions if provision.scope == MAIN and provision.article)
    return {provision.article: provision.through or provision.article for provision in main}


def _numbering_warnings(law: Law) -> list[str]:
    gaps = []
    for (_, last), (first, _) in pairwise([("", "第0条"), *_main_articles(law).items()]):
        low, high = _stem(last) + 1, _stem(first) - 1
        if low <= high:
            gaps.append(f"第{low}条" if low == high else f"第{low}条 to 第{high}条")
    repeats = [p.key.partition("〔")[0] for p in law.provisions if p.scope == MAIN and p.number and "〔" in p.key]
    found = (("articles missing from the numbering", gaps), ("numbers used twice", repeats))
    return [
        f"{what}: {', '.join(keys[:_GAPS_NAMED])}{', …' if len(keys) > _GAPS_NAMED else ''}"
        for what, keys in found
        if keys
    ]


def _stem(article: str) -> int:
    found = re.search("[0-9]+", article)
    return int(found[0]) if found else 0
