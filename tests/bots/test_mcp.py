import asyncio
import importlib
import json
import re
import sys
from types import SimpleNamespace

import invented
import pytest
from harbour import ACT, HOURS

from jobun import Assistant, LibraryError
from jobun.assistant.answer import SAMPLE_NOTICE, Answer, Status
from jobun.assistant.extraction import cautions, notes
from jobun.index.building.editing import packed
from jobun.statute.sources import Source, read_source

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")
mcp_server = importlib.import_module("jobun.assistant.bots.mcp_server")
mcp_views = importlib.import_module("jobun.assistant.bots.mcp_views")

LAW = "架空町年金条例"
SHELL = re.compile("jobun [a-z]| --[a-z]")


def every_result(assistant, tool, **arguments):
    """Follows `next_cursor` to the end."""

    async def session():
        async with mcp.Client(mcp_server.build_server(assistant)) as client:
            results = [await client.call_tool(tool, arguments)]
            while cursor := (results[-1].structured_content or {}).get("next_cursor"):
                assert f"`{tool}`" in results[-1].structured_content["more"]
                results.append(await client.call_tool(tool, arguments | {"cursor": cursor}))
            return results

    return asyncio.run(session())


def contents_of(assistant, tool, **arguments):
    results = every_result(assistant, tool, **arguments)
    assert all(len(one.content[0].text) <= 12_000 and not one.is_error for one in results)
    assert [json.loads(one.content[0].text) for one in results] == [one.structured_content for one in results]
    return [one.structured_content for one in results]


@pytest.fixture
def call(assistant):
    return lambda tool, **arguments: every_result(assistant, tool, **arguments)[0]


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """A table of 30,000 characters, and an article that twelve laws cite 60 times."""
    table = invented.table_xml([[f"第{number}灯台", "点灯の記録" * 20] for number in range(280)])
    articles = {str(number): ["灯台守法（令和元年法律第九百一号）第三条の手当は、毎月払う。"] for number in range(1, 6)}
    laws = [invented.law(f"第{number}港法", f"令和元年法律第{number}号", articles) for number in range(1, 13)]
    with Assistant.open(tmp_path_factory.mktemp("crowded") / "library", create=True, light=True) as opened:
        with opened.library.editing() as editor:
            for law in (read_source(Source("act.xml", invented.act_with_appendix(table).encode())).law, *laws):
                editor.put(packed(law))
        yield opened


def test_the_command_serves_its_tools_over_stdio(sample_library):
    async def session():
        arguments = ["-m", "jobun", "mcp", "--library", str(sample_library)]
        async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=arguments)) as client:
            return (await client.list_tools()).tools, await client.call_tool("show", {"citation": f"{LAW}2条1項"})

    tools, shown = asyncio.run(session())
    names = "ask show links laws contents search diff citing penalties definitions verify"
    assert [(tool.name, tool.annotations.read_only_hint) for tool in tools] == [(name, True) for name in names.split()]
    assert shown.structured_content["text"] == "町年金は、前条の目的に沿って、町長が運営する。"
    assert shown.structured_content["notice"] == SAMPLE_NOTICE


def test_ask_gives_the_assistants_answer(call, assistant):
    asked = {"question": "それはいつまでですか?", "history": ["掛金はいくらですか?"], "law": LAW}
    found = call("ask", **asked).structured_content
    assert found == assistant.ask(**asked).to_json()
    assert "掛金" in found["reading"]


def test_links_go_both_ways(call):
    (paragraph,) = call("links", citation=f"{LAW}2条2項").structured_content["paragraphs"]
    assert "第2条第3項" in [link["provision"] for link in paragraph["cited_by"]]
    (paragraph,) = call("links", citation=f"{LAW}2条3項").structured_content["paragraphs"]
    assert paragraph["references"][0]["targets"] == ["第2条第2項"]


def test_what_is_left_out_is_said(assistant, monkeypatch):
    monkeypatch.setattr(mcp_views, "MOST_PARAGRAPHS", 2)
    monkeypatch.setattr(mcp_views, "MOST_BACKLINKS", 0)
    first, second = contents_of(assistant, "links", citation=f"{LAW}2条")
    assert first["left_out"] == {"count": 1, "first": "第2条第3項", "last": "第2条第3項"}
    assert (first["paragraphs"][1]["cited_by"], first["paragraphs"][1]["more_backlinks"]) == ([], True)
    assert "`citing`" in first["paragraphs"][1]["more"]
    assert [one["provision"] for one in second["paragraphs"]] == ["第2条第3項"]


