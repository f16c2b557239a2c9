"""The figures that the README claims, held within two or three questions of where they stand."""

import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("name", "laws", "floors"),
    [
        ("thesis51", ["pension-2013/national-pension-act.txt"], {"paragraph_at_1": 0.9, "answer": 0.86}),
        ("citizen", ["pension/334AC0000000141_20251201_507AC0000000074.xml"], {"paragraph_at_1": 0.76, "answer": 0.7, "declined": 0.92, "right_when_sure": 0.9}),
        ("linked", ["pension", "others"], {"paragraph_at_1": 0.75, "answer": 0.71, "evidence": 0.88}),
    ],
)  # fmt: skip
def test_the_scorers_figures(shared, tmp_path, name, laws, floors):
    def run(*arguments):
        return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True).stdout

    sources, gold = [shared / "laws" / law for law in laws], shared / "questions" / f"{name}.jsonl"
    run("-m", "jobun", "add", *sources)
    (tmp_path / "answers.jsonl").write_bytes(run("-m", "jobun", "ask", "--batch", gold))
    figures = json.loads(
        run(shared / "tools" / "score.py", "answers", gold, tmp_path / "answers.jsonl", "--laws", *sources)
    )
    assert figures["exact_quotes"] == 1
    assert {figure: figures[figure] for figure, floor in floors.items() if figures[figure] < floor} == {}
