import csv
import io
import json

import pytest
from lxml import etree
from resolver.drafting import ORDER, draft
from typer.testing import CliRunner

from jobun.cli.main import build_app
from jobun.errors import JobunError
from jobun.index.library import Library
from jobun.statute.model import LawInfo

DRAFT = """架空町給付条例
第一条　町は、前条の給付を行う。
２　給付は、第九条による。
第二条　削除
第三条　第二条及び第一条第一項ただし書並びに第一条第二項各号の給付は、架空給付法第一条及び第七条による。
"""
OWN_FAULTS = [
    ("第1条第1項", "unresolved", None),
    ("第1条第2項", "missing", "第9条"),
    ("第3条第1項", "deleted", "第2条"),
    ("第3条第1項", "no_part", "第1条第1項ただし書"),
    ("第3条第1項", "no_items", "第1条第2項"),
]


def run(*arguments):
    return CliRunner().invoke(build_app(), [str(argument) for argument in arguments])


def faults(result):
    return [(each["provision"], each["fault"], each["target"]) for each in json.loads(result.stdout)["findings"]]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("links") / "library"
    with Library.open(folder, create=True) as opened:
        opened.put(
            draft("1 町に住む者（以下「住民」という。）に、政令で定める額を支給する。\n2 前条の住民は、届け出る。")
        )
        opened.put(
            draft(
                "1 法第一条の政令で定める額は、千円とする。\n# 附則 令和二年政令第七号\n1 改正後の第九条による。", ORDER
            )
        )
        opened.put(draft("1 架空税法第一条と同項。", LawInfo("odd", '=HYPERLINK("x")<&\x01')))
    return folder


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "案.txt"
    path.write_text(DRAFT, "utf-8")
    return path


def test_a_draft_is_checked_without_a_library(file):
    result = run("check", file, "--json")
    assert (result.exit_code, faults(result)) == (0, OWN_FAULTS)
    assert json.loads(result.stdout)["unchecked"] == ["架空給付法"]


def test_a_draft_is_checked_against_the_laws_in_the_library(file, library):
    result = run("check", file, "--json", "--library", library)
    assert faults(result) == [*OWN_FAULTS, ("第3条第1項", "missing", "架空給付法第7条")]


def test_findings_are_told_in_japanese_and_can_fail_a_build(file):
    result = run("check", file, "--strict")
    assert result.exit_code == 1
    assert "第1条第2項「第九条」: 第9条がありません" in result.stdout


def test_amending_supplements_are_checked_only_when_asked(library):
    assert faults(run("check", ORDER.title, "--json", "--strict", "--library", library)) == []
    found = faults(run("check", ORDER.title, "--json", "--all", "--library", library))
    assert found == [("令和2年政令第7号附則第1条第1項", "missing", "第9条")]


@pytest.mark.parametrize(
    "arguments",
    [("check", "ない法"), ("check", "absent.txt"), ("export", "ない法"), ("export", "-o", "absent/links.csv")],
)
def test_what_is_not_there_is_named(arguments, library):
    error = run(*arguments, "--library", library).exception
    assert isinstance(error, JobunError)
    assert arguments[-1] in str(error)


def test_csv_holds_every_kind_of_link_and_no_formula(library):
    output = run("export", "--library", library).stdout
    assert output.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(output[1:])))
    assert {
        (row["provision"], row["relation"], row["target_law"] + row["target"], row["standing"]) for row in rows
    } >= {
        ("第1条第1項", "delegates", "架空給付法施行令第1条第1項", "found"),
        ("第1条第1項", "fills", "架空給付法第1条", "found"),
        ("第2条第1項", "cites", "架空給付法第1条", "found"),
        ("第2条第1項", "uses_term", "架空給付法第1条第1項", "found"),
        ("第1条第1項", "cites", "架空税法第1条", "absent"),
    }
    assert {row["law"][:2] for row in rows if row["law_id"] == "odd"} == {"'="}


def test_graphml_is_well_formed_and_its_edges_join_its_nodes(library, tmp_path):
    out = tmp_path / "links.graphml"
    assert run("export", "-o", out, "--library", library).exit_code == 0
    graph = etree.parse(str(out))
    labels = {node.get("id"): node[0].text for node in graph.iter("{*}node")}
    edges = {(labels[edge.get("source")], labels[edge.get("target")]) for edge in graph.iter("{*}edge")}
    assert ("架空給付法第2条第1項", "架空給付法第1条") in edges
    assert ('=HYPERLINK("x")<&\ufffd第1条第1項', "架空税法第1条") in edges
    assert [path.name for path in tmp_path.iterdir()] == ["links.graphml"]


@pytest.mark.parametrize("title", ["架空町給付条例", "架空給付法施行令"])
def test_a_draft_may_cite_the_supplement_of_a_law_that_is_absent(title, library, tmp_path):
    path = tmp_path / "案.txt"
    path.write_text(f"{title}\n第一条　架空税法（令和二年法律第八百号）附則第二条及び第三条による。\n", "utf-8")
    result = run("check", path, "--json", "--library", library)
    assert (faults(result), json.loads(result.stdout)["unchecked"]) == ([], ["架空税法"])


def test_a_draft_revision_may_cite_a_supplement_that_only_the_stored_one_prints(tmp_path):
    stored, revised, library = tmp_path / "現行.txt", tmp_path / "案.txt", tmp_path / "library"
    text = "架空給付法\n（令和元年法律第九百号）\n第一条　令和二年法律第八百号附則第一条による。\n"
    stored.write_text(text + "附　則（令和二年法律第八百号）\n第一条　公布の日から施行する。\n", "utf-8")
    revised.write_text(text, "utf-8")
    assert run("add", stored, "--revision", "2021-04-01", "--library", library).exit_code == 0
    result = run("check", revised, "--json", "--library", library)
    assert (faults(result), json.loads(result.stdout)["unchecked"]) == ([], [])
