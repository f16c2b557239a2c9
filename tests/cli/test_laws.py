"""The library's commands, as a user types them."""

import json
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from invented import ACT, ACT_ID, ORDER, ORDER_ARTICLES, ORDER_NUMBER, act_xml, law_xml

from jobun.cli.main import main


@pytest.fixture
def jobun(monkeypatch, capsys, tmp_path):
    """Runs a command in a folder with the invented laws, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("act.xml").write_text(act_xml(), "utf-8")
    Path("later.xml").write_text(act_xml({"3": ["灯台守には、政令で定める額の旅費を支給する。"]}), "utf-8")
    Path("order.xml").write_text(law_xml(ORDER, ORDER_NUMBER, ORDER_ARTICLES), "utf-8")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["jobun", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def filled(jobun):
    for line in ("act.xml --revision 令和2年4月1日", "later.xml --revision 2099-04-01", "order.xml"):
        assert jobun(f"add {line}")[0] == 0
    return jobun


def test_add_says_what_it_read_and_what_it_skipped(jobun):
    status, out, err = jobun("add act.xml nothing.xml")
    assert (status, out.splitlines()[0]) == (1, f"added      {ACT} (undated): 6 articles, 9 provisions in all")
    assert "jobun: nothing.xml: no such file" in err
    status, out, _ = jobun("add act.xml")
    assert (status, out.split()[0]) == (0, "unchanged")


def test_a_failed_add_leaves_no_folder(jobun):
    assert jobun("add nothing.xml --library new/library")[0] == 1
    assert not Path("new").exists()


@pytest.mark.parametrize(
    "line", ["add", "add --all --sample", "add act.xml --sample", "add act.xml --jobs 0", "remove"]
)
def test_wrong_usage(jobun, line):
    assert jobun(line)[0] == 2


def test_the_sample_is_marked_wherever_it_shows(jobun):
    assert "not real law" in jobun("add --sample")[2]
    assert "invented sample" in jobun("list")[1]
    assert "実在の法令ではありません" in jobun("show 架空町年金条例7条")[1]
    assert "sample was removed" in jobun("add act.xml")[2]


def test_list_and_remove(filled):
    def listed():
        return [
            (row["law"], row["revision"], row["state"])
            for row in map(json.loads, filled("list --json")[1].splitlines())
        ]

    assert listed() == [(ACT, "2020-04-01", "in force"), (ACT, "2099-04-01", "coming"), (ORDER, None, "in force")]
    assert filled(f"remove {ACT} --revision 2099-04-01")[:2] == (0, f"removed    {ACT} (2099-04-01)\n")
    assert filled(f"remove {ORDER} 船員法")[0] == 1
    assert filled(f"remove {ACT_ID}")[0] == 0
    assert filled("reindex")[1] == "Indexed 1 revision.\n"
    assert listed() == [(ORDER, None, "in force")]


def test_diff_shows_the_coming_change(filled):
    assert "政令で定める額の[-手当-]{+旅費+}を支給する" in filled(f"diff {ACT}")[1]
    assert "0 changes" in filled(f"diff {ACT}2条")[1]
    row = json.loads(filled(f"diff {ACT}3条 --from 2099-04-01 --to 2021-01-01 --json")[1])
    assert (row["provision"], row["kind"], row["revision"]) == ("第3条第1項", "changed", "2020-04-01")


def test_show_keeps_to_the_date(filled):
    out = filled(f"show {ACT} 第三条")[1]
    assert f"政令で定める → {ORDER}第1条第1項" in out
    assert "2099-04-01 改正" in out
    shown = json.loads(filled(f"show {ACT}3条 --as-of 2099-04-01 --json")[1])
    assert (shown["revision"], "旅費" in shown["text"]) == ("2099-04-01", True)
    assert json.loads(filled(f"show {ACT}8条2号 --json")[1])["text"] == "二　雨具"


def test_refs_prints_a_line_a_paragraph(filled):
    rows = {row["provision"]: row for row in map(json.loads, filled(f"refs {ACT} --json")[1].splitlines())}
    assert len(rows) == 9
    assert {"position", "mention", "targets", "referent"} <= rows["第2条第2項"]["references"][0].keys()
    assert "第2条第2項\t前項の規定による届出\t第2条第1項\n" in filled(f"refs {ACT}")[1]


def test_bad_input_gets_one_line(filled):
    for line, cause in {
        f"show {ACT}99条": "has no 第99条",
        f"show {ACT}3条 --as-of 2000-01-01": "no text of",
        f"show {ACT}3条 --as-of きのう": "きのう",
        "refs 船員法": "no law named",
        "list --library nowhere": "no library at",
        f"diff {ORDER}": "only one revision",
        f"diff {ACT}99条": "no revision of",
        f"remove {ACT} --revision 2001-01-01": "it has: 2020-04-01, 2099-04-01",
        "update": "cannot reach e-Gov",
        "add --all": "cannot reach e-Gov",
    }.items():
        status, out, err = filled(line)
        lines = [one for one in err.splitlines() if not one.startswith("Checking")]
        assert (status, out, len(lines), cause in err) == (1, "", 1, True), line


def test_a_files_text_cannot_steer_the_terminal(jobun):
    Path("odd.xml").write_text(law_xml("埠頭規程", "", {"1": ["赤\x9b31mと書く。"]}), "utf-8")
    jobun("add odd.xml")
    out = jobun("show 1条")[1]
    assert "31mと書く" in out
    assert "\x9b" not in out


def test_version(jobun):
    assert jobun("--version") == (0, f"jobun {version('jobun')}\n", "")


def test_a_file_that_cannot_be_opened_is_named_without_an_error_number(jobun):
    jobun("add act.xml --library laws")
    assert jobun("ask --batch gone.jsonl --library laws") == (1, "", "jobun: gone.jsonl: No such file or directory\n")
