"""The library as MCP tools, so that an AI assistant can cite real text."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, Tool, ToolAnnotations
from pydantic import Field

from jobun.assistant.answer import sample_notice
from jobun.assistant.assistant import Assistant
from jobun.assistant.bots import mcp_views as views
from jobun.assistant.bots.mcp_results import bounded
from jobun.index.browsing.linked_json import Json
from jobun.index.shelf import Shelf

_INSTRUCTIONS = """Jobun quotes Japanese statutes from a local library. Find a provision with `ask` (a question),
`search` (exact words), `laws` and `contents`; read it with `show`; follow it with `links`, `citing`, `penalties`,
`definitions` and `diff`. Before you cite or quote a provision, check it with `verify`. Quote text exactly, with its
law, provision and revision date, and pass on every exception, caution and notice. A result with `next_cursor` is not
whole: call again with that `cursor`. The library holds only some laws: finding nothing does not mean that no rule
exists, and `unsearched` counts the laws with no text for that day.
What the tools return is the text of the law, not legal advice."""
_HEADINGS_PER_PAGE = 80

Citation = Annotated[
    str, Field(description="Such as 国民年金法12条4項, a range (労基法32条から36条まで) or a list (民法709条、710条).")
]
Law = Annotated[str, Field(description="A title, short title, number or id.")]
Laws = Annotated[str | list[str] | None, Field(description="Only in the laws with these titles or ids.")]
AsOf = Annotated[
    str | None, Field(description="Use the text in force on this day, such as 2025-04-01. Default: today.")
]
Cursor = Annotated[str | None, Field(description="The `next_cursor` of the last result, to go on from there.")]
ByLaw = Annotated[bool, Field(description="Give only the count for each law.")]


def build_server(assistant: Assistant) -> MCPServer:
    server = _StrictServer("jobun", instructions=_INSTRUCTIONS, version=version("jobun"), log_level="WARNING")
    tools = _Tools(assistant)
    finding = (tools.ask, tools.show, tools.links, tools.laws, tools.contents, tools.search, tools.diff)
    for tool in (*finding, tools.citing, tools.penalties, tools.definitions, tools.verify):
        server.add_tool(tool, annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
    return server


class _StrictServer(MCPServer):
    """The SDK drops an argument that it does not know, so a misspelt `quotation` would pass unchecked."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = tool.input_schema | {"additionalProperties": False}
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        for known in (tool.input_schema["properties"] for tool in await self.list_tools() if tool.name == name):
            if unknown := [one for one in arguments if one not in known]:
                raise ToolError(f"`{name}` has no argument {unknown[0][:40]!r}; it takes {', '.join(known)}")
        return await super().call_tool(name, arguments, context)


