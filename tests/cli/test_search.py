"""`jobun search`, and questions that go to it."""

import csv
import io
import json
import shutil

import pytest
from invented import ACT, ACT_ID, ORDER, act, order
from typer.testing import CliRunner

import jobun
from jobun.assistant.bots.reply import reply_of
from jobun.assistant.question.phrases_asked import phrases_asked
from jobun.cli.main import build_app
from jobun.errors import InputError
from jobun.index.library import Library


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    with Library.open(folder, create=True) as library:
        for law in (act("2020-01-01"), order()):
            library.put(law)
    return folder


@pytest.fixture(scope="module")
def run(folder):
    app = build_app()
    return lambda *arguments: CliRunner().invoke(app, [*arguments, "--library", str(folder)])


def rows(result):
    assert result.exit_code == 0, result.exception
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_is_one_line_a_paragraph_and_notes_go_elsewhere(run):
    result = run("search", "港長", "--json", "--per-page", "2")
    first, second = rows(result)
    assert (first["law"], first["law_id"], first["revision"], second["provision"]) == (
        ACT,
        ACT_ID,
        "2020-01-01",
        "第2条第2項",
    )
    assert [first["snippet"][start:end] for start, end in first["marks"]] == ["港長"]
    assert "3件" in result.stderr and "--page 2" in result.stderr
    assert len(rows(run("search", "港長", "--json", "--per-page", "2", "--all"))) == 3
    assert rows(run("search", "見当たらない", "--json")) == []


@pytest.mark.parametrize(
    ("arguments", "provisions"),
    [
        (["港長", "記録"], ["第2条第1項"]),
        (["港長", "--not", "記録", "--and", "公告"], ["第2条第2項"]),
        (["雨具", "--or", "手当"], ["第3条第1項", "第8条第1項"]),
        (["雨具", "OR", "手当", "NOT", "港長"], ["第3条第1項"]),
        (["-q", "雨具 OR 手当 -港長"], ["第3条第1項"]),
        (["二 雨具"], ["第8条第1項"]),
        (["「灯台守」"], ["第1条第1項"]),
        (["記録", "--part", "附則"], ["附則第1条第1項"]),
        (["額", "--kind", "政令"], ["第1条第1項"]),
        (["額", "--law", ACT], ["第3条第1項"]),
        (["額", "--as-of", "2019-01-01"], ["第1条第1項"]),
    ],
)
def test_operators_and_filters(run, arguments, provisions):
    assert [row["provision"] for row in rows(run("search", *arguments, "--json"))] == provisions


def test_text_counts_and_csv(run):
    assert run("search", "手当").stdout == f"{ACT} 第3条第1項  灯台守には、政令で定める額の【手当】を支給する。\n"
    assert [(row["law"], row["kind"], row["count"]) for row in rows(run("search", "第一", "--counts", "--json"))] == [
        (ACT, "act", 2),
        (ORDER, "cabinet-order", 1),
    ]
    table = csv.DictReader(
        io.StringIO(run("search", "港長", "--csv", "--per-page", "1").stdout_bytes.decode("utf-8-sig"))
    )
    assert [row["provision"] for row in table] == ["第2条第1項", "第2条第2項", "第8条第1項"]


@pytest.mark.parametrize(
    "arguments",
    [[""], ["額", "--kind", "判例"], ["額", "--part", "前文"], ["額", "--law", "無法"], ["額", "--per-page", "9999"]],
)
def test_bad_input_is_refused(run, arguments):
    assert isinstance(run("search", *arguments).exception, InputError)


def test_the_six_paragraphs_of_the_civil_code(shared):
    from jobun.index.model import Pattern
    from jobun.index.storage.packing import passages_of
    from jobun.statute.sources import read_law

    code = read_law(min((shared / "laws").rglob("129AC0000000089*")))
    assert sum(map(Pattern((("善意の第三者",),)).matches, passages_of(code.provisions))) == 6


@pytest.mark.parametrize(
    ("question", "query", "within"),
    [
        ("「善意の第三者」を含む条文をすべて", "善意の第三者", ""),
        ("善意の第三者が出てくる条文の一覧", "善意の第三者", ""),
        ("善意の第三者を含む条文を全部教えてください。", "善意の第三者", ""),
        ("正当な理由という文言がある規定は？", "正当な理由", ""),
        ("「遅滞なく」が使われているすべての条文を挙げて", "遅滞なく", ""),
        ("「遅滞なく」と書かれている条文はいくつありますか", "遅滞なく", ""),
        ("「遅滞なく」という言葉はどこに出てきますか？", "遅滞なく", ""),
        ("『遅滞なく』で検索して", "遅滞なく", ""),
        ("「甲」と「乙」の両方を含む条文", "甲 乙", ""),
        ("「甲」または「乙」を含む条文", "甲 OR 乙", ""),
        ("「甲」「乙」のいずれかを含む条文", "甲 OR 乙", ""),
        ("全法令から「甲」を含む条文を探して", "甲", ""),
        (f"{ACT}で「港長」を含む条文", "港長", ACT),
        (f"{ORDER}の中で港長が出てくる条文をすべて", "港長", ORDER),
        (f"{ACT}の規定という語を含む条文", f"{ACT}の規定", ""),
        (f"「港長」を含む{ACT}の条文をすべて", "港長", ACT),
        (f"{ACT}の附則で「港長」が出てくる箇所", "港長", f"{ACT}supplementary"),
        ('List all provisions that contain "港長"', "港長", ""),
        ("霧笛法で「港長」を含む条文", None, ""),
        ("霧笛法で港長が出てくる条文の一覧", None, ""),
        ("「灯台守」とは何ですか", None, ""),
        ("賞与を含む規定はありますか", None, ""),
        ("罰則がある条文をすべて教えて", None, ""),
        ("「灯台守」を含む全員に手当が出ますか", None, ""),
        ("貸与される物をすべて教えて", None, ""),
    ],
)
def test_which_questions_ask_for_a_phrase(folder, question, query, within):
    with Library.open(folder) as library:
        asked = phrases_asked(question, library.shelf())
    assert (asked and asked[0].query) == query
    assert not asked or "".join(law.title for law in asked[1].laws) + (asked[1].part or "") == within


def test_such_a_question_gets_the_list_in_every_face(folder, run):
    question = "「政令で定める額」を含む条文をすべて"
    (answer,) = rows(run("ask", question, "--json"))
    assert (answer["status"], answer["search"]["total"], answer["search"]["phrases"]) == (
        "answered",
        2,
        [["政令で定める額"]],
    )
    assert (
        [one["law"] for one in answer["citations"]] == [one["law"] for one in answer["search"]["hits"]] == [ACT, ORDER]
    )
    printed = run("ask", question, "--law", ORDER).stdout
    assert f"{ORDER}に1件" in printed and "【政令で定める額】は" in printed
    with jobun.open(folder) as opened:
        quoted = [one.source for one in reply_of(opened.ask(question)).sections if one.quoted]
        assert quoted == [f"{ACT} 第3条第1項", f"{ORDER} 第1条第1項"]
        assert opened.ask("「宿舎」を含む条文").status == "no_answer"
        assert opened.search("額", kind="政令").hits == tuple(opened.search_all("額", law=ORDER))


def test_reindex_makes_only_the_phrase_index(folder, run):
    shutil.rmtree(folder / "phrase-index")
    assert [run("reindex", "--phrases").stdout for _ in range(2)] == [
        f"Indexed {count} revisions.\n" for count in (2, 0)
    ]
    assert run("reindex", "--phrases", "--outdated").exit_code == 2
