"""`jobun eval references`."""

import json
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from jobun.cli.options import JsonOption

app = typer.Typer()


class Steps(StrEnum):
    NONE = "none"
    DEFAULT = "default"
    ALL = "all"


@app.command()
def references(
    laws: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="The laws that were labelled.")],
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The set to score. Default: the one that ships.")
    ] = None,
    steps: Annotated[
        Steps, typer.Option(help="Cross-validate no step, each step as Jobun does it, or all variants (minutes).")
    ] = Steps.ALL,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The mentions to cross-validate on. Default: those that ship.")
    ] = None,
    folds: Annotated[int, typer.Option(min=2, max=20)] = 5,
    as_json: JsonOption = False,
) -> None:
    """Score the resolver on labelled references, then each learned step and its variants by cross-validation."""
    from jobun.eval.references import scoring
    from jobun.eval.references.sets import TEST_SET, TRAINING_LABELS, read_examples, read_set
    from jobun.eval.references.statutes import Statutes, read_laws
    from jobun.resolver.referents import explain
    from jobun.resolver.referents.baseline import explain_by_rules
    from jobun.resolver.referents.clusters import read_clusters
    from jobun.resolver.referents.explainer import CLUSTERS_FILE, MODELS
    from jobun.training.referents.comparisons import Comparisons

    rows, statutes = read_set(gold or TEST_SET), Statutes(read_laws(laws))
    wanted = [scoring.labelled(row, statutes) for row in rows]
    scores = []
    for name, method in (("Jobun", explain), ("rules alone", explain_by_rules)):
        found = [scoring.resolved(row, statutes, method) for row in rows]
        scores.append({"method": name, **asdict(scoring.score(wanted, found))})
    if not as_json:
        _print_table(scores)
    figures = []
    if steps != Steps.NONE:
        examples = read_examples(labels or TRAINING_LABELS, statutes)
        for figure in Comparisons(examples, read_clusters(MODELS / CLUSTERS_FILE), folds).figures(steps == Steps.ALL):
            print(f"{figure.step}, {figure.method} {figure.features}: {figure.accuracy}", file=sys.stderr)
            figures.append(asdict(figure))
    if as_json:
        print(json.dumps({"scores": scores, "steps": figures}))
    elif figures:
        _print_table(figures)


def _print_table(rows: list[dict[str, Any]]) -> None:
    from rich import box, console, table

    def cell(value: object) -> str:
        if isinstance(value, bool):
            return "yes" * value
        return f"{value:.3f}" if isinstance(value, float) else str(value)

    shown = table.Table(*(name.replace("_", " ") for name in rows[0]), box=box.SIMPLE_HEAD)
    for row in rows:
        shown.add_row(*map(cell, row.values()))
    console.Console(width=120).print(shown)
