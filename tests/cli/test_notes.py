import json
import shutil
import subprocess
import sys

import openpyxl
import pytest

HEADER = "法令,条文,内容,出典,開始日,終了日\r\n"
NOTE = "架空町年金条例,28条1項,今年度は<b>4300円</b>です,町の告示,2020/4/1,{}\r\n"


@pytest.fixture
def jobun(sample_library, tmp_path):
    library = shutil.copytree(sample_library, tmp_path / "library")

    def run(*arguments):
        command = [sys.executable, "-m", "jobun", *map(str, arguments), "--library", str(library)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    return run


def notes_shown(jobun, *options):
    return json.loads(jobun("ask", "架空町年金条例28条1項", "--json", *options).stdout)["points"][0]["notes"]


def test_a_note_is_shown_as_the_operators_until_it_expires(jobun, tmp_path):
    (tmp_path / "notes.csv").write_bytes((HEADER + NOTE.format("2099-03-31")).encode("cp932"))
    assert jobun("notes", "load", tmp_path / "notes.csv").returncode == 0
    assert [note["source"] for note in notes_shown(jobun, "--as-of", "2099-03-31")] == ["町の告示"]
    assert notes_shown(jobun, "--as-of", "2099-04-01") == []
    assert (
        "法令の文言ではありません）\n  今年度は<b>4300円</b>です（出典：町の告示"
        in jobun("ask", "架空町年金条例28条1項").stdout
    )


def test_a_workbook_loads_and_the_list_loads_again(jobun, tmp_path):
    from datetime import date

    book = openpyxl.Workbook()
    book.active.append(["Law", "Provision", "Text", "Source", "Since", "Until"])
    book.active.append(["架空町年金条例", "第２８条", "補足", "告示", date(2020, 4, 1), date(2021, 3, 31)])
    book.save(tmp_path / "notes.xlsx")
    assert "1 have expired" in jobun("notes", "load", tmp_path / "notes.xlsx").stdout
    listed = jobun("notes", "list", "--json").stdout
    (tmp_path / "again.jsonl").write_text(listed, "utf-8")
    assert jobun("notes", "load", tmp_path / "again.jsonl").returncode == 0
    assert jobun("notes", "list", "--json").stdout == listed
    assert json.loads(listed)["state"] == "expired"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (NOTE.format(""), "`until`"),
        (NOTE.format("2019-01-01"), "before it starts"),
        (NOTE.format("2099-01-01").replace("28条", "999条"), "has no 第999条"),
    ],
)
def test_one_bad_row_loads_nothing(jobun, tmp_path, row, cause):
    (tmp_path / "notes.csv").write_text(HEADER + NOTE.format("2099-03-31") + row, "utf-8", newline="")
    failed = jobun("notes", "load", tmp_path / "notes.csv")
    assert (failed.returncode, "line 3" in failed.stderr, cause in failed.stderr) == (1, True, True)
    assert jobun("notes", "list").stdout == ""


def test_an_empty_file_replaces_nothing_and_clear_drops_all(jobun, tmp_path):
    (tmp_path / "notes.csv").write_text(HEADER + NOTE.format("2099-03-31"), "utf-8", newline="")
    jobun("notes", "load", tmp_path / "notes.csv")
    (tmp_path / "notes.csv").write_text("")
    assert jobun("notes", "load", tmp_path / "notes.csv", "--replace").returncode == 1
    assert jobun("notes", "clear").stdout == "Dropped 1 note\n"
    assert jobun("notes", "list").stdout == ""
