"""Question files as people save them: JSON Lines, CSV, tab-separated text and Excel."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jobun.errors import InputError, SourceError
from jobun.eval.answers.cases import Case, Label, QuestionSet
from jobun.eval.answers.tables import Row, read_rows, read_text
from jobun.japanese.span import Span
from jobun.japanese.spelling import tidied
from jobun.statute.citation import parse_citation

_LIST_GAP = re.compile(r"[,，、;；|｜\n]")
_NUMBERED_LINE = re.compile(r"[QqtT]?\.?\s*(\d+)\.?\s*\t+([^\t]+)")


def read_cases(path: Path) -> tuple[Case, ...]:
    cases = []
    for number, row in read_rows(path):
        try:
            cases.append(_case(row, number))
        except (InputError, TypeError, ValueError) as error:
            raise SourceError(f"{path}, line {number}: {error}") from error
    if not cases:
        raise SourceError(f"{path} holds no questions")
    return tuple(cases)


def with_wording(questions: QuestionSet, path: Path) -> QuestionSet:
    """The set in other words: JSON Lines of `id` and `question`, or rows of a number, a tab and the question."""
    text = read_text(path)
    if text.lstrip().startswith("{"):
        rows = [(str(row.get("id", "")), str(row.get("question") or "")) for _, row in read_rows(path)]
    else:
        rows = [(found[1], found[2]) for line in text.splitlines() if (found := _NUMBERED_LINE.match(line.strip()))]
    wording = {_number(name): question.strip().strip('"') for name, question in rows if question.strip()}
    if missing := [case.id for case in questions.cases if _number(case.id) not in wording]:
        raise SourceError(f"{path} has no wording for {len(missing)} of the questions, the first being {missing[0]}")
    cases = tuple(replace(case, question=wording[_number(case.id)]) for case in questions.cases)
    return replace(questions, name=f"{questions.name} (wording of {path.name})", cases=cases)


def _number(name: str) -> str:
    return re.sub(r"^\D*0*(?=\d)", "", tidied(name))


def _case(row: Row, number: int) -> Case:
    question = row.get("question")
    if not isinstance(question, str) or not question.strip():
        raise InputError("it has no question")
    if "provisions" not in row:
        raise InputError("it has no `provisions`; give the right paragraphs, or none for a question to decline")
    law, published = str(row.get("law") or "").strip(), row.get("published")
    label = _label(row)
    if label.provisions and not law:
        law = parse_citation(label.provisions[0]).law
    return Case(
        id=str(number if row.get("id") in (None, "") else row["id"]).strip(),
        question=question,
        law=law,
        label=label,
        history=_items(row.get("history"), re.compile(r"[|｜\n]")),
        kind=str(row.get("class") or "").strip(),
        published=(published["traditional"], published["proposed"]) if isinstance(published, Mapping) else None,
        other_labels=tuple(_label({**row, **other}) for other in row.get("other_labels") or ()),
    )


def _label(row: Row) -> Label:
    answer = row.get("answer")
    at = (answer["provision"], Span(answer["start"], answer["end"])) if isinstance(answer, Mapping) else None
    length = at[1].length if at else len(str(answer or "")) or int(row.get("answer_length") or 0)
    keys = _parsed(row.get("keys"))
    groups = keys if isinstance(keys, list) else _items(keys, re.compile(r"[;；\n]"))
    return Label(
        _citations(row.get("provisions")),
        _citations(row.get("evidence")),
        tuple(filter(None, (_items(group, re.compile("[|｜]")) for group in groups))),
        length,
        at,
    )


def _citations(cell: Any) -> tuple[str, ...]:
    return tuple(f"{cited.law}{cited.key}" for cited in map(parse_citation, _items(cell, _LIST_GAP)))


def _items(cell: Any, gap: re.Pattern[str]) -> tuple[str, ...]:
    cell = _parsed(cell)
    items: Sequence[Any] = cell if isinstance(cell, list) else gap.split("" if cell is None else str(cell))
    return tuple(filter(None, (str(item).strip() for item in items)))


def _parsed(cell: Any) -> Any:
    """A spreadsheet's cell may hold a JSON list."""
    return json.loads(cell) if isinstance(cell, str) and cell.lstrip().startswith("[") else cell
