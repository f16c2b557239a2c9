import json

import docx
import pytest
from typer.testing import CliRunner

import jobun
from jobun.cli.main import build_app

ARTICLES = [
    "勤務は、九時に始める。",
    "休暇は、年に十日とする。",
    "前条の休暇は、第1条の時刻までに届け出る。",
    "第2条の休暇は、繰り越せる。",
]
AMENDED = [*ARTICLES[:1], "休日は、日曜日とする。", ARTICLES[1], "在宅で働く日は、申し出る。", *ARTICLES[2:]]
WAGES = "賃金規程\n第1条 就業規則第2条の休暇には、賃金を支払う。\n"
SHIFTED = [("就業規則", "第5条第1項", "第3条", "第3条"), ("就業規則", "第6条第1項", "第3条", "第3条")]
IN_WAGES = ("賃金規程", "第1条第1項", "就業規則第3条", "就業規則第3条")


def run(*arguments):
    return CliRunner().invoke(build_app(), [str(argument) for argument in arguments])


def saved(path, articles):
    lines = ["就業規則", *(f"第{number}条　{text}" for number, text in enumerate(articles, 1))]
    if path.suffix == ".docx":
        document = docx.Document()
        for line in lines:
            document.add_paragraph(line)
        document.save(path)
    elif path.suffix == ".md":
        path.write_text("# " + "\n\n### ".join(line.replace("　", "\n\n") for line in lines), "utf-8")
    else:
        path.write_bytes("\r\n".join(lines).encode("cp932"))
    return path


@pytest.fixture
def files(tmp_path):
    (tmp_path / "賃金.txt").write_text(WAGES, "utf-8")
    return saved(tmp_path / "現行.txt", ARTICLES), saved(tmp_path / "案.txt", AMENDED), tmp_path / "賃金.txt"


def shifted(result):
    findings = json.loads(result.stdout)["findings"]
    assert {one["fault"] for one in findings} <= {"shifted"}
    return [(one["law"], one["provision"], one["should_be"], one["wording"]) for one in findings]


@pytest.mark.parametrize("suffix", [".txt", ".md", ".docx"])
def test_a_draft_and_its_rules_are_checked_without_a_library(files, suffix):
    old, new, wages = files
    new = saved(new.with_suffix(suffix), AMENDED)
    assert shifted(run("check", new, "--against", old, "--rules", wages, "--json")) == [*SHIFTED, IN_WAGES]
    assert shifted(run("check", new, "--against", new, "--json")) == []


def test_the_old_text_and_the_rules_may_be_in_the_library(files, tmp_path):
    old, new, wages = files
    with jobun.open(tmp_path / "library", create=True, light=True) as library:
        library.add(wages)
        assert [one.law.title for one in library.check(new, against=old).rules] == ["賃金規程"]
        library.add(old)
        assert [change.kind for change in library.diff("就業規則", new).changes].count("added") == 2
    result = run("check", new, "--against", "就業規則", "--json", "--library", tmp_path / "library")
    assert shifted(result) == [*SHIFTED, IN_WAGES]


def test_the_wording_is_told_in_japanese_and_rules_that_cite_nothing_are_named(files, tmp_path):
    old, new, _ = files
    (other := tmp_path / "旅費.txt").write_text("旅費規程\n第1条 旅費は、実費とする。\n", "utf-8")
    result = run("check", new, "--against", old, "--rules", other, "--strict")
    assert result.exit_code == 1
    assert "第6条第1項「第2条」: 「第3条」に改めてください（第2条→第3条）" in result.stdout
    assert "旅費規程 cites no provision of 就業規則" in result.stderr


def test_two_files_are_compared_and_the_table_is_written(files, tmp_path):
    old, new, _ = files
    lines = [json.loads(line) for line in run("diff", old, new, "--json").stdout.splitlines()]
    assert [(line["kind"], line["new_provision"]) for line in lines[:2]] == [
        ("added", "第2条第1項"),
        ("moved", "第3条第1項"),
    ]
    assert run("diff", old, new, "-o", tmp_path / "表.docx", "-o", tmp_path / "表.html").exit_code == 0
    assert docx.Document(tmp_path / "表.docx").tables[0].cell(0, 0).text == "改正後"
    assert "（新設）" in (tmp_path / "表.html").read_text("utf-8")


def test_an_input_is_never_written_over(files):
    old, new, _ = files
    new = saved(new.with_suffix(".docx"), AMENDED)
    before = new.read_bytes()
    assert "one of the files being read" in str(run("diff", old, new, "-o", new).exception)
    assert new.read_bytes() == before


def test_wrong_usage_is_refused(files):
    old, new, wages = files
    wrong = [
        ("diff", old),
        ("diff", old, new, "-o", "表.pdf"),
        ("diff", old, new, "--to", "2030-01-01"),
        ("check", new, "--rules", wages),
    ]
    assert [run(*arguments).exit_code for arguments in wrong] == [2] * 4


def test_there_is_no_all_clear_while_the_numbering_is_in_doubt(files, tmp_path):
    old, *_ = files
    twice = tmp_path / "重複.txt"
    twice.write_text(old.read_text("cp932") + "\n第4条　休日は、日曜日とする。\n", "utf-8")
    with jobun.open(tmp_path / "library", create=True, light=True) as library:
        library.add(twice)
    for arguments in ([twice], [twice, "--against", old], ["就業規則", "--library", tmp_path / "library"]):
        result = run("check", *arguments, "--strict")
        assert (result.exit_code, "見つかりませんでした" in result.stdout) == (1, False)
        assert "番号や読み取りに疑わしい点" in result.stdout
    assert json.loads(run("check", twice, "--json").stdout)["in_doubt"]
    assert "問題は見つかりませんでした" in run("check", old, "--against", old).stdout


def test_it_is_said_which_text_the_rules_are_taken_to_cite(files, tmp_path):
    old, new, wages = files
    assert "改正前の条文を引用しているものとして" in run("check", new, "--against", old, "--rules", wages).stdout
    with jobun.open(tmp_path / "library", create=True, light=True) as library:
        library.add(wages)
    wages.write_text(WAGES.replace("第2条", "第3条"), "utf-8")
    result = run("check", new, "--against", old, "--rules", wages, "--json", "--library", tmp_path / "library")
    assert (shifted(result), json.loads(result.stdout)["rules"][0]["basis"]) == (SHIFTED, "earlier_text")
