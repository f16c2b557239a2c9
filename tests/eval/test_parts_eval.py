import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from jobun.cli.main import build_app
from jobun.errors import SourceError
from jobun.eval.references.statutes import Statutes
from jobun.japanese.labelling import Labeller
from jobun.japanese.logic import Part, Role
from jobun.japanese.parts import parts_of_question
from jobun.japanese.span import Span
from jobun.statute.sample import sample_laws
from jobun.training.logical_parts import (
    QUESTIONS,
    STATUTES,
    Example,
    compare,
    labelled_sets,
    read_questions,
    read_sentences,
    score,
)


def test_score_counts_phrases_and_whole_parts():
    text = "館長は、雨のときは、閉める。"
    topic, effect = Part(Role.TOPIC, Span(0, 4)), Part(Role.EFFECT, Span(10, 14))
    example = Example(text, (topic, Part(Role.REQUISITE, Span(4, 10)), effect))
    result = score("", "", [(example, [topic, Part(Role.EFFECT, Span(4, 14))])])
    assert (result.phrase_accuracy, result.part_f1, result.all_right) == (2 / 4, 2 / 5, 0)


def test_the_crf_beats_the_rules_on_questions_it_has_not_seen():
    printed = CliRunner().invoke(build_app(), ["eval", "parts", "--folds", "3", "--json"]).stdout
    rules, crf = json.loads(printed)
    assert crf["count"] == rules["count"] == len(read_questions())
    assert crf["part_f1"] > max(rules["part_f1"], 0.85)


def test_the_crf_beats_the_rules_on_sentences_it_has_not_seen(shared):
    sets = dict(labelled_sets([shared / "laws" / "pension", shared / "laws" / "others"]))
    rules, crf = compare(STATUTES, sets[STATUTES], 3)
    assert crf.part_f1 > max(rules.part_f1, 0.88)


def test_training_rebuilds_the_shipped_model(tmp_path):
    assert CliRunner().invoke(build_app(), ["train", "parts", "--out", str(tmp_path)]).exit_code == 0
    model = Labeller(tmp_path / QUESTIONS.model_file)
    questions = [example.text for example in read_questions()]
    assert [parts_of_question(text, model) for text in questions] == [parts_of_question(text) for text in questions]


def test_labels_on_another_wording_are_refused(tmp_path):
    law = next(iter(sample_laws()))
    law = replace(law, info=replace(law.info, title="見本法"))
    row = {"law": "見本法", "provision": "第1条第1項", "start": 0, "parts": [["effect", 5]], "crc": 1}
    (tmp_path / "labels.jsonl").write_text(json.dumps(row), encoding="utf-8")
    with pytest.raises(SourceError, match="見本法第1条第1項 is not the text that was labelled"):
        read_sentences(Statutes([law]), tmp_path / "labels.jsonl")
