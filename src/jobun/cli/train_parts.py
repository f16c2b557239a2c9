"""`jobun train parts`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

LabelledLaws = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[SOURCE]...", help="The laws that the labels point into. Without them: questions only."),
]


@app.command()
def parts(
    laws: LabelledLaws = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. Default: over the shipped models.")
    ] = None,
) -> None:
    """Fit the CRFs that find topic, requisite and effectuation."""
    from jobun.japanese.data_files import MODELS
    from jobun.training.logical_parts import labelled_sets, train

    for genre, examples in labelled_sets(laws or []):
        print(f"Fitted on {len(examples)} labelled texts: {train(genre, examples, out or MODELS)}")
