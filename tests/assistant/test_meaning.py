"""The quantised models, and answering with and without them."""

import shutil

import numpy as np
import pytest
from typer.testing import CliRunner

import jobun
from jobun.cli.main import build_app
from jobun.learning.encoders.descriptions import CROSS_ENCODER, SENTENCE_ENCODER, models_folder
from jobun.learning.encoders.runtime import required_encoders

QUESTION = "委員の任期は何年ですか"
PASSAGES = ["委員の任期は、三年とする。", "掛金の月額は、四千二百円とする。", "会長は、委員の互選により定める。"]


def models(*arguments):
    return CliRunner().invoke(build_app(), ["models", *map(str, arguments)])


def test_without_the_models_it_answers_light_and_says_so_once(sample_library, caplog):
    with jobun.open(sample_library) as town, jobun.open(sample_library, light=True) as light:
        assert light.ask(QUESTION).light and not caplog.records
        assert town.ask(QUESTION) == town.ask(QUESTION) == light.ask(QUESTION)
    assert caplog.text.count("jobun models fetch") == 1


def test_the_check_gives_sizes_and_licences_and_fails_without_them():
    done = models("check")
    assert done.exit_code == 1 and done.output.count("(Apache-2.0): not installed; 476 MB") == 2


def test_a_folder_with_other_files_is_refused_by_name(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"something else")
    assert SENTENCE_ENCODER.repository in str(models("fetch", "--from", tmp_path).exception)
    assert not list(models_folder().iterdir())


def test_the_cross_encoder_scores_as_it_does_before_rounding(neural_models):
    in_pytorch = [5.278, -6.795, -2.761]
    assert required_encoders().pairs.score(QUESTION, PASSAGES) == pytest.approx(in_pytorch, abs=0.4)


def test_a_vector_does_not_depend_on_the_texts_beside_it(neural_models):
    encode = required_encoders().sentences.encode
    vectors = encode([QUESTION, *PASSAGES])
    assert np.array_equal(vectors[0], encode([QUESTION])[0])
    assert (vectors[1:] @ vectors[0]).argmax() == 0


@pytest.mark.parametrize("question", ["How long do committee members serve?", "メンバーは何年で交代するの"])
def test_meaning_finds_what_shares_no_word(neural_models, sample_library, question):
    with jobun.open(sample_library) as town:
        answer = town.ask(question)
    assert (answer.light, answer.citations[0].provision) == (False, "第32条第4項")


def test_a_damaged_model_is_one_clear_error(neural_models, sample_library, tmp_path, monkeypatch):
    shutil.copytree(models_folder(), tmp_path / "models")
    monkeypatch.setenv("JOBUN_MODELS", str(tmp_path / "models"))
    (CROSS_ENCODER.folder / "model.onnx").write_bytes(b"cut short")
    assert "damaged" in models("check").output
    with jobun.open(sample_library) as town:
        with pytest.raises(jobun.JobunError, match="damaged; run `jobun models fetch`"):
            town.ask(QUESTION)
        assert town.ask(QUESTION, light=True).citations
