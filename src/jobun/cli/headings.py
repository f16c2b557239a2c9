"""`jobun headings`: write, load and print a law's everyday headings."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.options import LibraryOption
from jobun.cli.printing import say
from jobun.errors import SourceError

if TYPE_CHECKING:
    from jobun.index.bank.rows import BankRow
    from jobun.index.library import Library

app = typer.Typer()
LawArgument = Annotated[str, typer.Argument(metavar="LAW", help="The law's title or id.")]


@app.command()
def write(
    law: LawArgument,
    endpoint: Annotated[str, typer.Option(metavar="URL", help="An OpenAI-compatible base address, ending in /v1.")],
    model: Annotated[str, typer.Option(metavar="NAME", help="The model's name at that endpoint.")],
    library: LibraryOption = None,
) -> None:
    """Have a model write headings for the paragraphs that lack them. A key is read from JOBUN_MODEL_KEY."""
    from rich.console import Console
    from rich.progress import track

    from jobun.index.browsing.lookup import find_law
    from jobun.index.building.documents import is_transitional
    from jobun.index.building.heading_writer import HeadingWriter, batches
    from jobun.index.library import Library

    with (
        Library.open(library) as opened,
        HeadingWriter(endpoint, model, os.environ.get("JOBUN_MODEL_KEY", "")) as writer,
    ):
        info = find_law(opened.shelf(), law)
        entries = opened.shelf().entries(info)
        bare = [
            entry.provision
            for entry in entries
            if not opened.shelf().bank.rows_of(entry) and not is_transitional(entry.provision)
        ]
        rows: list[BankRow] = []
        try:
            for batch in track(list(batches(bare)), "Writing headings", console=Console(stderr=True), transient=True):
                rows += writer.write(info.title, batch)
        finally:
            # What was paid for is kept, and the next run goes on from there.
            _keep(opened, info.law_id, rows)
    say(f"{info.title}: wrote headings for {len(rows)} of {len(bare)} paragraphs that had none")
    if len(rows) < len(bare):
        raise SourceError("the model gave no usable headings for the rest; run the command again to retry them")


@app.command()
def load(
    law: LawArgument,
    file: Annotated[Path, typer.Argument(help="Text, CSV or Excel: a provision, and headings parted by |.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop the headings loaded or written before.")] = False,
    library: LibraryOption = None,
) -> None:
    """Add your own headings to a law."""
    from jobun.cli.heading_files import read_headings
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library

    with Library.open(library) as opened:
        info = find_law(opened.shelf(), law)
        rows = read_headings(file, opened.shelf(), info.law_id)
        _keep(opened, info.law_id, rows, replace=replace)
    say(f"{info.title}: loaded headings for {len(rows)} paragraphs")


@app.command()
def clear(law: LawArgument, library: LibraryOption = None) -> None:
    """Drop the headings that were loaded or written for a law. Those that ship stay."""
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library

    with Library.open(library) as opened:
        info = find_law(opened.shelf(), law)
        opened.set_headings(info.law_id, "")
    say(f"{info.title}: dropped your headings")


@app.command()
def export(law: LawArgument, library: LibraryOption = None) -> None:
    """Print the headings that a law has now, with their fingerprints, in the form that `load` reads."""
    from jobun.cli.heading_files import headings_text
    from jobun.index.bank.fingerprints import fingerprint
    from jobun.index.bank.rows import BankRow
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library

    with Library.open(library) as opened:
        shelf = opened.shelf()
        found = [(entry.provision, shelf.bank.questions_of(entry)) for entry in shelf.entries(find_law(shelf, law))]
    rows = [BankRow(provision.key, questions, fingerprint(provision)) for provision, questions in found if questions]
    sys.stdout.write(headings_text(rows))


def _keep(library: "Library", law_id: str, rows: Sequence["BankRow"], *, replace: bool = False) -> None:
    from jobun.index.bank.rows import format_rows, parse_rows

    if rows:
        earlier = [] if replace else parse_rows(library.headings(law_id))
        library.set_headings(law_id, format_rows(dict.fromkeys([*earlier, *rows])))