def test_a_long_table_comes_whole_in_bounded_results(crowded):
    citation = f"{invented.ACT}別表"
    text = crowded.show(citation).members[0].text
    assert "".join(one.get("text", "") for one in contents_of(crowded, "show", citation=citation)) == text
    assert len(contents_of(crowded, "links", citation=citation)) > 2
    assert contents_of(crowded, "ask", question="第7灯台の記録は", provision=citation)[0]["status"]


def test_long_lists_are_paged_and_counted(crowded):
    citation = f"{invented.ACT}3条"
    pages = contents_of(crowded, "citing", citation=citation)
    assert len({(row["law"], row["provision"]) for page in pages for row in page["citing"]}) == pages[0]["total"] == 60
    assert (len(pages[0]["laws"]), "`by_law`" in pages[0]["more_laws"]) == (10, True)
    (counts,) = contents_of(crowded, "search", query="毎月払う", by_law=True)
    assert [one["count"] for one in counts["laws"]] == [5] * 12
    assert sum(len(page["hits"]) for page in contents_of(crowded, "search", query="毎月払う")) == 60


def test_the_lookups_are_tools(harbour_assistant):
    def result(tool, **arguments):
        return contents_of(harbour_assistant, tool, **arguments)[0]

    assert result("laws", query="渡船")["laws"][0]["revisions"] == ["2020-04-01", "2022-04-01"]
    assert result("contents", law=ACT, within="2章")["contents"][1]["title"] == "操船時間"
    assert result("penalties", citation=f"{ACT}2条")["penalties"][0]["provision"] == "第8条第1項第1号"
    (change,) = result("diff", law=ACT, as_of="2021-01-01", to="2023-01-01")["changes"]
    assert (change["provision"], "十四日" in change["before"], "三十日" in change["after"]) == (
        "第2条の2第1項",
        True,
        True,
    )
    assert result("definitions", term="船主")["total"] == 4
    assert result("verify", citation=f"{ACT}2条", quotation=HOURS)["status"] == "exact"
    assert not SHELL.search(str(result("verify", citation="気球取締規則1条")))
    assert len(result("show", citation=f"{ACT}2条から3条まで")["members"]) == 3


def test_no_advice_is_a_shell_command(call, assistant, monkeypatch):
    query = SimpleNamespace(scope=SimpleNamespace(absent=""), match=SimpleNamespace(absent_law=lambda: "気球法"))
    (caution,) = cautions.about_scope(query, is_lost=True)
    told = mcp_views.answer(Answer("", Status.NO_ANSWER, cautions=(caution, notes.in_english(caution))))["cautions"]
    assert [("気球法" in one["message"], SHELL.search(one["message"])) for one in told] == [(True, None)] * 2

    def fail(*_):
        raise LibraryError("the search index is lost; run `jobun reindex`")

    monkeypatch.setattr(assistant, "shelf", fail)
    assert "tell its operator" in call("laws").content[0].text


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("ask", {"question": " "}, "empty"),
        ("ask", {"question": "あ" * 1001}, "too long"),
        ("ask", {"question": "掛金は", "as_of": "あした"}, "not a whole date"),
        ("show", {"citation": f"{LAW}999条"}, "第999条"),
        ("links", {"citation": "見本法1条"}, "no law named 見本法"),
        ("contents", {"law": "見本法"}, "the `laws` tool"),
        ("citing", {"citation": f"{LAW}3条から2条"}, "backwards"),
        ("diff", {"law": LAW}, "only one revision"),
        ("diff", {"law": __file__}, "no law named"),
        ("laws", {"cursor": "page2"}, "next_cursor"),
        ("show", {"citation": f"{LAW}2条", "cursor": "page1-2"}, "next_cursor"),
        ("search", {"query": "掛金 OR"}, "between two phrases"),
    ],
)
def test_bad_input_is_an_error_that_names_its_cause(call, tool, arguments, cause):
    result = call(tool, **arguments)
    assert result.is_error
    assert cause in result.content[0].text
    assert not SHELL.search(result.content[0].text)


def test_an_unknown_argument_is_refused_and_the_right_ones_named(call):
    result = call("verify", citation=f"{LAW}1条", quote="でたらめ")
    assert result.is_error
    assert "'quote'; it takes citation, quotation, as_of, cursor" in result.content[0].text
