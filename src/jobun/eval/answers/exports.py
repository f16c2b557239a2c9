"""Results as a file: a row for each question and system. Whatever a question holds, it stays text."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from jobun.eval.answers.summaries import outcome_json, reply_json, rounded
from jobun.eval.answers.tables import Row
from jobun.eval.answers.trials import Trial
from jobun.plumbing.controls import json_text, without_controls
from jobun.plumbing.spreadsheets import write_csv_rows

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_LONGEST_CELL = 32_767
_WIDTHS = {"question": 60, "answer": 60, "focus": 30, "provisions": 24, "cited": 30, "keys": 24, "verdict": 17}
_NOT_APPLICABLE = "not applicable"


def exported(trials: Sequence[Trial], suffix: str) -> bytes:
    """`suffix` is .csv, .xlsx or .jsonl."""
    return {".csv": _csv, ".xlsx": _workbook, ".jsonl": _json_lines}[suffix](trials)


def _json_lines(trials: Sequence[Trial]) -> bytes:
    """Each line is also a line of `jobun ask --batch`."""
    rows: list[Row] = []
    for trial in trials:
        rows += [
            {"set": trial.title, "id": case.id, "system": system, **outcome_json(one), **one.reply.to_json()}
            for case, outcomes in trial.by_question()
            for system, one in outcomes.items()
        ]
        rows += [
            {"set": trial.title, "id": one.case.id, "verdict": _NOT_APPLICABLE, "reason": one.reason}
            for one in trial.inapplicable
        ]
    return "".join(json_text(row) + "\n" for row in rows).encode(errors="replace")


def _csv(trials: Sequence[Trial]) -> bytes:
    text = io.StringIO()
    write_csv_rows(_grid(list(_results(trials))), text)
    return text.getvalue().encode(errors="replace")


def _workbook(trials: Sequence[Trial]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    _fill(book.create_sheet("results"), _grid(list(_results(trials))))
    _fill(book.create_sheet("figures"), _grid(list(_figures(trials))))
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _fill(sheet: Any, grid: Sequence[Sequence[Any]]) -> None:
    for row, cells in enumerate(grid, 1):
        for column, value in enumerate(cells, 1):
            if isinstance(value, str):
                text = _NOT_IN_XML.sub("\ufffd", without_controls(value))
                # openpyxl takes text that starts with = for a formula.
                sheet.cell(row, column, text[:_LONGEST_CELL]).data_type = "s"
            else:
                sheet.cell(row, column, value)
    for cell in sheet[1]:
        sheet.column_dimensions[cell.column_letter].width = _WIDTHS.get(cell.value, 15)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions


def _grid(rows: Sequence[Row]) -> list[list[Any]]:
    header = list(dict.fromkeys(name for row in rows for name in row))
    return [header, *([row.get(name) for name in header] for row in rows)]


def _results(trials: Sequence[Trial]) -> Iterator[Row]:
    for trial in trials:
        for case, outcomes in trial.by_question():
            label = {
                "law": case.law,
                "provisions": "; ".join(case.label.provisions),
                "keys": "; ".join("|".join(group) for group in case.label.keys),
            }
            for system, one in outcomes.items():
                asked = {"set": trial.title, "id": case.id, "class": case.kind, "question": case.question}
                yield {**asked, **label, "system": system, **outcome_json(one), **reply_json(one), "reason": None}
    for trial in trials:
        for left in trial.inapplicable:
            asked = {"set": trial.title, "id": left.case.id, "class": left.case.kind, "question": left.case.question}
            yield {**asked, "verdict": _NOT_APPLICABLE, "reason": left.reason}


def _figures(trials: Sequence[Trial]) -> Iterator[Row]:
    for trial in trials:
        for kind in (None, *trial.classes):
            cases = len(trial.of_class(kind))
            for system, found in trial.figures(kind).items():
                yield {"set": trial.title, "class": kind or "all", "system": system, "cases": cases, **rounded(found)}
