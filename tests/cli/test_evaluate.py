"""`jobun eval` for questions, on the sample."""

import csv
import json
import sys

import lxml.html
import openpyxl
import pytest

from jobun.cli.main import main
from jobun.eval.answers import systems

MARKUP = "=1+1 <b>委員</b>の任期は何年ですか？"
QUESTIONS = f"""番号,質問,法令,条文,キー,分類
a,受託団体は、届出を受け付けたときは、その内容を何日以内に町長に報告しなければなりませんか？,架空町年金条例,7条4項,七日以内,single
b,{MARKUP},架空町年金条例,32条2項,九人以内,mislabelled
c,xyzzy,架空町年金条例,,,none
d,成年は何歳からですか？,民法,4条,十八歳,single
"""


@pytest.fixture
def jobun(sample_library, tmp_path, monkeypatch, capsys):
    """Runs `jobun eval …` in a folder that holds q.csv, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JOBUN_LIBRARY", str(sample_library))
    (tmp_path / "q.csv").write_text(QUESTIONS, "cp932")

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["jobun", "eval", *args])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def test_the_tables_set_the_systems_side_by_side(jobun):
    status, out, _ = jobun("q.csv")
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert ["id", "class", "whoosh", "rank-bm25", "traditional", "thesis", "jobun"] in rows
    assert ["c", "none", *"ooooo"] in rows
    assert next(row for row in reversed(rows) if row[:1] == ["jobun"])[1:3] == ["0.500", "(1)"]
    for words in ("実在の法令ではありません", "Class single (1)", "d: the library does not hold 民法"):
        assert words in out


def test_json_holds_the_figures_by_class_and_by_question(jobun):
    report = json.loads(jobun("--json", "--systems", "jobun, thesis", "q.csv")[1])
    (found,) = report["sets"]
    assert (report["sample"], found["cases"], list(found["systems"])) == (True, 3, ["jobun", "thesis"])
    assert found["systems"]["jobun"]["answer"] == 0.5
    assert found["by_class"]["none"]["systems"]["jobun"]["declined"] == 1
    assert [one["systems"]["jobun"]["verdict"] for one in found["by_question"]] == [
        "right",
        "wrong paragraph",
        "declined",
    ]
    assert found["not_applicable"] == [{"id": "d", "reason": "the library does not hold 民法"}]
    assert json.loads(jobun("questions", "q.csv", "--json", "--systems", "jobun,thesis")[1]) == report


def test_two_wordings_are_reported_apart(jobun, tmp_path):
    (tmp_path / "w.tsv").write_text("a\txyzzy\nb\txyzzy\nc\txyzzy\nd\txyzzy\n", "utf-8")
    sets = json.loads(jobun("q.csv", "--wording", "w.tsv", "--json")[1])["sets"]
    assert [(one["wording"], one["systems"]["jobun"]["answer"]) for one in sets] == [(None, 0.5), ("w.tsv", 0)]


def test_the_ablation_has_a_row_for_each_aid(jobun):
    (found,) = json.loads(jobun("q.csv", "--ablation", "--json")[1])["sets"]
    assert list(found["systems"]) == ["jobun", "light", "no-headings", "no-synonyms", "no-references", "equal-weights"]


def test_the_report_shows_a_miss_beside_the_right_provision(jobun, tmp_path):
    assert jobun("q.csv", "--html", "r.html")[0] == 0
    page = lxml.html.parse(tmp_path / "r.html")
    (miss,) = page.xpath("//details[@class='question'][@open]")
    label, answers = miss.xpath("div/div")
    assert MARKUP in miss.find("summary").text_content()
    assert label.xpath(".//mark/text()") == ["九人以内"]
    assert "委員の任期は、三年とする" in answers.text_content()
    assert not page.xpath("//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")


def test_exported_questions_stay_text(jobun, tmp_path):
    for name in ("r.csv", "r.xlsx", "r.jsonl"):
        assert jobun("q.csv", "--systems", "jobun", "--out", name)[0] == 0
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["verdict"] for row in rows] == ["right", "wrong paragraph", "declined", "not applicable"]
    assert rows[1]["question"] == "'" + MARKUP
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert (book["results"]["D3"].value, book["results"]["D3"].data_type) == (MARKUP, "s")
    assert [cell.value for cell in book["figures"][2]][:5] == ["q.csv", "all", "jobun", 3, 0.5]
    assert [json.loads(line)["id"] for line in (tmp_path / "r.jsonl").read_bytes().splitlines()] == list("abcd")


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        ([], 1, "no question of thesis51 applies to this library (t00: the library does not hold 国民年金法)"),
        (["citizen"], 1, "no question of citizen applies"),
        (["citizens"], 1, "citizens is neither a file nor one of the sets thesis51, citizen"),
        (["."], 1, "it is a folder"),
        (["q.csv", "--wording", "w.tsv"], 1, "w.tsv: there is no such file"),
        (["q.csv", "citizen", "--wording", "q.csv"], 1, "one set at a time"),
        (["q.csv", "--out", "./q.csv"], 1, "q.csv holds the questions"),
        (["q.csv", "--html", "missing/r.html"], 1, "its folder is missing"),
        (["q.csv", "--as-of", "someday"], 1, "someday"),
        (["q.csv", "--out", "r.pdf"], 2, "--out"),
        (["q.csv", "--systems", "lucene"], 2, "lucene"),
    ],
)
def test_bad_input_gets_its_cause_and_loses_nothing(jobun, tmp_path, args, status, message):
    found, out, err = jobun(*args)
    assert (found, out) == (status, "")
    assert message in err
    assert (tmp_path / "q.csv").read_text("cp932") == QUESTIONS


def test_without_the_extra_the_plain_systems_are_left_out(jobun, monkeypatch):
    monkeypatch.setattr(systems, "find_spec", lambda _: None)
    assert list(json.loads(jobun("q.csv", "--json")[1])["sets"][0]["systems"]) == ["traditional", "thesis", "jobun"]
    assert "whoosh needs the baselines extra" in jobun("q.csv", "--systems", "whoosh")[2]


def test_the_other_evaluations_stay_subcommands(jobun):
    assert all(name in jobun("--help")[1] for name in ("questions", "references", "parts"))
    assert "--folds" in jobun("parts", "--help")[1]
