"""No character of a law, a heading or a question steers the terminal."""

import json
import subprocess
import sys
from dataclasses import replace

from invented import ACT, act
from typer.testing import CliRunner

from jobun.cli.main import build_app
from jobun.index.library import Library

CONTROLS = "\x1b\x9b\u202e\u2066"


def output(*arguments):
    done = CliRunner().invoke(build_app(), list(map(str, arguments)))
    assert done.exit_code == 0, done.exception
    assert not set(done.output) & set(CONTROLS)
    return done.stdout


def test_what_is_printed_or_exported_holds_no_controls(tmp_path):
    law = act()
    first = replace(law.provisions[0], text=law.provisions[0].text + CONTROLS, caption=CONTROLS)
    with Library.open(create=True) as library:
        library.put(replace(law, provisions=(first, *law.provisions[1:])))
        library.set_headings(law.info.law_id, f"{first.key}\t灯台{CONTROLS}の目的\n")
    ask, show = ("ask", f"目的{CONTROLS}は", "--provision", ACT + first.key, "--explain"), ("show", ACT + first.key)
    for command in (ask, show, ("headings", "export", ACT)):
        assert "\ufffd" * len(CONTROLS) in output(*command)
    assert json.loads(output(*show, "--json"))["text"] == first.text
    assert json.loads(output(*ask, "--json"))["citations"][0]["provision"] == first.key
    questions = tmp_path / "questions.jsonl"
    questions.write_text(json.dumps({"id": f"a{CONTROLS}", "question": f"目的{CONTROLS}は", "provisions": [first.key]}))
    assert json.loads(output("ask", "--batch", questions))["id"] == f"a{CONTROLS}"
    for out in (tmp_path / "results.csv", tmp_path / "results.jsonl"):
        output("eval", questions, "--systems", "jobun", "--out", out, "--html", tmp_path / "report.html")
        assert not set(out.read_text("utf-8") + (tmp_path / "report.html").read_text("utf-8")) & set(CONTROLS)


def test_an_error_holds_no_controls(sample_library):
    command = [sys.executable, "-m", "jobun", "refs", f"灯台{CONTROLS}法", "--library", sample_library]
    said = subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stderr
    assert "no law named 灯台" in said
    assert not set(said) & set(CONTROLS)
