"""What every MCP tool gives back: a result of bounded size that says how to go on, or an error in the tools' terms."""

import json
import logging
import re
from collections.abc import Callable

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent

from jobun.assistant.bots.json_pieces import pieces_of
from jobun.assistant.bots.reply import log_failure
from jobun.errors import InputError, JobunError
from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.lookup import LIST_HINT

LONGEST_RESULT = 12_000
"""Characters of JSON."""
LAWS_HINT = "the `laws` tool lists what the library holds"

_ROOM_FOR_MORE = 300
_LONGEST_ERROR = 1000
_CURSOR = re.compile("page([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,5}))?")
_BAD_CURSOR = "that is no `next_cursor` of this call; leave `cursor` out to start again"
_SHELL_ADVICE = re.compile(";[^;]*(?:`jobun | --[a-z])[^;]*")
_PAGING = ("page", "pages", "next_page")

log = logging.getLogger(__name__)


def bounded(tool: str, cursor: str | None, page_of: Callable[[int], Json]) -> CallToolResult:
    """`page_of` gives a page of the result, with `next_page` unless it is the last.

    A cursor is a page and a piece of it, so the server keeps nothing between calls.
    """
    try:
        result = _piece(tool, cursor or "page1", page_of)
    except InputError as error:
        raise ToolError(_SHELL_ADVICE.sub("", str(error).replace(LIST_HINT, LAWS_HINT))[:_LONGEST_ERROR]) from None
    except JobunError as error:
        # Its remedy is a command for whoever runs the server, which no assistant can follow.
        log.error("%s", error)
        raise ToolError(
            "the library cannot be read just now; try again, or tell its operator, whose log says why"
        ) from None
    except Exception as error:
        log_failure(error)
        raise ToolError("Jobun failed; its log says where") from None
    text = json.dumps(result, ensure_ascii=False)
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=json.loads(text))


def _piece(tool: str, cursor: str, page_of: Callable[[int], Json]) -> Json:
    if not (place := _CURSOR.fullmatch(cursor)):
        raise InputError(_BAD_CURSOR)
    page, piece = int(place[1]), int(place[2] or 1)
    whole = page_of(page)
    pieces = pieces_of({name: whole[name] for name in whole if name not in _PAGING}, LONGEST_RESULT - _ROOM_FOR_MORE)
    if piece > len(pieces) or page > max(1, whole.get("pages", 1)):
        raise InputError(_BAD_CURSOR)
    result: Json = pieces[piece - 1]
    if piece == len(pieces) and not whole.get("next_page"):
        return result
    following = f"page{page}-{piece + 1}" if piece < len(pieces) else f"page{page + 1}"
    more = f'This is not all. Call `{tool}` again with the same arguments and `cursor` "{following}".'
    return result | {"next_cursor": following, "more": more}
