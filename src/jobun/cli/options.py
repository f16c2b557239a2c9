"""Options that several commands share."""

from typing import Annotated

import typer

LibraryOption = Annotated[
    str | None,
    typer.Option(
        "--library",
        metavar="DIR",
        help="The library's folder or OpenSearch address. Default: JOBUN_LIBRARY, else your data folder.",
    ),
]
AsOfOption = Annotated[
    str | None,
    typer.Option("--as-of", metavar="DATE", help="Use the laws in force on this day: 2025-04-01 or 令和7年4月1日."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RerankerOption = Annotated[
    str | None,
    typer.Option(
        "--reranker",
        metavar="MODEL",
        envvar="JOBUN_RERANKER",
        help="Rerank with a cross-encoder: `default`, a Hugging Face name or a folder. Needs the neural extra.",
    ),
]
LightOption = Annotated[bool, typer.Option("--light", envvar="JOBUN_LIGHT", help="Answer without the neural models.")]
