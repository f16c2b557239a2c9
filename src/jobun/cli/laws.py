"""`jobun add`, `list`, `remove`, `update` and `reindex`."""

import time
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.options import JsonOption, LibraryOption
from jobun.cli.printing import counted, dated, print_json, say, showing_progress
from jobun.errors import NotFoundError

if TYPE_CHECKING:
    from jobun.index.building.report import AddReport
    from jobun.statute.model import LawInfo

app = typer.Typer()

JobsOption = Annotated[
    int | None, typer.Option("--jobs", min=1, max=256, metavar="N", help="Processes to use. Default: every core.")
]
_LISTED_ONE_BY_ONE = 100
_NAMED = 5
_BULK_KEPT_SECONDS = 24 * 3600


@app.command()
def add(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="A file, folder or archive, or a law's title, number or id at e-Gov."),
    ] = None,
    revision: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The day the files came into force. From e-Gov: the text of that day."),
    ] = None,
    title: Annotated[str | None, typer.Option(help="The law's title, where its file gives none or another.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Download every national law from e-Gov.")] = False,
    common: Annotated[bool, typer.Option("--common", help="Download the laws that people ask about most.")] = False,
    sample: Annotated[bool, typer.Option("--sample", help="Add the invented sample ordinance.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Show the outline as read, and add nothing.")] = False,
    jobs: JobsOption = None,
    library: LibraryOption = None,
) -> None:
    """Add laws to the library, each revision whole or not at all."""
    from jobun.index.library import Library
    from jobun.statute.sample import SAMPLE_FOLDER

    wholesale = everything + common + sample
    if not (sources or wholesale):
        raise typer.BadParameter("name a file, folder, archive or law, or give --common, --all or --sample")
    if wholesale and (sources or revision or title or wholesale > 1):
        raise typer.BadParameter("--common, --all and --sample take no other source, --revision or --title")
    if preview:
        from jobun.cli.preview import print_previews

        if wholesale:
            raise typer.BadParameter("--preview takes files or laws by name, not --common, --all or --sample")
        print_previews(sources or (), _day(revision), title)
        return
    if common:
        from jobun.index.bank.shipped import law_files

        sources = [path.stem for path in law_files().values()]
    day = _day(revision)
    with Library.open(library, create=True) as opened:
        bulk = _download_all() if everything else None
        with showing_progress("Adding") as progress:
            report = opened.add(
                bulk or sources or SAMPLE_FOLDER, revision=day, title=title, workers=jobs, progress=progress
            )
    if bulk:
        bulk.unlink()
    _print_report(report)


@app.command("list")
def list_laws(
    name: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="Only laws with this in their title, number or id.")
    ] = "",
    add_again: Annotated[
        bool, typer.Option("--add-again", help="Only what an earlier release read, with what adding it again gains.")
    ] = False,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List every revision in the library."""
    from jobun.index.browsing.rereading import known_gains, possible_gain, was_read_earlier
    from jobun.index.library import Library
    from jobun.statute.dates import today
    from jobun.statute.force import has_ended
    from jobun.statute.places_json import law_json
    from jobun.statute.short_titles import short_titles_of

    with Library.open(library) as opened:
        laws, shelf, day = opened.revisions(), opened.names(), today()
        in_force = {law.law_id: law for law in laws if (law.revision or day) <= day}
        named = [
            law
            for law in laws
            if any(name in known for known in (law.law_id, law.title, law.number, *short_titles_of(law)))
        ]
        for law in filter(was_read_earlier, named) if add_again else named:
            state = "coming" if (law.revision or day) > day else "past"
            if in_force.get(law.law_id) is law:
                state = "repealed" if has_ended(law) else "in force"
            gains = known_gains(shelf, law) if add_again else []
            if as_json:
                about = {"number": law.number, "state": state, "sample": law.sample, "add_again": was_read_earlier(law)}
                print_json(law_json(law) | about | ({"gains": gains} if add_again else {}))
            else:
                gain = f"mends {', '.join(gains)}" if gains else f"may mend {possible_gain(law)}"
                say(_listed(law, state) + (f": {gain}" if add_again else ""))
    if not add_again:
        _note_earlier_readings(named)


@app.command()
def remove(
    laws: Annotated[list[str], typer.Argument(metavar="LAW...", help="A title, short title, number or id.")],
    revision: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only the revision of this day, 'undated' or 'undecided'.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Remove laws from the library, with all their revisions or one."""
    from jobun.index.browsing.lookup import find_revisions
    from jobun.index.library import Library
    from jobun.statute.force import UNDECIDED

    day = None if revision == "undated" else UNDECIDED if revision == "undecided" else _day(revision)
    with Library.open(library) as opened:
        chosen: dict[LawInfo, None] = {}
        for name in laws:
            held = find_revisions(opened.names(), name)
            wanted = [law for law in held if revision is None or law.revision == day]
            if not wanted:
                days = ", ".join(str(law.revision or "undated") for law in held)
                raise NotFoundError(f"{held[-1].title} has no revision of {day or 'undated'}; it has: {days}")
            chosen |= dict.fromkeys(wanted)
        opened.remove(*chosen)
    for law in chosen:
        say(f"removed    {dated(law)}")


