"""The question sets that ship with Jobun."""

from functools import cache
from pathlib import Path

import msgspec

from jobun.eval.answers.cases import QuestionSet
from jobun.eval.answers.files import read_cases
from jobun.japanese.data_files import DATA, DEVELOPMENT_SETS, TRAINING_SETS


class _About(msgspec.Struct):
    laws: tuple[str, ...]
    credit: str
    trains: bool = False


def shipped_names() -> tuple[str, ...]:
    return tuple(_manifest())


def shipped_file(name: str) -> Path:
    return (TRAINING_SETS if _manifest()[name].trains else DEVELOPMENT_SETS) / f"{name}.jsonl"


def shipped_set(name: str) -> QuestionSet:
    about = _manifest()[name]
    return QuestionSet(name, read_cases(shipped_file(name)), about.laws, about.credit)


@cache
def _manifest() -> dict[str, _About]:
    return msgspec.toml.decode((DATA / "sets" / "questions.toml").read_bytes(), type=dict[str, _About])