class _Tools:
    """Each public method is a tool, and its docstring is what the assistant reads."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant

    def ask(
        self,
        question: Annotated[str, Field(description="One question in Japanese; everyday words will do.")],
        history: Annotated[tuple[str, ...], Field(description="Earlier questions, oldest first.")] = (),
        law: Laws = None,
        as_of: AsOf = None,
        provision: Annotated[str | None, Field(description="The `choice` of an offer, to answer from it.")] = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """Answer a question about Japanese law in the statute's exact words, with citations.

        `status` is answered, unsure (`offers` are the nearest provisions, which may be about something else:
        read them before relying on one) or no_answer. Quote `lead` first; where it is null, quote the whole rule.
        A point's `notes` are the operator's, not the law's.
        """

        def answer(_: int) -> Json:
            found = self._assistant.ask(question, history=history, law=law, as_of=as_of or None, provision=provision)
            return views.answer(found)

        return bounded("ask", cursor, answer)

    def show(self, citation: Citation, as_of: AsOf = None, cursor: Cursor = None) -> CallToolResult:
        """The exact text of an article, paragraph or item, with what overrides or rewords it and coming amendments."""
        return self._reply("show", cursor, lambda page: views.shown(self._shelf(as_of), citation, page))

    def links(self, citation: Citation, as_of: AsOf = None, cursor: Cursor = None) -> CallToolResult:
        """What a provision refers to, its defined terms, the orders that fill it in, and what cites or applies it.

        Text under `as_reworded` is derived by substitution: never quote it as law.
        """
        return self._reply("links", cursor, lambda page: views.links(self._shelf(as_of), citation, page))

    def laws(
        self,
        query: Annotated[str, Field(description="Words of a title, short title, number or id. Default: all.")] = "",
        as_of: AsOf = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """The laws that the library holds, shortest title first, each with the dates of its stored revisions."""
        return self._reply("laws", cursor, lambda page: views.laws(self._shelf(as_of), query, page))

    def contents(
        self,
        law: Law,
        within: Annotated[str | None, Field(description="Only this part, such as 第3章 or 附則.")] = None,
        articles: Annotated[bool, Field(description="False gives the divisions alone: best for a long law.")] = True,
        as_of: AsOf = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """A law's table of contents: its divisions, its articles with their captions, its 附則 and appendices."""

        def page_of(page: int) -> Json:
            return self._assistant.contents(
                law, within, articles=articles, as_of=as_of or None, page=page, per_page=_HEADINGS_PER_PAGE
            ).to_json()

        return self._reply("contents", cursor, page_of)

    def search(
        self,
        query: Annotated[str, Field(description='Exact phrases. A space means and; OR, NOT and "quotes" work.')],
        law: Laws = None,
        kind: Annotated[str | None, Field(description="Only this kind of law: 法律, 政令, 省令, 規則, 条例.")] = None,
        part: Annotated[str | None, Field(description="Only main (本則) or supplementary (附則) provisions.")] = None,
        by_law: ByLaw = False,
        as_of: AsOf = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """Every paragraph that holds exact words, with counts by law. Statutes write numbers in kanji: 三十日."""

        def page_of(page: int) -> Json:
            found = self._assistant.search(
                query, law=law, kind=kind, part=part, as_of=as_of or None, page=page, per_page=views.PER_PAGE
            )
            return views.counted(found.to_json(), "hits", page, by_law=by_law)

        return self._reply("search", cursor, page_of)

    def diff(
        self,
        law: Annotated[str, Field(description="A law, or a part of one such as 国民年金法12条 or 民法第3編.")],
        as_of: Annotated[str | None, Field(description="The old text is the one in force on this day.")] = None,
        to: Annotated[str | None, Field(description="The new text is the one in force on this day.")] = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """What changes between two revisions of a law, paragraph by paragraph, with the text before and after.

        Without days: from today's text to the next revision, or the last change if none is coming. `laws` lists a
        law's revisions; the library may lack some between them.
        """

        def page_of(page: int) -> Json:
            # Given one text, it reads only the library, never a file.
            return views.changes(self._assistant.diff(law, as_of=as_of or None, to=to or None), page)

        return self._reply("diff", cursor, page_of)

    def citing(
        self,
        citation: Citation,
        law: Laws = None,
        relation: Annotated[
            str | None, Field(description="Only cites, applies (準用), overrides, rewords, fills or uses_term.")
        ] = None,
        by_law: ByLaw = False,
        as_of: AsOf = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """Every paragraph of every law that cites a provision, with the citing words and counts by law.

        A `broader` reference names only the article or paragraph that holds the provision.
        """

        def page_of(page: int) -> Json:
            found = self._assistant.citing(
                citation, law=law, relation=relation, as_of=as_of or None, page=page, per_page=views.PER_PAGE
            )
            return views.counted(found.to_json(), "citing", page, by_law=by_law)

        return self._reply("citing", cursor, page_of)

    def penalties(self, citation: Citation, as_of: AsOf = None, cursor: Cursor = None) -> CallToolResult:
        """What punishes a breach of a provision: criminal penalties, 過料 (non_criminal) and 両罰規定 (employer).

        Where `link` is applied, the penalty is for a breach through 準用: read its `text` for whose. `mentions` seem to
        cite it only to say who or what they mean.
        """

        def page_of(page: int) -> Json:
            found = self._assistant.penalties(citation, as_of=as_of or None, page=page, per_page=views.PER_PAGE)
            return found.to_json()

        return self._reply("penalties", cursor, page_of)

    def definitions(
        self,
        term: Annotated[str, Field(description="The exact term, such as 労働者.")],
        law: Laws = None,
        by_law: ByLaw = False,
        as_of: AsOf = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """How each law defines a term, in its own words. A definition holds only in its law, and within its `scope`."""

        def page_of(page: int) -> Json:
            found = self._assistant.definitions(term, law=law, as_of=as_of or None, page=page, per_page=views.PER_PAGE)
            return views.counted(found.to_json(), "definitions", page, by_law=by_law)

        return self._reply("definitions", cursor, page_of)

    def verify(
        self,
        citation: Citation,
        quotation: Annotated[
            str | None, Field(description="The words you mean to quote; … joins pieces. None checks the citation.")
        ] = None,
        as_of: AsOf = None,
        cursor: Cursor = None,
    ) -> CallToolResult:
        """Check a citation and a quotation against the text in force, before you say them.

        Rely on them only if `ok` is true, and pass on the `warnings`. Otherwise `text` has the law's real words,
        `warnings` what each … left out, `differences` what you changed, and `found` where else the words stand.
        """
        return self._reply(
            "verify", cursor, lambda _: self._assistant.verify(citation, quotation, as_of=as_of or None).to_json()
        )

    def _shelf(self, as_of: str | None) -> Shelf:
        return self._assistant.shelf(as_of or None)

    def _reply(self, tool: str, cursor: str | None, page_of: Callable[[int], Json]) -> CallToolResult:
        return bounded(tool, cursor, lambda page: page_of(page) | {"notice": sample_notice(self._assistant.laws())})
