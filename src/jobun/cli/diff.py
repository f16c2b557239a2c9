"""`jobun diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.drafts import shelf_if_any, warn
from jobun.cli.options import JsonOption, LibraryOption
from jobun.cli.out_files import replacing
from jobun.cli.printing import CHANGE_NAMES, counted, dated, marked, marked_text, print_json, say

if TYPE_CHECKING:
    from jobun.index.browsing.drafting.comparing import Comparison

app = typer.Typer()

_SUFFIXES = (".docx", ".html", ".htm")


@app.command()
def diff(
    old: Annotated[
        str, typer.Argument(metavar="OLD", help="A file or a law. Alone: 国民年金法, or a part of it: 国民年金法27条.")
    ],
    new: Annotated[str | None, typer.Argument(metavar="[NEW]", help="The amended text: a file or a law.")] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", "--as-of", metavar="DATE", help="Start from the text of this day. Default: today."),
    ] = None,
    end: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="Compare with the text of this day alone.")
    ] = None,
    outs: Annotated[
        list[Path] | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write a 新旧対照表, as .docx or .html. May be repeated."),
    ] = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Compare two texts; or show what each coming revision of a law changes, else what the last one changed."""
    from jobun.index.browsing.drafting.comparing import compare_texts
    from jobun.index.browsing.drafting.draft_json import changes_json
    from jobun.index.browsing.drafting.texts import is_file

    if any(out.suffix.lower() not in _SUFFIXES for out in outs or ()):
        raise typer.BadParameter("--out takes a name that ends in .docx or .html")
    if new is None and is_file(old):
        raise typer.BadParameter("give the old text and then the new one: jobun diff OLD NEW")
    if new is not None and end:
        raise typer.BadParameter("--to compares a law's own revisions, and takes no second text")
    if new is None:
        comparisons = _revisions(old, start, end, library, first_only=bool(outs))
    else:
        with shelf_if_any(library, start, (old, new)) as shelf:
            comparisons = [compare_texts(old, new, shelf)]
    for comparison in comparisons:
        warn(comparison.warnings)
        for out in outs or ():
            _write(comparison, out, [old, new or old])
        if as_json:
            for line in changes_json(comparison):
                print_json(line)
        elif not outs:
            _print_changes(comparison, f"{old} → {new}" if new else _days(comparison))
    if new is None:
        note = "only revisions in the library are compared; one that it lacks may have made a change earlier"
        say(f"note: {note}", err=True)


def _revisions(
    what: str, start: str | None, end: str | None, library: str | None, *, first_only: bool
) -> list["Comparison"]:
    from jobun.index.browsing.drafting.comparing import compare_texts, revision_steps
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    with Library.open(library) as opened:
        shelf = opened.shelf(None if start is None else parse_date(start))
        steps, key = revision_steps(shelf, what, opened.shelf(parse_date(end)) if end else None, look_back=not start)
        return [compare_texts(*step, shelf, key) for step in (steps[:1] if first_only else steps)]


def _write(comparison: "Comparison", out: Path, inputs: list[str]) -> None:
    with replacing(out, inputs) as path:
        path.write_bytes(comparison.to_docx() if out.suffix.lower() == ".docx" else comparison.to_html().encode())
    say(f"Wrote {out}: {_days(comparison)}, {counted(len(comparison.changes), 'change')}", err=True)


def _days(comparison: "Comparison") -> str:
    from jobun.statute.force import day_in_english

    if not (comparison.old.revision or comparison.new.revision):
        return comparison.old.title
    return f"{dated(comparison.old)} → {day_in_english(comparison.new)}"


def _print_changes(comparison: "Comparison", heading: str) -> None:
    from jobun.statute.citation import display

    say(f"{heading}: {counted(len(comparison.changes), 'change')}", bold=True)
    for change in comparison.changes:
        moved = f" → {display(change.after.key)}" if change.after and change.after.key != change.key else ""
        say(f"\n{display(change.key)}{moved}［{CHANGE_NAMES[change.kind]}］", bold=True)
        if change.is_recaptioned and change.before and change.after:
            say(f"（{marked_text(change.before.caption, change.after.caption)}）")
        say(marked(change) + ("\n" if change is comparison.changes[-1] else ""))
