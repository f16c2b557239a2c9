"""GET /api/citing, /api/penalties, /api/definitions and /api/contents, and /api/verify."""

import msgspec
from flask import Blueprint, request

from jobun.assistant.answer import sample_notice
from jobun.assistant.web import inputs
from jobun.assistant.web.api import asked_provisions, asked_shelf, json_body, whole_number
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.index.browsing import lookups
from jobun.index.browsing.linked_json import Json
from jobun.index.shelf import Shelf

blueprint = Blueprint("lookups_api", __name__, url_prefix="/api")


class _Claim(msgspec.Struct):
    citation: str
    quotation: str | None = None
    as_of: str | None = None


@blueprint.get("/citing")
def citing() -> Json:
    shelf = asked_shelf()
    cited, laws = asked_provisions(shelf), inputs.laws_named(shelf, request.args.getlist("in"))
    return _noted(shelf, lookups.find_citing(shelf, cited, laws, request.args.get("relation"), **_page()).to_json())


@blueprint.get("/penalties")
def penalties() -> Json:
    shelf = asked_shelf()
    return _noted(shelf, lookups.find_penalties(shelf, asked_provisions(shelf), **_page()).to_json())


@blueprint.get("/definitions")
def definitions() -> Json:
    shelf = asked_shelf()
    laws = inputs.laws_named(shelf, request.args.getlist("law"))
    return _noted(shelf, lookups.find_definitions(shelf, request.args.get("term", ""), laws, **_page()).to_json())


@blueprint.get("/contents")
def contents() -> Json:
    shelf, articles = asked_shelf(), request.args.get("articles", "true")
    if articles not in ("true", "false"):
        raise Problem(Cause.BAD_REQUEST, "articles must be true or false")
    law, within = inputs.law_named(shelf, request.args.get("law", "")), request.args.get("within")
    return _noted(shelf, lookups.find_contents(shelf, law, within, articles=articles == "true", **_page()).to_json())


@blueprint.route("/verify", methods=["GET", "POST"])
def verify() -> Json:
    """POST is for a quotation too long for an address."""
    given = request.args
    in_address = _Claim(given.get("citation", ""), given.get("quotation"), given.get("as_of"))
    claim = json_body(_Claim) if request.method == "POST" else in_address
    shelf = service_of().shelf(claim.as_of or "")
    return _noted(shelf, lookups.verify(shelf, claim.citation, claim.quotation).to_json())


def _page() -> dict[str, int]:
    per_page = whole_number("per_page", lookups.PER_PAGE, 1, lookups.MOST_PER_PAGE)
    return {"page": whole_number("page", 1, 1, 10**9), "per_page": per_page}


def _noted(shelf: Shelf, result: Json) -> Json:
    return result | {"notice": sample_notice(shelf.laws())}
