"""`jobun models`: install and check the neural models."""

from pathlib import Path
from typing import Annotated

import typer

from jobun.errors import JobunError

app = typer.Typer()


@app.command()
def fetch(
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FOLDER", help="Take the published files from here, not the hub.")
    ] = None,
) -> None:
    """Download the sentence encoder and the cross-encoder, check them, and convert them for this machine's CPU."""
    from jobun.index.bank.shipped_index import shipped_index
    from jobun.learning.encoders.installing import install
    from jobun.learning.encoders.runtime import required_encoders

    install(source, lambda line: typer.echo(line, err=True))
    shipped_index().vectors(required_encoders().sentences)
    check()


@app.command()
def check() -> None:
    """Say where the models are, how large they are, and whether they are whole."""
    from jobun.learning.encoders.descriptions import DESCRIPTIONS
    from jobun.learning.encoders.installing import is_whole

    whole = [is_whole(model) for model in DESCRIPTIONS]
    for model, is_ready in zip(DESCRIPTIONS, whole, strict=True):
        if is_ready:
            state = f"{sum(path.stat().st_size for path in model.folder.iterdir()) / 1e6:.0f} MB in {model.folder}"
        else:
            state = f"{'damaged' if model.folder.exists() else 'not installed'}; {model.megabytes} MB to download"
        print(f"{model.repository} ({model.licence}): {state}")
    if not all(whole):
        raise JobunError("answers are light until you run `jobun models fetch`")
