"""Scores `review` on shortfalls written into rules: each case is one edit of a file, applied alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from jobun.assistant.review.model import Review
from jobun.assistant.review.reviewing import Reviewer
from jobun.statute.files import Source
from jobun.statute.model import Law
from jobun.statute.sources import read_source


class Case(msgspec.Struct, frozen=True):
    id: str
    file: str
    start: int
    end: int
    replacement: str
    article: str
    """Of the rules, after the edit."""
    law: list[str]
    """The provisions fallen short of."""
    matter: str


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    is_found: bool
    """A mark that the untouched rules lack stands in the case's article, or a required matter is newly lacking."""
    cites_the_law: bool
    strays: int
    """New marks in other articles."""


def read_cases(path: Path) -> list[Case]:
    return msgspec.json.Decoder(Case).decode_lines(path.read_bytes())


def score(cases: Sequence[Case], files: Sequence[Path], reviewer: Reviewer) -> Iterator[Result]:
    texts = {path.name: path.read_text("utf-8") for path in files}
    rules = {name: _read(name, text) for name, text in texts.items()}
    before = reviewer.review(list(rules.values()))
    for case in cases:
        text = texts[case.file]
        edited = _read(case.file, text[: case.start] + case.replacement + text[case.end :])
        yield _result(case, edited, before, reviewer.review(list((rules | {case.file: edited}).values())))


def _read(name: str, text: str) -> Law:
    return read_source(Source(name, text.encode())).law


def _result(case: Case, edited: Law, before: Review, after: Review) -> Result:
    old = {(one.rule.text, one.rule.words) for one in before.marks}
    new = [one for one in after.marks if (one.rule.text, one.rule.words) not in old]
    there = [one for one in new if (one.rule.law, one.rule.provision.article_key) == (edited.info, case.article)]
    lacked = {one.matter for one in before.lacking}
    passages = [one.statute for one in after.lacking if one.matter not in lacked]
    passages = [one for one in passages if any(key.startswith(one.provision.article_key) for key in case.law)]
    passages += [passage for one in there for passage in one.statute]
    cites = any(key.startswith(one.provision.article_key) for key in case.law for one in passages)
    return Result(case, bool(passages), cites, len(new) - len(there))
