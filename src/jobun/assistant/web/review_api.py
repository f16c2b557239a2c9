"""POST /api/review."""

from flask import Blueprint, Response, request

from jobun.assistant.review import inputs as reviewing
from jobun.assistant.review.page import review_html
from jobun.assistant.review.review_json import review_json
from jobun.assistant.review.workbook import review_workbook
from jobun.assistant.web import inputs
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.assistant.web.uploads import takes_files, uploaded_files
from jobun.index.browsing.drafting.texts import Given
from jobun.index.browsing.linked_json import Json
from jobun.index.shelf import Shelf

_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

blueprint = Blueprint("review_api", __name__, url_prefix="/api")


@blueprint.post("/review")
@takes_files
def review() -> Json | Response:
    if (form := request.values.get("format", "json")) not in ("json", "html", "xlsx"):
        raise Problem(Cause.BAD_REQUEST, "format must be json, html or xlsx")
    shelf = service_of().shelf(request.values.get("as_of", ""))
    result = reviewing.review(_given(shelf, "rules"), _given(shelf, "against"), shelf, shelf.day)
    if form == "json":
        return review_json(result)
    headers = {"Content-Disposition": f'attachment; filename="jobun-review.{form}"'}
    if form == "html":
        return Response(review_html(result), mimetype="text/html", headers=headers)
    return Response(review_workbook(result), mimetype=_EXCEL, headers=headers)


def _given(shelf: Shelf, field: str) -> list[Given]:
    """Text names a law in the library, and never a path on the server."""
    given: list[Given] = [*uploaded_files(field), *inputs.laws_named(shelf, request.form.getlist(field))]
    if not given:
        raise Problem(Cause.BAD_REQUEST, f"send `{field}` in a multipart form, as a file or the name of a law")
    return given
