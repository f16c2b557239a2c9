"""`jobun eval links`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from jobun.cli.options import JsonOption

app = typer.Typer()


@app.command()
def links(
    laws: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="The laws that were labelled.")],
    labels: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the labels that ship.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each miss on standard error.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Score defined terms, delegation, overrides and references in 附則."""
    from jobun.eval.link_kinds import LABELS, read_cases, read_labelled_laws, score

    cases = read_cases(labels or LABELS)
    scores = score(cases, read_labelled_laws(laws, cases))
    if left_out := len(cases) - sum(each.cases for each in scores if each.kind != "delegations filled"):
        print(f"{left_out} cases are left out: the revisions they were labelled on were not given.", file=sys.stderr)
    if misses:
        sys.stderr.writelines(f"{miss}\n" for each in scores for miss in each.misses)
    columns = ("kind", "cases", "wanted", "offered", "right", "precision", "recall")
    if as_json:
        print(json.dumps([{column: getattr(each, column) for column in columns} for each in scores]))
        return
    print(f"{columns[0]:20}" + "".join(f"{column:>11}" for column in columns[1:]))
    for each in scores:
        counts = "".join(f"{count:11}" for count in (each.cases, each.wanted, each.offered, each.right))
        print(f"{each.kind:20}{counts}{each.precision:11.3f}{each.recall:11.3f}")
