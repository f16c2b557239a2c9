"""No training question may be a development question, or nearly one."""

import json

import pytest

from jobun.eval.answers.twins import TwinFinder
from jobun.japanese.data_files import DEVELOPMENT_SETS, TRAINING_SETS


def questions_in(folder):
    rows = (json.loads(line) for path in folder.glob("*.jsonl") for line in path.read_text("utf-8").splitlines())
    return [row["question"] for row in rows if "question" in row]


def twins_of(development):
    finder, training = TwinFinder(development), questions_in(TRAINING_SETS)
    assert len(development) > 300 and len(training) > 1000
    return {question: twin for question in training if (twin := finder.twin_of(question))}


def test_training_is_apart_from_the_development_sets_that_ship():
    assert twins_of(questions_in(DEVELOPMENT_SETS)) == {}


def test_training_is_apart_from_the_published_wording_and_the_other_gold_sets(shared):
    assert twins_of(questions_in(shared / "questions")) == {}


@pytest.mark.parametrize(
    ("question", "is_twin"),
    [("掛金は口座振替にできますか", True), ("掛金は 口座振替にできる？", True), ("掛金の月額はいくらですか", False)],
)
def test_a_twin_is_the_same_question_in_nearly_the_same_words(question, is_twin):
    assert bool(TwinFinder(["掛金は口座振替にできますか"]).twin_of(question)) is is_twin
