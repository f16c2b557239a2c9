import os

import numpy as np
import pytest

import jobun
from jobun.assistant.ranking.reranker import TorchReranker

MODEL = os.environ.get("JOBUN_TEST_RERANKER")
needs_model = pytest.mark.skipif(not MODEL, reason="set JOBUN_TEST_RERANKER=default, with the neural extra installed")


def test_a_reranker_with_a_strong_opinion_overturns_a_close_call(town):
    question = "掛金の免除"
    runner_up = town.ask(question).alternatives[0]
    text = town.shelf().entries(runner_up.law, runner_up.provision)[0].provision.text

    class PrefersRunnerUp:
        def score(self, question, passages):
            return np.array([8.0 if text[:12] in passage else -8.0 for passage in passages])

    reranked = jobun.Assistant(town.library, PrefersRunnerUp()).ask(question)
    assert reranked.citations[0].provision == runner_up.provision


def test_a_reranker_of_faint_noise_changes_nothing(town):
    class Noise:
        def score(self, question, passages):
            return np.random.default_rng(0).normal(0, 0.001, len(passages))

    for question in ("掛金の免除", "届出はいつまで", "年金はいくら", "委員", "給付の請求"):
        assert jobun.Assistant(town.library, Noise()).ask(question).citations == town.ask(question).citations


@needs_model
def test_a_real_model_tells_an_answer_from_a_stranger(sample_library):
    model = TorchReranker(MODEL)
    scores = model.score("委員の任期は何年ですか", ["掛金の月額は、四千二百円とする。", "委員の任期は、三年とする。"])
    assert scores[1] > scores[0]
    with jobun.open(sample_library) as plain:
        answer = jobun.Assistant(plain.library, model).ask("委員の任期は何年ですか")
    assert answer.citations[0].provision == "第32条第4項"


def test_a_model_that_cannot_be_loaded_is_one_clear_error(tmp_path):
    with pytest.raises(jobun.InputError, match=r"neural extra|cannot load the reranker"):
        TorchReranker(str(tmp_path))
