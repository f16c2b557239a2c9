import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.span import Span
from jobun.resolver.coreference.corpora import unpacked
from jobun.resolver.coreference.documents import group
from jobun.resolver.coreference.formats import read
from jobun.resolver.coreference.metrics import METRICS, score, score_entities


def entities(text):
    return group(
        (index, Span(ord(letter), ord(letter) + 1)) for index, word in enumerate(text.split()) for letter in word
    )


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("muc", 1 / 3, 1 / 2),
        ("bcubed", (4 / 3 + 1 / 3 + 1 / 2) / 5, (2 + 1 / 2 + 1 / 2) / 5),
        ("ceafm", 3 / 5, 3 / 5),
        ("ceafe", (4 / 5 + 1 / 2) / 2, (4 / 5 + 1 / 2) / 3),
        ("blanc", (1 / 4 + 2 / 6) / 2, (1 / 2 + 2 / 8) / 2),
    ],
)
def test_a_case_worked_by_hand(metric, recall, precision):
    found = getattr(score_entities([(entities("abc de"), entities("ab cd x"))]), metric)
    assert (found.recall, found.precision) == pytest.approx((recall, precision))


partitions = st.lists(st.integers(0, 3), min_size=5, max_size=10).map(
    lambda labels: group((label, Span(at, at + 1)) for at, label in enumerate(labels))
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(partitions, partitions)
def test_swapping_key_and_response_swaps_precision_and_recall(key, response):
    forward, backward, same = (score_entities([pair]) for pair in ((key, response), (response, key), (key, key)))
    for metric in ("muc", "bcubed", "ceafm", "ceafe"):
        assert getattr(forward, metric).recall == pytest.approx(getattr(backward, metric).precision)
    assert [getattr(same, metric).f1 for metric in METRICS] == pytest.approx([1] * 5)


def test_every_case_of_the_reference_scorer(shared):
    with unpacked(shared / "coreference", "scorer_cases", "scorer_cases") as root:
        folder = root / "scorer_cases"
        cases = json.loads((folder / "expected.json").read_text())
        assert len(cases) == 36
        for case in cases:
            found = asdict(score(read(folder / case["key"]), read(folder / case["response"])))
            for metric, expected in case["expected"].items():
                assert found["bcubed" if metric == "bcub" else metric] == pytest.approx(expected, abs=1e-4), case["id"]
