"""`jobun train referents` and `jobun train clusters`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

_Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Where to write. Default: over the shipped models.")]


@app.command()
def referents(
    laws: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="The laws that the labels point into.")],
    labels: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the labels that ship.")] = None,
    out: _Out = None,
) -> None:
    """Fit the models that find a mention and the words it means."""
    from jobun.eval.references.sets import TRAINING_LABELS, read_examples
    from jobun.eval.references.statutes import Statutes, read_laws
    from jobun.resolver.referents.clusters import read_clusters
    from jobun.resolver.referents.explainer import CLUSTERS_FILE, MODELS
    from jobun.training.referents.fitting import train

    folder = out or MODELS
    clusters = read_clusters((folder if (folder / CLUSTERS_FILE).exists() else MODELS) / CLUSTERS_FILE)
    examples = read_examples(labels or TRAINING_LABELS, Statutes(read_laws(laws)))
    train(examples, clusters, folder)
    print(f"Fitted on {len(examples)} mentions: {folder}")


@app.command()
def clusters(
    laws: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Files, folders or archives of laws.")],
    count: Annotated[int, typer.Option("--clusters", min=2, max=1000, help="How many clusters.")] = 200,
    words: Annotated[int, typer.Option(min=2, help="How many of the commonest words to cluster.")] = 8000,
    characters: Annotated[int, typer.Option(min=1, help="How much of each law to read.")] = 3000,
    out: _Out = None,
) -> None:
    """Learn Brown word clusters from statutes. Run `train referents` afterwards."""
    from jobun.eval.references.statutes import read_laws
    from jobun.resolver.referents.clusters import write_clusters
    from jobun.resolver.referents.explainer import CLUSTERS_FILE, MODELS
    from jobun.training.referents.brown import cluster
    from jobun.training.referents.fitting import sentences_of

    folder = out or MODELS
    found = cluster(sentences_of(read_laws(laws), characters), count, words)
    folder.mkdir(parents=True, exist_ok=True)
    write_clusters(found, folder / CLUSTERS_FILE)
    print(f"{len(found)} words in {len(set(found.values()))} clusters: {folder / CLUSTERS_FILE}")
