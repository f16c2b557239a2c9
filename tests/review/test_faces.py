import io
import json

import pytest
from lxml import html
from openpyxl import load_workbook
from review.laws import RULES, act_xml
from typer.testing import CliRunner
from web.test_api import call

import jobun
from jobun.assistant.web import create_app
from jobun.assistant.web.service import service_of
from jobun.cli.main import build_app

HOSTILE = RULES + "（備考）\n第5条　=1+1<script>alert(1)</script>\x1b[31mは、3日とする。\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The rules, and a library with the Act before and after notice is made longer."""
    folder = tmp_path_factory.mktemp("review")
    (folder / "rules.txt").write_text(HOSTILE, "utf-8")
    (folder / "old.xml").write_text(act_xml(), "utf-8")
    (folder / "new.xml").write_text(act_xml({"20": ["雇主は、少なくとも二箇月前に解雇を知らせる。"]}), "utf-8")
    with jobun.open(folder / "library", create=True, light=True) as library:
        library.add(folder / "old.xml", folder / "rules.txt", revision="2020-01-01")
        library.add(folder / "new.xml", revision="2024-01-01")
    return folder


def run(folder, *more):
    arguments = ["review", str(folder / "rules.txt"), "--against", str(folder / "old.xml"), *map(str, more)]
    return CliRunner().invoke(build_app(), arguments, catch_exceptions=False).output


def test_an_amendment_changes_the_result_and_a_file_reads_as_the_library_does(folder):
    with jobun.open(folder / "library", light=True) as library:
        before = library.review("架空商会就業規則", against="労働基準法", as_of="2023-12-31")
        after = library.review([folder / "rules.txt"], against=["労働基準法"])
    assert [one.rule.words for one in before.marks] == ["3年"]
    assert [(one.rule.words, one.statute[0].words) for one in after.marks] == [("3年", "四年"), ("45日", "二箇月")]


def test_the_command_needs_no_library_and_gives_no_verdict(folder):
    printed = run(folder)
    assert "規程の「3年」は、法令の「四年」より短くなっています。" in printed
    assert "適法か違法かの判断ではありません" in printed
    (finding,) = json.loads(run(folder, "--json"))["findings"]
    assert finding["rule"]["text"][slice(*finding["rule"]["focus"])] == "3年"


def test_the_reports_keep_a_clause_as_text(folder, tmp_path):
    run(folder, "-o", tmp_path / "report.html")
    run(folder, "-o", tmp_path / "report.xlsx")
    page = html.fromstring((tmp_path / "report.html").read_text("utf-8"))
    assert [one.text for one in page.xpath("//article//mark")] == ["3年", "四年"]
    assert not page.xpath("//script")
    assert "<script>alert(1)" in page.text_content()
    book = load_workbook(tmp_path / "report.xlsx")
    assert [cell.value for cell in book["確認する数値"][2][3:5]] == ["3年", "四年"]
    assert [cell.data_type for cell in book["条項と法令の対応"]["B"] if cell.value.startswith("=")] == ["s"]


def test_a_report_never_replaces_what_is_reviewed(folder, tmp_path):
    page = tmp_path / "rules.html"
    page.write_text("<p>第1条　休日は日曜日とする。</p>", "utf-8")
    with pytest.raises(jobun.InputError, match="among the files"):
        run(folder, page, "-o", page)
    with pytest.raises(jobun.InputError, match=r"\.html or \.xlsx"):
        run(folder, "-o", tmp_path / "report.pdf")
    assert "休日" in page.read_text("utf-8")


def test_the_api_takes_files_and_names_and_no_path(folder):
    app = create_app(folder / "library", environ={"JOBUN_RATE_LIMIT": "0"})
    client = app.test_client()

    def form(**more):
        return {"rules": (io.BytesIO(RULES.encode("cp932")), "規則.txt"), "against": "労働基準法"} | more

    assert len(call(client, "POST", "/api/review", data=form())["findings"]) == 2
    assert len(call(client, "POST", "/api/review", data=form(as_of="2021-01-01"))["findings"]) == 1
    assert client.post("/api/review", data=form(format="html")).mimetype == "text/html"
    assert load_workbook(io.BytesIO(client.post("/api/review", data=form(format="xlsx")).data))["概要"]
    call(client, "POST", "/api/review", 404, data=form(rules=str(folder / "rules.txt")))
    call(client, "POST", "/api/review", 400, data=form(rules=(io.BytesIO(b""), "empty.txt")))
    call(client, "POST", "/api/review", 400, data={"against": "労働基準法"})
    service_of(app).close()
