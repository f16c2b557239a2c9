"""GET /api/search."""

import io

from flask import Blueprint, Response, request

from jobun.assistant.answer import sample_notice
from jobun.assistant.web import inputs
from jobun.assistant.web.api import whole_number
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.index.browsing import search as searching
from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.search import MOST_PER_PAGE, PER_PAGE, Filters, Phrases, parse_query
from jobun.index.shelf import Shelf

MOST_ROWS = 10_000

blueprint = Blueprint("search_api", __name__, url_prefix="/api")


@blueprint.get("/search")
def search() -> Json | Response:
    given = request.args
    shelf, phrases = service_of().shelf(given.get("as_of", "")), _phrases()
    filters = Filters.named(inputs.laws_named(shelf, given.getlist("law")), given.getlist("kind"), given.get("part"))
    if (form := given.get("format", "json")) not in ("json", "csv"):
        raise Problem(Cause.BAD_REQUEST, "format must be json or csv")
    if form == "csv":
        return csv_download(shelf, phrases, filters)
    page, per_page = whole_number("page", 1, 1, 10**9), whole_number("per_page", PER_PAGE, 1, MOST_PER_PAGE)
    result = searching.search(shelf, phrases, filters, page=page, per_page=per_page)
    return result.to_json() | {"notice": sample_notice(shelf.laws())}


def csv_download(shelf: Shelf, phrases: Phrases, filters: Filters) -> Response:
    """Every hit, or a refusal: a file cut short would pass for the whole."""
    if (total := searching.search(shelf, phrases, filters, per_page=1).total) > MOST_ROWS:
        message = f"{total} paragraphs match, and a CSV file holds at most {MOST_ROWS}; narrow the search"
        raise Problem(Cause.TOO_MANY_HITS, message)
    out = io.StringIO(newline="")
    searching.write_csv(searching.every_hit(shelf, phrases, filters), out)
    headers = {"Content-Disposition": 'attachment; filename="jobun-search.csv"'}
    return Response(out.getvalue(), mimetype="text/csv", headers=headers)


def _phrases() -> Phrases:
    given = request.args
    also = given.getlist("phrase")
    first = parse_query(given["q"]) if "q" in given else Phrases.of(*also)
    return first.with_more(also=also if "q" in given else (), either=given.getlist("or"), but=given.getlist("not"))
