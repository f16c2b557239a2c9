"""`jobun eval parts`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from jobun.cli.options import JsonOption
from jobun.cli.train_parts import LabelledLaws

app = typer.Typer()


@app.command()
def parts(
    laws: LabelledLaws = None,
    folds: Annotated[int, typer.Option(min=2, max=20, help="How many folds to cross-validate in.")] = 10,
    as_json: JsonOption = False,
) -> None:
    """Score the CRFs for logical parts against rules alone, by cross-validation."""
    from jobun.training.logical_parts import compare, labelled_sets

    scores = [score for genre, examples in labelled_sets(laws or []) for score in compare(genre, examples, folds)]
    if as_json:
        print(json.dumps([asdict(score) for score in scores]))
        return
    print("texts      method  count  phrase accuracy  part F1  all right")
    for score in scores:
        figures = f"{score.phrase_accuracy:17.3f}{score.part_f1:9.3f}{score.all_right:11.3f}"
        print(f"{score.texts:11}{score.method:6}{score.count:7}{figures}")
