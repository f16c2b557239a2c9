import json
import subprocess
import sys

import pytest


@pytest.fixture
def run(sample_library):
    def run(*arguments):
        command = [sys.executable, "-m", "jobun", "ask", "--library", sample_library, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    return run


def test_the_terminal_shows_words_citation_and_notice(run):
    done = run("[bold]委員の任期は何年ですか", "--explain")
    assert done.returncode == 0
    assert all(
        words in done.stdout
        for words in ("三年とする", "第32条第4項", "実在の法令ではありません", "[bold]", "Candidates")
    )


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [([""], 1, "empty"), (["掛金", "--as-of", "あした"], 1, "あした"), ([], 2, "--batch")],
)
def test_bad_input_gets_no_traceback(run, arguments, status, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bad_line_of_a_batch_costs_only_itself(run, tmp_path):
    lines = ['{"id": "a", "question": "委員の任期", "other": 1}', "", "{oops", '{"id": 7, "question": "掛金", "history": 5}', '{"id": "b", "question": "じゃあ療養年金は？", "history": ["長寿年金の年額"]}']  # fmt: skip
    (tmp_path / "batch.jsonl").write_bytes("\r\n".join(lines).encode("utf-16"))
    done = run("--batch", tmp_path / "batch.jsonl")
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(reply["id"], "error" in reply) for reply in replies] == [("a", False), (3, True), (7, True), ("b", False)]
    assert replies[-1]["reading"] == "療養年金の年額"
    assert done.returncode == 1
    assert "line 3" in done.stderr


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf\r\n \n"])
def test_an_empty_batch_is_an_error(run, tmp_path, content):
    (tmp_path / "batch.jsonl").write_bytes(content)
    done = run("--batch", tmp_path / "batch.jsonl")
    assert (done.returncode, done.stdout) == (1, "")
    assert "batch.jsonl holds no questions" in done.stderr
