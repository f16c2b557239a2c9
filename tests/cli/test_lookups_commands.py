import json

import pytest
from harbour import ACT, HOURS, OTHER
from typer.testing import CliRunner

from jobun.cli.main import build_app


@pytest.fixture
def run(harbour_library):
    return lambda *words: CliRunner().invoke(build_app(), [*words, "--library", str(harbour_library)])


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        (["citing", f"{ACT}2条2項"], "3の法令に4件"),
        (["citing", f"{ACT}2条2項", "--counts"], f"1  {OTHER}"),
        (["penalties", ACT, "3条3項"], "第11条第1項［過料］十万円以下の過料に処する"),
        (["definitions", "船主"], "二　船主　渡船を所有する者をいう。"),
        (["contents", ACT], "  第2条の2　届出"),
        (["verify", f"{ACT}2条", HOURS], "exact"),
        (["show", f"{ACT}2条から3条まで"], f"{ACT} 第2条から第3条まで"),
        (["show", f"{ACT}5条、{OTHER}1条"], f"\n{OTHER} 第1条\n"),
    ],
)
def test_each_prints_text_and_json(run, words, printed):
    result = run(*words)
    assert (result.exit_code, printed in result.stdout) == (0, True)
    assert json.loads(run(*words, "--json").stdout)


def test_a_wrong_quotation_fails_and_shows_the_real_words(run):
    result = run("verify", f"{ACT}2条", HOURS.replace("十二", "十"))
    assert (result.exit_code, HOURS in result.stdout) == (1, True)


def test_a_page_says_how_to_get_the_next(run):
    assert "--page 2" in run("citing", f"{ACT}2条2項", "--per-page", "1").stderr
    assert len(json.loads(run("citing", f"{ACT}2条2項", "--per-page", "1", "--all", "--json").stdout)["citing"]) == 4
