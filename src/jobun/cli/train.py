"""`jobun train answers` and `jobun train words`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from jobun.japanese.wordlists import DATA

app = typer.Typer()
LawsArgument = Annotated[list[Path], typer.Argument(metavar="LAWS...", help="Statute files, folders or archives.")]


@app.command()
def answers(
    laws: LawsArgument,
    everything: Annotated[
        str | None,
        typer.Option("--all-laws", metavar="DIR", help="A library of all national law with those laws added on top."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = DATA / "models",
) -> None:
    """Fit the passage and focus rankers and the confidence model, given the laws of the `training` set."""
    from jobun.eval.answers.training import save, train
    from jobun.eval.answers.training_lessons import lessons_from

    with lessons_from(laws, everything) as lessons:
        save(train(lessons, print), out)


@app.command()
def words(
    laws: LawsArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.", show_default=False)] = DATA,
) -> None:
    """Count which synonyms Acts use and how often each law is cited, given all national law."""
    from jobun.errors import SourceError
    from jobun.eval.answers.statistics import count_statutes
    from jobun.statute.model import Law
    from jobun.statute.sources import Source, iter_sources, read_source

    def readable() -> Iterator[Law]:
        for source in (source for path in laws for source in iter_sources(path)):
            try:
                if not isinstance(source, Source):
                    raise SourceError(f"{source.name}: {source.reason}")
                yield read_source(source).law
            except SourceError as error:
                print(f"jobun: skipped {error}", file=sys.stderr)

    count_statutes(readable(), out)
