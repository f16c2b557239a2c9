"""The figures that the manual claims, held within two or three questions of where they stand."""

import json
import subprocess
import sys

import pytest

ACT, ELEVEN = ["pension/334AC0000000141_20251201_507AC0000000074.xml"], ["pension", "others"]
THESIS, RULES = ["pension-2013/national-pension-act.txt"], ["as-saved/work-rules.md", "as-saved/wage-rules.md"]
LIGHT = {
    "thesis51": (THESIS, "answers", {"paragraph_at_1": 0.92, "answer": 0.9}),
    "citizen": (ACT, "answers", {"paragraph_at_1": 0.82, "answer": 0.72, "declined": 0.92, "right_when_sure": 0.89}),
    "linked": (ELEVEN, "answers", {"paragraph_at_1": 0.73, "answer": 0.69, "evidence": 0.85}),
    "yes-no": (ELEVEN, "leads", {"safe_when_sure": 0.92, "sure": 0.6, "whole": 0.73, "flagged": 0.45}),
    "figures": (ELEVEN, "leads", {"safe_when_sure": 1, "led": 0.6}),
    "several": (ELEVEN, "several", {"complete": 0.47, "found": 0.71, "needed": 0.75}),
}
BY_MEANING = {
    "thesis51": (THESIS, "answers", {"paragraph_at_1": 0.92, "answer": 0.9}),
    "other-words": (ACT, "answers", {"paragraph_at_1": 0.65, "paragraph_at_3": 0.88}),
    "company": (RULES, "answers", {"paragraph_at_1": 0.8, "paragraph_at_3": 0.9, "sure": 0.5}),
}


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    return tmp_path_factory.mktemp("libraries")


@pytest.mark.parametrize("name", LIGHT)
def test_the_figures_when_light(shared, libraries, name):
    check(shared, libraries, name, *LIGHT[name])


@pytest.mark.parametrize("name", BY_MEANING)
def test_the_figures_by_meaning(shared, libraries, neural_models, name):
    check(shared, libraries, name, *BY_MEANING[name])


def check(shared, libraries, name, laws, scorer, floors):
    def run(*arguments):
        return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True).stdout

    sources, gold = [shared / "laws" / law for law in laws], shared / "questions" / f"{name}.jsonl"
    library, answers = libraries / sources[0].name, libraries / "answers.jsonl"
    if not library.exists():
        run("-m", "jobun", "add", *sources, "--library", library)
    answers.write_bytes(run("-m", "jobun", "ask", "--batch", gold, "--library", library))
    # The scorer cannot see through Markdown's marks.
    quoted = [] if laws is RULES else ["--laws", *sources]
    figures = json.loads(run(shared / "tools" / "score.py", scorer, gold, answers, *quoted))
    assert figures.get("exact_quotes", 1) == 1
    assert {figure: figures[figure] for figure, floor in floors.items() if figures[figure] < floor} == {}