@app.command()
def update(
    laws: Annotated[list[str] | None, typer.Argument(metavar="[LAW]...", help="Default: all national laws.")] = None,
    library: LibraryOption = None,
) -> None:
    """Ask e-Gov for new and coming revisions of the library's laws."""
    from jobun.index.browsing.lookup import find_revisions
    from jobun.index.library import Library

    with Library.open(library) as opened, showing_progress("Checking") as progress:
        report = opened.update([find_revisions(opened.names(), name)[0] for name in laws or ()], progress=progress)
    if not report.laws and not report.failures:
        say("e-Gov has no new revisions.")
    _print_report(report)


@app.command()
def reindex(
    outdated: Annotated[
        bool, typer.Option("--outdated", help="Redo only what this release would do otherwise.")
    ] = False,
    phrases: Annotated[bool, typer.Option("--phrases", help="Only add what the index of `search` lacks.")] = False,
    jobs: JobsOption = None,
    library: LibraryOption = None,
) -> None:
    """Rebuild the links and the search index from the stored laws."""
    from jobun.index.library import Library

    if phrases and outdated:
        raise typer.BadParameter("give either --phrases or --outdated, which includes it")
    with Library.open(library) as opened, showing_progress("Indexing") as progress:
        if phrases:
            count = opened.index_phrases(progress=progress)
        else:
            count = opened.reindex(workers=jobs, progress=progress, outdated=outdated)
        say(f"Indexed {counted(count, 'revision')}.")
        _note_earlier_readings(opened.revisions())


def _listed(law: "LawInfo", state: str) -> str:
    from jobun.statute.force import UNDECIDED, is_provisional, repeal_in_english

    day = "undecided" if law.revision == UNDECIDED else str(law.revision or "undated")
    provisional = "provisional day" if is_provisional(law) and law.revision != UNDECIDED else ""
    number = "invented sample" if law.sample else law.number
    about = "; ".join(filter(None, (number, repeal_in_english(law), provisional)))
    return f"{law.law_id}  {day:10}  {state:8}  {law.title}" + (f" ({about})" if about else "")


def _note_earlier_readings(laws: Sequence["LawInfo"]) -> None:
    from jobun.index.browsing.rereading import was_read_earlier

    if titles := list(dict.fromkeys(law.title for law in laws if was_read_earlier(law))):
        named = ", ".join(titles[:_NAMED]) + (f" and {len(titles) - _NAMED:,} more" if len(titles) > _NAMED else "")
        advice = "`jobun list --add-again` says what each would gain from being added again"
        say(f"note: an earlier release read {named}; {advice}", err=True)


def _day(text: str | None) -> date | None:
    from jobun.statute.dates import parse_date

    return None if text is None else parse_date(text)


def _download_all() -> Path:
    """Kept for a day unless all of it gets added, so that an interrupted run resumes without downloading again."""
    from platformdirs import user_cache_path

    from jobun.statute.egov import EGov

    target = user_cache_path("jobun", appauthor=False) / "all-laws.zip"
    if target.is_file() and time.time() - target.stat().st_mtime < _BULK_KEPT_SECONDS:
        return target
    with EGov() as egov, showing_progress("Downloading") as progress:
        return egov.download_all(target, lambda done, total: progress(done >> 20, total and total >> 20, "MB"))


def _print_report(report: "AddReport") -> None:
    for added in report.laws:
        if len(report.laws) <= _LISTED_ONE_BY_ONE:
            size = f"{counted(added.articles, 'article')}, {counted(added.provisions, 'provision')} in all"
            say(f"{added.outcome:9}  {dated(added.law)}: {size}")
        for warning in added.warnings:
            say(f"warning: {added.source}: {warning}", err=True)
    for note in report.notes:
        say(f"note: {note}", err=True)
    if any(added.law.sample for added in report.laws):
        say("note: the sample is invented, and is not real law", err=True)
    for failure in report.failures:
        say(f"jobun: {failure}", err=True)
    if report.laws and len(report.laws) + len(report.failures) > 1:
        counts = Counter(str(added.outcome) for added in report.laws) + Counter(skipped=len(report.failures))
        articles = counted(sum(added.articles for added in report.laws), "article")
        say(f"{', '.join(f'{count:,} {outcome}' for outcome, count in counts.items())}; {articles} read.")
    if report.failures:
        raise typer.Exit(1)
