import math
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array, csr_matrix

from jobun.errors import InputError, SourceError
from jobun.learning import LOSSES, Ranker, Settings, Vectoriser, fit, fit_matrix, softmax
from jobun.learning.losses import objective
from jobun.learning.training import Problem

SIZES = np.array([5, 1, 3, 6, 2])
GRADES = np.array([0, 2, 1, 2, 0, 1, 1, 1, 1, 3, 0, 0, 1, 0.5, 1, 0, 1])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("hidden", [0, 3])
@pytest.mark.parametrize("kind", [np.asarray, csr_array, csr_matrix])
def test_gradient_matches_finite_differences(loss, hidden, kind):
    random = np.random.default_rng(1)
    matrix = kind(random.normal(size=(len(GRADES), 4)) * [1, 10, 0.1, 0])
    problem = Problem(matrix, GRADES, SIZES, tuple("abcd"), Settings(loss, l2=0.1, hidden=hidden))
    point = random.normal(size=len(problem.start()))
    steps = np.eye(len(point)) * 1e-6
    numeric = [(problem.evaluate(point + step)[0] - problem.evaluate(point - step)[0]) / 2e-6 for step in steps]
    assert problem.evaluate(point)[1] == pytest.approx(numeric, abs=1e-5)


@pytest.mark.parametrize(
    ("loss", "grades", "expected"),
    [
        ("listmle", [0, 1, 2], -math.log(3 / 6 * 2 / 3)),
        ("listmle", [0, 1, 1], -math.log(3 / 4 * 2 / 3)),
        ("listmle-any", [0, 1, 1], -math.log(5 / 6)),
        ("listnet", [0, 1, 1], -math.log(2 / 6 * 3 / 6) / 2),
        ("ranksvm", [1, 0, 1], (1 + math.log(2)) ** 2 + (1 - math.log(3 / 2)) ** 2),
        *[(loss, [1, 1, 1], 0) for loss in LOSSES],
    ],
)
def test_loss_values(loss, grades, expected):
    assert objective(loss, np.array(grades, float), np.array([3]))(np.log([1, 2, 3]))[0] == pytest.approx(expected)


@pytest.mark.parametrize("loss", LOSSES)
def test_huge_scores_stay_finite(loss):
    value, gradient = objective(loss, GRADES, SIZES)(np.random.default_rng(0).normal(size=len(GRADES)) * 1e4)
    assert np.isfinite([value, *gradient]).all()


@pytest.mark.parametrize("loss", LOSSES)
def test_learns_an_order_from_named_features(loss):
    lists = [([{"far": 1.0}, {"near": 1.0, "size": 900}, {"size": 900}], [0, 2, 1]), ([], [])]
    scores = fit(lists, Settings(loss)).score([{"far": 1}, {"size": 900, "unseen": 5}, {"near": 1, "size": 900}])
    assert list(np.argsort(scores)) == [0, 1, 2]
    assert softmax(scores).sum() == pytest.approx(1)


def test_hidden_layer_learns_exclusive_or_and_survives_saving(tmp_path):
    matrix = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    fit_matrix(matrix, [0, 1, 1, 0], [4], ["甲", "乙"], Settings(hidden=8)).save(tmp_path / "model.json")
    scores = Ranker.load(tmp_path / "model.json").score_matrix(matrix)
    assert min(scores[1:3]) > max(scores[[0, 3]]) + 1


@pytest.mark.parametrize("loss", LOSSES)
def test_batches_reach_the_optimum_of_lbfgs(loss):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(3000, 3))
    grades = (matrix @ [1, -1, 0] + random.normal(size=3000)) > 1
    exact, batched = (
        fit_matrix(csr_array(matrix), grades, [5] * 600, "abc", Settings(loss, epochs=n)) for n in (0, 400)
    )
    assert batched.weights == pytest.approx(exact.weights, abs=0.05)


def test_vectoriser_drops_rare_names_and_agrees_with_itself():
    rows = [{"a": 1.0, "b": 2.0}, {"a": 3.0, "c": 0.0}, {}]
    vectoriser = Vectoriser.learn(rows, min_count=2)
    assert vectoriser.dense(rows).tolist() == vectoriser.sparse(rows).toarray().tolist() == [[1], [3], [0]]


@pytest.mark.parametrize("lists", [[], [([{"a": 1.0}, {"b": 1.0}], [1, 1])]])
def test_nothing_to_learn(lists):
    with pytest.raises(InputError, match="nothing to learn"):
        fit(lists)


@pytest.mark.parametrize("text", ["", "[]", '{"format": 9}', '{"format": 1}', '{"format": 1, "weights": {"a": null}}'])
def test_damaged_model(tmp_path, text):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(SourceError, match="not a ranking model"):
        Ranker.load(tmp_path / "model.json")


def test_importing_needs_only_numpy():
    code = "import sys, jobun.learning; print(sorted({'scipy', 'sklearn'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
