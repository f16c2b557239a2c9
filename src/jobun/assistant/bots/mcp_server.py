"""Ask, show and links as MCP tools, so that an AI assistant can cite real text."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from jobun.assistant.answer import SAMPLE_NOTICE
from jobun.assistant.assistant import Assistant
from jobun.assistant.bots.reply import log_failure
from jobun.errors import JobunError
from jobun.index.browsing.linked import LinkedProvision, linked_paragraph
from jobun.index.browsing.linked_json import Json, provision_json
from jobun.index.browsing.lookup import find_provision
from jobun.statute.dates import parse_date

MOST_PARAGRAPHS = 20
MOST_BACKLINKS = 30

_INSTRUCTIONS = """Jobun quotes Japanese statutes from a local library. Use `ask` to find the provision for a question,
`show` to read one, and `links` to follow its references. Quote text exactly, with its law, provision and revision
date, and pass on every exception, caution and notice. The library holds only some laws: finding nothing does not
mean that no rule exists. What the tools return is the text of the law, not legal advice."""
_SHOWN = ("provision", "caption", "text", "overridden_by", "reworded_by", "coming_changes")

Citation = Annotated[str, Field(description="A law and provision, such as 国民年金法12条4項 or 民法第709条.")]
AsOf = Annotated[
    str | None, Field(description="Use the text in force on this day, such as 2025-04-01. Default: today.")
]


def build_server(assistant: Assistant) -> MCPServer:
    server = MCPServer("jobun", instructions=_INSTRUCTIONS, version=version("jobun"), log_level="WARNING")
    read_only = ToolAnnotations(read_only_hint=True, open_world_hint=False)

    @server.tool(annotations=read_only)
    def ask(
        question: Annotated[str, Field(description="One question in Japanese; everyday words will do.")],
        history: Annotated[tuple[str, ...], Field(description="Earlier questions, oldest first.")] = (),
        law: Annotated[
            str | list[str] | None, Field(description="Search only the laws with these titles or ids.")
        ] = None,
        as_of: AsOf = None,
        provision: Annotated[str | None, Field(description="The `choice` of an offer, to answer from it.")] = None,
    ) -> dict[str, Any]:
        """Answer a question about Japanese law in the statute's exact words, with citations.

        `status` is answered, unsure (`offers` are the nearest provisions, which may be about something else:
        read them before relying on one) or no_answer. Quote `lead` first; where it is null, quote the whole rule.
        A point's `notes` are the operator's, not the law's.
        """
        with _explained():
            return assistant.ask(question, history=history, law=law, as_of=as_of or None, provision=provision).to_json()

    @server.tool(annotations=read_only)
    def show(citation: Citation, as_of: AsOf = None) -> dict[str, Any]:
        """The exact text of an article, paragraph or item, with what overrides or rewords it and coming amendments."""
        with _explained():
            found = _read(assistant, citation, as_of)
        paragraphs = [{name: paragraph[name] for name in _SHOWN} for paragraph in found["paragraphs"]]
        return found | {"paragraphs": paragraphs}

    @server.tool(annotations=read_only)
    def links(citation: Citation, as_of: AsOf = None) -> dict[str, Any]:
        """What a provision refers to, its defined terms, the orders that fill it in, and what cites or applies it.

        Text under `as_reworded` is derived by substitution: never quote it as law.
        """
        with _explained():
            found = _read(assistant, citation, as_of)
        del found["text"]
        return found | {"paragraphs": [_with_fewer_backlinks(paragraph) for paragraph in found["paragraphs"]]}

    return server


def _read(assistant: Assistant, citation: str, as_of: str | None) -> Json:
    """A whole chapter would flood the caller, so the rest of one is only named."""
    shelf = assistant.library.shelf(parse_date(as_of) if as_of else None)
    key, entries = find_provision(shelf, citation)
    linked = LinkedProvision(
        entries[0].law, key, tuple(linked_paragraph(shelf, entry) for entry in entries[:MOST_PARAGRAPHS])
    )
    rest = entries[MOST_PARAGRAPHS:]
    left_out = {"count": len(rest), "first": rest[0].provision.key, "last": rest[-1].provision.key} if rest else None
    return provision_json(linked) | {"left_out": left_out, "notice": SAMPLE_NOTICE if linked.law.sample else None}


def _with_fewer_backlinks(paragraph: Json) -> Json:
    crowded = [name for name in ("cited_by", "terms_used_by") if len(paragraph[name]) > MOST_BACKLINKS]
    fewer = {name: paragraph[name][:MOST_BACKLINKS] for name in crowded}
    return paragraph | fewer | {"more_backlinks": paragraph["more_backlinks"] or bool(crowded)}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except JobunError as error:
        raise ToolError(str(error)) from None
    except Exception as error:
        log_failure(error)
        raise ToolError("Jobun failed; its log says where") from None
