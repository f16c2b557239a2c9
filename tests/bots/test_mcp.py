import asyncio
import sys

import pytest

from jobun.assistant.answer import SAMPLE_NOTICE

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")
mcp_server = pytest.importorskip("jobun.assistant.bots.mcp_server")

LAW = "架空町年金条例"


@pytest.fixture
def call(assistant):
    async def call(tool, arguments):
        async with mcp.Client(mcp_server.build_server(assistant)) as client:
            return await client.call_tool(tool, arguments)

    return lambda tool, **arguments: asyncio.run(call(tool, arguments))


def test_the_command_serves_three_tools_over_stdio(sample_library):
    async def session():
        arguments = ["-m", "jobun", "mcp", "--library", str(sample_library)]
        async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=arguments)) as client:
            return (await client.list_tools()).tools, await client.call_tool("show", {"citation": f"{LAW}2条1項"})

    tools, shown = asyncio.run(session())
    assert [(tool.name, tool.annotations.read_only_hint) for tool in tools] == [
        ("ask", True),
        ("show", True),
        ("links", True),
    ]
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


def test_what_is_left_out_is_said(call, monkeypatch):
    monkeypatch.setattr(mcp_server, "MOST_PARAGRAPHS", 2)
    monkeypatch.setattr(mcp_server, "MOST_BACKLINKS", 0)
    found = call("links", citation=f"{LAW}2条").structured_content
    assert found["left_out"] == {"count": 1, "first": "第2条第3項", "last": "第2条第3項"}
    assert (found["paragraphs"][1]["cited_by"], found["paragraphs"][1]["more_backlinks"]) == ([], True)


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("ask", {"question": " "}, "empty"),
        ("ask", {"question": "あ" * 1001}, "too long"),
        ("ask", {"question": "掛金は", "as_of": "あした"}, "not a whole date"),
        ("show", {"citation": f"{LAW}999条"}, "第999条"),
        ("links", {"citation": "見本法1条"}, "no law named 見本法"),
    ],
)
def test_bad_input_is_an_error_that_names_its_cause(call, tool, arguments, cause):
    result = call(tool, **arguments)
    assert result.is_error
    assert cause in result.content[0].text
