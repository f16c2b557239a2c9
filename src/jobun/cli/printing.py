"""How the library's commands print laws, changes and progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from jobun.plumbing.controls import json_text, without_controls

if TYPE_CHECKING:
    from jobun.index.browsing.changes import Change
    from jobun.index.building.report import Progress
    from jobun.statute.model import LawInfo

_LOG_SECONDS = 10.0
RELATION_NAMES = {"applies": "準用", "overrides": "特則", "rewords": "読替え", "fills": "委任を受けて"}
CHANGE_NAMES = {"changed": "改正", "added": "新設", "removed": "削除", "moved": "移動"}


def say(text: str = "", *, err: bool = False, bold: bool = False) -> None:
    """Text from a file must not steer the terminal."""
    typer.secho(without_controls(text), err=err, bold=bold or None)


def print_json(value: object) -> None:
    print(json_text(value), flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dated(law: "LawInfo") -> str:
    from jobun.statute.force import day_in_english

    return f"{law.title} ({day_in_english(law)})"


def marked(change: "Change") -> str:
    before, after = (provision.text if provision else "" for provision in (change.before, change.after))
    return after if change.kind == "moved" else marked_text(before, after)


def marked_text(before: str, after: str) -> str:
    """The text with [-what goes-] and {+what comes+}, as wdiff writes them."""
    from jobun.japanese.edits import edits

    pieces, done = [], 0
    for gone, come in edits(before, after):
        pieces += [
            before[done : gone.start],
            f"[-{gone.of(before)}-]" if gone.length else "",
            f"{{+{come.of(after)}+}}" if come.length else "",
        ]
        done = gone.end
    return "".join(pieces) + before[done:]


@contextmanager
def showing_progress(doing: str) -> Iterator["Progress"]:
    """A bar on a terminal; elsewhere a line now and then."""
    if not sys.stderr.isatty():
        yield _logging(doing)
        return
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    columns = (
        progress.TextColumn(doing),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, max_width=36)),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, title: bar.update(
            task, completed=done, total=total, description=without_controls(title)
        )


def _logging(doing: str) -> "Progress":
    last = float("-inf")

    def report(done: int, total: int | None, title: str) -> None:
        nonlocal last
        if title and time.monotonic() - last >= _LOG_SECONDS:
            last = time.monotonic()
            say(f"{doing} {done:,}{f'/{total:,}' if total else ''} {title}", err=True)

    return report
