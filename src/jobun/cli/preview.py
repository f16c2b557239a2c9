"""`jobun add --preview`: the outline of each law as it was read."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

import typer

from jobun.cli.printing import counted, dated, say
from jobun.errors import SourceError
from jobun.index.building.adding import check_title, jobs_of
from jobun.statute.citation import display
from jobun.statute.model import Provision
from jobun.statute.sources import ParsedLaw, read_laws

_SHOWN = 40
"""Letters of each paragraph and item. The end is shown too, since that is where stray lines are joined on."""


def print_previews(sources: Sequence[str | Path], revision: date | None, title: str | None) -> None:
    failed = False
    for job in check_title(title, jobs_of(sources, revision, title)):
        try:
            if isinstance(job, str):
                raise SourceError(job)
            for parsed in read_laws(job.source, revision=job.revision, title=job.title):
                _print_preview(parsed, job.source.name)
        except SourceError as error:
            say(f"jobun: {error}", err=True)
            failed = True
    if failed:
        raise typer.Exit(1)


def _print_preview(parsed: ParsedLaw, source: str) -> None:
    law = parsed.law
    size = f"{counted(parsed.articles, 'article')}, {counted(len(law.provisions), 'provision')} in all"
    say(f"{dated(law.info)}: {size}, from {source}", bold=True)
    width = max((len(place) + 3 for place in parsed.places.values()), default=0)
    divisions = {division.key: division for division in law.divisions}
    for provision in law.provisions:
        opened, key = [], provision.division
        while division := divisions.pop(key, None):
            opened.append(f"{display(key)}\u3000{division.title}")
            key = division.parent
        for heading in reversed(opened):
            say(" " * width + heading, bold=True)
        first, *others = _outline(provision)
        say(parsed.places.get(provision.key, "").ljust(width) + first)
        for line in others:
            say(" " * width + line)
    for warning in parsed.warnings:
        say(f"warning: {source}: {warning}", err=True)


def _outline(provision: Provision) -> Iterator[str]:
    text = provision.text
    caption = f"（{provision.caption}）" if provision.caption and provision.number == 1 else ""
    before_items = text[: provision.items[0].span.start] if provision.items else text
    yield f"{display(provision.key)}{caption}\u3000{_shortened(before_items)}"
    for item in provision.items:
        yield f"{'  ' * (item.depth + 1)}{item.key}\u3000{_shortened(item.body.of(text))}"
    if provision.items and (after_items := _shortened(text[max(item.span.end for item in provision.items) :])):
        yield f"  {after_items}"
    for table in provision.tables:
        yield f"  a table of {counted(len(table.rows), 'row')}"


def _shortened(text: str) -> str:
    words = text.strip().replace("\n", " / ")
    return words if len(words) <= _SHOWN else f"{words[: _SHOWN // 2]}…{words[-_SHOWN // 2 :]}"
