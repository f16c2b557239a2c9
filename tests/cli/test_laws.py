"""The library's commands, as a user types them."""

import json
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import pytest
from invented import (
    ACT,
    ACT_ID,
    ORDER,
    ORDER_ARTICLES,
    ORDER_NUMBER,
    act_with_appendix,
    act_xml,
    cell,
    law_xml,
    table_xml,
)

from jobun.cli.main import main
from jobun.index.library import Library
from jobun.statute.sources import read_law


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


def test_list_says_which_laws_would_gain_from_being_added_again(jobun):
    rows = [["甲", "一", "赤"], ["二", "青"]]
    Path("act.xml").write_text(act_with_appendix(table_xml(rows)), "utf-8")
    with Library.open(create=True) as library:
        for law in map(read_law, ("act.xml", "order.xml")):
            library.put(replace(law, info=replace(law.info, reader_version=0)))
    assert all(f"an earlier release read {ACT}, {ORDER}" in jobun(line)[2] for line in ("reindex", "list"))
    act, order = jobun("list --add-again")[1].splitlines()
    assert (act.endswith(": mends merged cells"), "may mend exponents" in order) == (True, True)
    assert "欄がずれて" in jobun(f"ask 色は --provision {ACT}別表")[1]
    Path("act.xml").write_text(act_with_appendix(table_xml([[cell("甲", rowspan=2), "一", "赤"], rows[1]])), "utf-8")
    assert jobun("add act.xml order.xml")[1].count("replaced") == 3
    assert jobun("list --add-again") == (0, "", "")
    assert "甲　一　赤\n〔甲〕　二　青\n" in jobun(f"show {ACT}別表")[1]
    (table,) = json.loads(jobun(f"show {ACT}別表 --json")[1])["paragraphs"][0]["tables"]
    assert [[(one["column"], one["rowspan"]) for one in row] for row in table["rows"]] == [
        [(0, 2), (1, 1), (2, 1)],
        [(1, 1), (2, 1)],
    ]


def test_a_repealed_law_is_never_shown_as_in_force(jobun):
    facts = "<revision_info><repeal_status>Repeal</repeal_status><repeal_date>2023-04-01</repeal_date></revision_info>"
    Path("ended.xml").write_text(f"<law_data_response>{facts}{act_xml()}</law_data_response>", "utf-8")
    assert "repealed on 2023-04-01" in jobun("add ended.xml")[2]
    assert json.loads(jobun("list --json")[1])["state"] == "repealed"
    assert all("2023年4月1日に廃止" in jobun(f"{command} {ACT}3条")[1] for command in ("show", "ask"))


def test_a_day_in_the_name_of_a_coming_file_is_not_stated_as_fixed(jobun):
    for name in ("20200401_501AC0000000001", "20990401_507AC0000000001", "21171231_507AC0000000002"):
        Path(f"{ACT_ID}_{name}.xml").write_text(act_xml({"3": [f"手当は、{name[-1] + name[2]}円とする。"]}), "utf-8")
        jobun(f"add {ACT_ID}_{name}.xml")
    fixed, provisional, undecided = jobun("list")[1].splitlines()
    assert ("provisional" in fixed, "provisional day" in provisional, "undecided" in undecided) == (False, True, True)
    assert [json.loads(row).get("provisional") for row in jobun("list --json")[1].splitlines()] == [
        None,
        {"latest": "2099-04-01", "rule": None},
        {"latest": None, "rule": None},
    ]
    for line in ("list", f"diff {ACT}", f"show {ACT}3条", f"ask {ACT}3条", f"ask {ACT}3条 --as-of 2200-01-01"):
        status, out, _ = jobun(line)
        assert (status, "2117" in out.replace("/21171231_", "")) == (0, False), line
    assert jobun(f"remove {ACT} --revision undecided")[1] == f"removed    {ACT} (day undecided)\n"


def test_a_title_in_parentheses_is_a_name_of_its_law(jobun):
    Path("horn.xml").write_text(law_xml("昭和二十二年法律第九百一号（霧笛法）　抄", "", ORDER_ARTICLES), "utf-8")
    jobun("add horn.xml order.xml")
    assert jobun("show 霧笛法2条")[1].startswith("昭和二十二年法律第九百一号（霧笛法）")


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


RULES = (
    "架空会会則\n（会費）\n第1条　会費は、次のとおりとする。\n(1) 正会員　三千円\n第1章　総会\n第3条　五月に開く。\n"
)


def test_preview_shows_the_outline_and_adds_nothing(jobun):
    Path("rules.txt").write_text(RULES, "utf-8")
    status, out, err = jobun("add --preview rules.txt nothing.txt --library new")
    assert out.splitlines() == [
        "架空会会則 (undated): 2 articles, 2 provisions in all, from rules.txt",
        "line 2   第1条第1項（会費）　会費は、次のとおりとする。",
        "           第1号　正会員　三千円",
        "         第1章　総会",
        "line 6   第3条第1項　五月に開く。",
    ]
    assert err.splitlines() == [
        "warning: rules.txt: articles missing from the numbering: 第2条 (before line 6)",
        "jobun: nothing.txt: no such file or directory",
    ]
    assert (status, Path("new").exists()) == (1, False)


def test_a_book_of_rules_is_added_as_its_laws_which_link_to_each_other(jobun):
    book = "就業規則\n第1条　賃金は、別に定める賃金規程による。\n賃金規程\n第1条　就業規則1条の賃金は、月給とする。\n"
    Path("book.txt").write_text(book, "utf-8")
    for outcome in ("added", "unchanged"):
        status, out, err = jobun("add book.txt")
        assert [line.split()[:2] for line in out.splitlines()[:2]] == [[outcome, "就業規則"], [outcome, "賃金規程"]]
        assert (status, "warning" in err) == (0, False)
    for title, target in (("就業規則", "賃金規程"), ("賃金規程", "就業規則第1条")):
        assert json.loads(jobun(f"refs {title} --json")[1])["references"][0]["targets"] == [target]
        assert jobun(f"check {title} --strict")[0] == 0


@pytest.mark.parametrize(
    ("option", "words"), [("", "it replaces the library's"), ("--revision 2020-04-01", "it is filed as a revision of")]
)
def test_another_file_with_the_same_title_is_warned_of(jobun, option, words):
    Path("a.txt").write_text("就業規則\n第1条　九時に始める。\n", "utf-8")
    Path("b.txt").write_text("就業規則\n第1条　十時に始める。\n", "utf-8")
    assert "warning" not in jobun("add a.txt")[2]
    err = jobun(f"add b.txt {option}")[2]
    assert f"warning: b.txt: {words}" in err
    assert "0 of whose 1 provisions it keeps; if they are different rules, add each with its own --title" in err


def test_show_indents_nested_bullets(jobun):
    Path("a.md").write_text("# 規程\n## 第1条 休日\n次の日とする。\n* 法定休日\n    * 日曜日\n* 祝日\n", "utf-8")
    jobun("add a.md")
    assert "次の日とする。\n　法定休日\n　　日曜日\n　祝日\n" in jobun("show 規程1条")[1]


def test_a_preview_shows_what_follows_the_items(jobun, tmp_path):
    rules = tmp_path / "proviso.txt"
    rules.write_text("架空会規約\n第1条　次による。\n(1) 甲\n(2) 乙\nただし、丙を除く。\n", "utf-8")
    _, out, _ = jobun(f"add --preview {rules}")
    assert [line.strip() for line in out.splitlines()[-2:]] == ["第2号　乙", "ただし、丙を除く。"]
