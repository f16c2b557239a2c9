"""Files that a request brings as a multipart form. They are read for that request, and not kept."""

from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import TypeVar

from flask import current_app, request

from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.settings import LARGEST_BODY, LARGEST_UPLOAD
from jobun.statute.files import Source

MOST_FILES = 20

View = TypeVar("View", bound=Callable[..., object])

_views: set[object] = set()


def takes_files(view: View) -> View:
    """Lets a route's body reach `LARGEST_UPLOAD`, and counts each request as a question. It goes below the route."""
    _views.add(view)
    return view


def is_upload() -> bool:
    return current_app.view_functions.get(request.endpoint or "") in _views


def largest_body() -> int:
    return LARGEST_UPLOAD if is_upload() else LARGEST_BODY


def uploaded_files(field: str) -> list[Source]:
    """The files of one field, for `read_source`. A form whose file was left unchosen sends one without a name."""
    files = [file for file in request.files.getlist(field) if file.filename]
    if len(files) > MOST_FILES:
        raise Problem(Cause.BAD_REQUEST, f"{field} takes at most {MOST_FILES} files")
    return [Source(PureWindowsPath(file.filename or "").name, file.read()) for file in files]


def uploaded_file(field: str) -> Source:
    """The one file of a field that needs one."""
    files = uploaded_files(field)
    if len(files) != 1:
        raise Problem(Cause.BAD_REQUEST, f"send one file as `{field}` in a multipart form: curl -F {field}=@FILE")
    return files[0]
