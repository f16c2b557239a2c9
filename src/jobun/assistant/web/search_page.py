"""The page of a search for phrases: counts by law, filters, marked snippets and CSV."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from jobun.assistant.web import inputs
from jobun.assistant.web.paging import Page, page_asked
from jobun.assistant.web.problems import Problem
from jobun.assistant.web.reader import chosen_shelf
from jobun.assistant.web.search_api import MOST_ROWS, csv_download
from jobun.errors import InputError
from jobun.index.browsing.lookups.definitions import LONGEST_TERM
from jobun.index.browsing.search import LONGEST_PHRASE, MOST_PHRASES, Filters, Phrases, parse_query, search
from jobun.index.shelf import Shelf
from jobun.statute.kinds import KIND_LABELS
from jobun.statute.model import LawInfo

_BAD_QUERY = (
    '検索する語句を読み取れませんでした。引用符（"）が閉じているか、OR や NOT の前後に語句があるかを確かめてください。'
    "かっこでまとめられるのは、OR でつないだ語句だけです。"
    f"語句は{MOST_PHRASES}個まで、それぞれ{LONGEST_PHRASE:,}文字までです。"
)

blueprint = Blueprint("search_page", __name__)


@blueprint.get("/search")
def results() -> ResponseReturnValue:
    shelf, typed = chosen_shelf(), request.args.get("q", "").strip()
    try:
        filters = _filters(shelf)
    except Problem as problem:
        return _render(shelf, Filters(), problem=problem.cause.japanese), problem.cause.status
    if not typed:
        return _render(shelf, filters)
    try:
        phrases = parse_query(typed)
    except InputError:
        return _render(shelf, filters, problem=_BAD_QUERY), 400
    return _found(shelf, phrases, filters, typed)


@blueprint.get("/search.csv")
def download() -> Response:
    shelf = chosen_shelf()
    return csv_download(shelf, parse_query(request.args.get("q", "")), _filters(shelf))


def _filters(shelf: Shelf) -> Filters:
    given = request.args
    return Filters.named(inputs.laws_named(shelf, given.getlist("law")), given.getlist("kind"), given.get("part"))


def _found(shelf: Shelf, phrases: Phrases, filters: Filters, typed: str) -> str:
    result = search(shelf, phrases, filters, page=page_asked())
    if result.total and not result.hits:
        result = search(shelf, phrases, filters, page=result.pages)
    is_narrowed = not result.total and filters != Filters()
    return _render(
        shelf,
        filters,
        result=result,
        page=Page(result.hits, result.page, result.pages, result.total),
        elsewhere=search(shelf, phrases, per_page=1).total if is_narrowed else 0,
        term=phrases.wanted[0] if len(phrases.wanted) == 1 and len(phrases.wanted[0]) <= LONGEST_TERM else "",
        named=_named(shelf, typed, filters),
    )


def _named(shelf: Shelf, typed: str, filters: Filters) -> tuple[LawInfo, str] | None:
    """People type 民法709条 or 民法 into any box, and then want to read it."""
    if len(laws := shelf.named(typed)) == 1:
        return laws[0], ""
    with suppress(Problem):
        key, entries = inputs.provision_named(shelf, filters.laws[0].law_id if len(filters.laws) == 1 else "", typed)
        return entries[0].law, key
    return None


def _render(shelf: Shelf, filters: Filters, **shown: object) -> str:
    names = "、".join(inputs.unique_name(shelf, law) for law in filters.laws)
    return render_template(
        "search.html",
        filters=filters,
        law_field=names or "、".join(request.args.getlist("law")),
        KIND_LABELS=KIND_LABELS,
        MOST_ROWS=MOST_ROWS,
        **shown,
    )
