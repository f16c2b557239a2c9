"""From the rows of a question file to labelled questions."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jobun.assistant.question.analysis import validate_question
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.errors import InputError, SourceError
from jobun.eval.answers.cases import Case, Label, Published, QuestionSet
from jobun.eval.answers.tables import Row, read_rows
from jobun.japanese.span import Span
from jobun.japanese.spelling import tidied
from jobun.statute.citation import parse_citation

_CITATION_GAP = re.compile(r"[,，;；|｜/／\n]|(?<=[条項号\d])、(?!第?\d+[項号])")
_GROUP_GAP = re.compile(r"[;；\n]")
_CHOICE_GAP = re.compile(r"[|｜]")
_HISTORY_GAP = re.compile(r"[|｜\n]")
_NOTHING = frozenset({"", "-", "‐", "–", "—", "―", "ー", "なし", "無し", "該当なし", "none", "null", "n/a"})


def read_cases(path: Path) -> tuple[Case, ...]:
    cases: dict[str, Case] = {}
    for line, row in read_rows(path):
        try:
            case = _case(row, line)
            if cases.setdefault(case.id, case) is not case:
                raise InputError(f"the id {case.id} is used twice")
        except InputError as error:
            raise SourceError(f"{path}, line {line}: {error}") from error
    if not cases:
        raise SourceError(f"{path} holds no questions")
    return tuple(cases.values())


def with_wording(questions: QuestionSet, path: Path) -> QuestionSet:
    """The set in other words, matched by id or else by the id's number: row 7 of the thesis's table is t07."""
    ids = [case.id for case in questions.cases]
    by_number = {_number(one): one for one in ids}
    id_of = (by_number if len(by_number) == len(ids) else {}) | {one: one for one in ids}
    wording: dict[str, str] = {}
    for line, row in read_rows(path, headless=("id", "question")):
        try:
            name, question = _text(row.get("id")), _text(row.get("question")).strip('"')
            if question and (found := id_of.get(name) or id_of.get(_number(name))):
                validate_question(question)
                if wording.setdefault(found, question) != question:
                    raise InputError(f"question {name} is worded twice")
        except InputError as error:
            raise SourceError(f"{path}, line {line}: {error}") from error
    if missing := [one for one in ids if one not in wording]:
        raise SourceError(f"{path} has no wording for {len(missing)} of the questions, the first being {missing[0]}")
    cases = tuple(replace(case, question=wording[case.id]) for case in questions.cases)
    return replace(questions, cases=cases, wording=path.name)


def _number(name: str) -> str:
    return re.sub(r"^\D*0*(?=\d)", "", tidied(name)).removesuffix(".")


def _case(row: Row, line: int) -> Case:
    question = _text(row.get("question"))
    if not question:
        raise InputError("it has no `question` (質問)")
    if "provisions" not in row:
        raise InputError("it has no `provisions` (条文); give the right paragraphs, or none for a question to decline")
    history = _items(row.get("history"), _HISTORY_GAP)
    if len(history) > LONGEST_HISTORY:
        raise InputError(f"its history is longer than the limit of {LONGEST_HISTORY} questions")
    for text in (question, *history):
        validate_question(text)
    label, others = _label(row), _parsed(row.get("other_labels")) or []
    if not label.provisions and (label.keys or label.evidence):
        raise InputError("it has keys or evidence but no `provisions` (条文); a question to decline has none of them")
    if not isinstance(others, list) or not all(isinstance(other, Mapping) for other in others):
        raise InputError("`other_labels` must be a list of objects")
    return Case(
        id=_text(row.get("id")) or str(line),
        question=question,
        law=tidied(_text(row.get("law"))) or (parse_citation(label.provisions[0]).law if label.provisions else ""),
        label=label,
        history=history,
        kind=tidied(_text(row.get("class"))).lower().rstrip(".。"),
        published=_published(_parsed(row.get("published"))),
        other_labels=tuple(_label({**row, "holds": None, **other}) for other in others),
    )


def _label(row: Row) -> Label:
    keys, holds = _parsed(row.get("keys")), _parsed(row.get("holds")) or {}
    if not isinstance(holds, Mapping):
        raise InputError("`holds` must be an object of provisions and words that stand in them")
    groups = keys if isinstance(keys, list) else _items(keys, _GROUP_GAP)
    return Label(
        _citations(row.get("provisions")),
        _citations(row.get("evidence")),
        tuple(filter(None, (_items(group, _CHOICE_GAP) for group in groups))),
        *_answer(row),
        holds=tuple((_citation(key), _text(words)) for key, words in holds.items()),
    )


def _answer(row: Row) -> tuple[int, tuple[str, Span] | None]:
    answer = _parsed(row.get("answer"))
    if not isinstance(answer, Mapping):
        return len(_text(answer)) or _count(row, "answer_length"), None
    span = Span(_count(answer, "start"), _count(answer, "end"))
    if span.length <= 0:
        raise InputError("`answer` must be text, or an object of `provision`, `start` and a later `end`")
    return span.length, (_text(answer.get("provision")), span)


def _published(cell: Any) -> tuple[Published, ...]:
    if not isinstance(cell, Mapping):
        return ()
    outcomes = {name: outcome for name, outcome in cell.items() if isinstance(outcome, bool)}
    return tuple(
        Published(system, outcomes.get(f"{name}_paragraph"), outcomes[name])
        for name, system in (("traditional", "traditional"), ("proposed", "thesis"))
        if name in outcomes
    )


def _count(row: Mapping[str, Any], name: str) -> int:
    written = tidied(_text(row.get(name))) or "0"
    if not re.fullmatch("[0-9]{1,9}", written):
        raise InputError(f"`{name}` must be a whole number, not '{written[:20]}'")
    return int(written)


def _citations(cell: Any) -> tuple[str, ...]:
    return tuple(map(_citation, _items(cell, _CITATION_GAP)))


def _citation(written: str) -> str:
    cited = parse_citation(tidied(written))
    return cited.law + cited.key


def _items(cell: Any, gap: re.Pattern[str]) -> tuple[str, ...]:
    cell = _parsed(cell)
    items: Sequence[Any] = cell if isinstance(cell, list) else gap.split(_text(cell))
    return tuple(text for text in map(_text, items) if tidied(text).lower() not in _NOTHING)


def _text(cell: Any) -> str:
    if isinstance(cell, list | Mapping):
        raise InputError(f"expected text, and found {json.dumps(cell, ensure_ascii=False)[:40]}")
    written = ("" if cell is None else str(cell)).encode(errors="ignore").decode().strip()
    # Spreadsheets and data frames write the id 7 as 7.0, and macOS may write が as two characters.
    return unicodedata.normalize("NFC", re.sub(r"^([0-9]+)\.0$", r"\1", written))


def _parsed(cell: Any) -> Any:
    """A spreadsheet's cell may hold JSON."""
    if not isinstance(cell, str) or not re.match(r"\s*(?:\[\s*[\"'\[\]{]|\{\s*[\"'])", cell):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        raise InputError(f"{cell[:40]!r} is not valid JSON") from None
