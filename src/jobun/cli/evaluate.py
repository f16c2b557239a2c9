"""`jobun eval questions`, which is also what plain `jobun eval` runs."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from jobun.cli.options import AsOfOption, JsonOption, LibraryOption, LightOption, RerankerOption
from jobun.cli.printing import counted, print_json, say, showing_progress
from jobun.errors import InputError
from jobun.plumbing.controls import without_controls

if TYPE_CHECKING:
    from jobun.eval.answers.summaries import Table
    from jobun.eval.answers.trials import Trial
    from jobun.statute.model import LawInfo

app = typer.Typer()

_EXPORTS = (".csv", ".xlsx", ".jsonl")


class QuestionsByDefault(TyperGroup):
    """Whatever does not start with a subcommand goes to `questions`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_for_group = bool(args) and args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if is_for_group else ["questions", *args])


@app.command()
def questions(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SET | FILE]...",
            help="A set that ships, such as thesis51 (the default) or people, or a JSON Lines, CSV or Excel file.",
        ),
    ] = None,
    systems: Annotated[
        str, typer.Option(metavar="NAMES", help="Some of jobun, thesis, traditional, whoosh, rank-bm25, with commas.")
    ] = "",
    ablation: Annotated[bool, typer.Option("--ablation", help="Run Jobun without each of its aids in turn.")] = False,
    wording: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also ask the set in these words, such as the thesis's own.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a report with each miss beside the right provision.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results: .csv, .xlsx or .jsonl.")] = None,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    reranker: RerankerOption = None,
    light: LightOption = False,
    library: LibraryOption = None,
) -> None:
    """Score answers to labelled questions, beside the thesis's systems. Plain `jobun eval` runs this."""
    from jobun.assistant.assistant import Assistant
    from jobun.assistant.ranking.reranker import named_reranker
    from jobun.eval.answers import exports, report, summaries, trials
    from jobun.eval.answers.systems import Systems, chosen

    names = _system_names(systems)
    if out and out.suffix.lower() not in _EXPORTS:
        raise typer.BadParameter(f"its name must end in {' or '.join(_EXPORTS)}", param_hint="--out")
    _check_outputs([path for path in (out, html) if path], [*map(Path, sets or ()), *filter(None, [wording])])
    asked = trials.question_sets(sets or (), wording)
    with Assistant.open(library, light=light) as opened:
        shelf = opened.shelf(as_of or None)
        names = chosen(names, shelf, ablation=ablation)
        with showing_progress("Asking") as progress:
            done = trials.run(
                asked, shelf, Systems(shelf, named_reranker(reranker, light=light), opened.encoders()), names, progress
            )
        if as_json:
            print_json(summaries.to_json(done, shelf.laws()) | {"reranker": reranker})
        else:
            _print_trials(done, shelf.laws(), reranker)
        if html:
            html.write_text(without_controls(report.html_report(done, shelf)), "utf-8", errors="replace")
    if out:
        out.write_bytes(exports.exported(done, out.suffix.lower()))


def _system_names(typed: str) -> list[str]:
    from jobun.eval.answers.systems import NAMES

    names = re.findall(r"[^,、，\s]+", typed.lower())
    if unknown := [name for name in names if name not in NAMES]:
        raise typer.BadParameter(f"{unknown[0]} is none of {', '.join(NAMES)}", param_hint="--systems")
    return names


def _check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Before the run, so that neither its minutes nor the questions are lost."""
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("--out and --html name the same file")
    for path in outputs:
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"cannot write {path}: {'it is a folder' if path.is_dir() else 'its folder is missing'}")
        if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
            raise InputError(f"{path} holds the questions; write the results to another file")


def _print_trials(trials: Sequence["Trial"], laws: Sequence["LawInfo"], reranker: str | None) -> None:
    """Each set ends with its overall figures, where the eye lands."""
    from jobun.assistant.answer import SAMPLE_NOTICE
    from jobun.eval.answers import summaries

    say(f"Library: {summaries.library_name(laws)}" + (f"\nReranker: {reranker}" if reranker else ""))
    if any(law.sample for law in laws):
        say(SAMPLE_NOTICE)
    for trial in trials:
        say(f"\n{trial.title}: {counted(len(trial.questions.cases), 'question')}", bold=True)
        if trial.questions.labelled_on:
            say(f"Labelled on: {', '.join(trial.questions.labelled_on)}")
        if trial.questions.credit:
            say(trial.questions.credit)
        if trial.cases:
            _print_table(summaries.question_table(trial))
            say(summaries.LEGEND)
        tables = summaries.figure_tables(trial)
        for table in tables[1:] + tables[:1]:
            _print_table(table, f"{trial.title}: ")
        _print_inapplicable(trial)


def _print_inapplicable(trial: "Trial") -> None:
    ids_by_reason: dict[str, list[str]] = {}
    for one in trial.inapplicable:
        ids_by_reason.setdefault(one.reason, []).append(one.case.id)
    if ids_by_reason:
        say(f"\nNot applicable to this library, and in no figure ({len(trial.inapplicable)})", bold=True)
    for reason, ids in ids_by_reason.items():
        say(f"{', '.join(ids)}: {reason}")


def _print_table(table: "Table", prefix: str = "") -> None:
    """Never squeezed to the terminal's width: a figure cut short is worse than a long line."""
    from rich.cells import cell_len

    rows = [[" ".join(cell.split()) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    say(f"\n{prefix}{table.title}", bold=True)
    for row in rows:
        say("  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip())
