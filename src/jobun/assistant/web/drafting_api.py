"""POST /api/check and /api/diff. Each text is an uploaded file, or the name of a law in the library."""

from flask import Blueprint, Response, request

from jobun.assistant.web import inputs
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.assistant.web.uploads import takes_files, uploaded_file, uploaded_files
from jobun.index.browsing.drafting.comparing import compare_texts, revision_steps
from jobun.index.browsing.drafting.draft_check import check_draft
from jobun.index.browsing.drafting.draft_json import check_json, comparison_json
from jobun.index.browsing.drafting.table_files import WORD_TYPE
from jobun.index.browsing.linked_json import Json
from jobun.index.shelf import Shelf
from jobun.statute.files import Source
from jobun.statute.model import LawInfo

blueprint = Blueprint("drafting_api", __name__, url_prefix="/api")


@blueprint.post("/check")
@takes_files
def check() -> Json:
    shelf = service_of().shelf(request.form.get("as_of", ""))
    against = _text(shelf, "against") if _has("against") else None
    everything = _choice("all", "false", "true") == "true"
    rules = uploaded_files("rules")
    return check_json(check_draft(_text(shelf, "new"), shelf, against=against, rules=rules, everything=everything))


@blueprint.post("/diff")
@takes_files
def diff() -> Json | Response:
    given, form = request.form, _choice("format", "json", "html", "docx")
    shelf = service_of().shelf(given.get("as_of", ""))
    if _has("new") or not given.get("old"):
        comparison = compare_texts(_text(shelf, "old"), _text(shelf, "new"), shelf)
    else:
        until = service_of().shelf(given["to"]) if given.get("to") else None
        steps, key = revision_steps(shelf, given["old"], until, look_back=not given.get("as_of"))
        comparison = compare_texts(*steps[0], shelf, key)
    if form == "json":
        return comparison_json(comparison)
    body, kind = (comparison.to_docx(), WORD_TYPE) if form == "docx" else (comparison.to_html().encode(), "text/html")
    return Response(body, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="jobun-diff.{form}"'})


def _has(field: str) -> bool:
    return bool(request.form.get(field)) or any(file.filename for file in request.files.getlist(field))


def _text(shelf: Shelf, field: str) -> Source | LawInfo:
    """A name is looked up here, so that it can never be taken for a path on the server."""
    name = request.form.get(field)
    return inputs.law_named(shelf, name) if name else uploaded_file(field)


def _choice(field: str, default: str, *others: str) -> str:
    if (chosen := request.form.get(field, default)) not in (default, *others):
        raise Problem(Cause.BAD_REQUEST, f"{field} must be one of {', '.join((default, *others))}")
    return chosen
