"""What every request passes through: token, rate limit, security headers, metrics and the shape of errors."""

import hmac
import logging
import time
import traceback
from contextlib import suppress

from flask import Flask, Response, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestEntityTooLarge

from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.assistant.web.throttle import client_of
from jobun.assistant.web.uploads import is_upload, largest_body
from jobun.errors import InputError, LibraryError, NotFoundError, SourceError

READS_PER_QUESTION = 10
"""Opening a provision is cheap, and a reader opens many."""
_ASKING = ("api.ask", "chat.ask")
_PAGES = ("chat", "reader", "search_page", "lookup_pages")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors "
)

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.before_request(_admit)
    app.after_request(_finish)
    app.register_error_handler(Exception, _refuse)


def wants_fragment() -> bool:
    """True where the page's script asks for a piece to put in place, and not for a whole page."""
    return "X-Fragment" in request.headers


def _admit() -> None:
    g.started = time.perf_counter()
    is_limited = _is_api() or request.blueprint in _PAGES
    if is_limited:
        _check_rate()
    if _is_api() or request.endpoint == "operations.metrics":
        _check_token()
    if request.method == "POST" and is_limited:
        _read_body()


def _is_api() -> bool:
    """By its address, so that no blueprint can forget the token. The API's description is open to all."""
    return request.path.startswith("/api/") and request.blueprint not in ("operations", None)


def _check_rate() -> None:
    service = service_of()
    if not service.settings.rate_limit:
        return
    # Opening the page on a law or a day tries out example questions.
    is_scoped = request.endpoint == "chat.home" and bool({"law", "as_of"} & request.args.keys())
    is_asking = is_scoped or request.endpoint in _ASKING or is_upload()
    limit = service.settings.rate_limit * (1 if is_asking else READS_PER_QUESTION)
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    client = client_of(request.remote_addr or "", forwarded_for, service.settings.trusted_proxies)
    if wait := service.throttle.wait(f"{client} {is_asking}", limit):
        message = f"more than {limit} such requests in a minute; try again in {wait} s"
        raise Problem(Cause.RATE_LIMITED, message, {"Retry-After": str(wait)})


def _check_token() -> None:
    token = service_of().settings.api_token
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if token and not (scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.encode())):
        message = "send the API token as `Authorization: Bearer TOKEN`"
        raise Problem(Cause.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})


def _read_body() -> None:
    """A chunked body past the limit is cut short in silence, so read one byte more to tell."""
    request.max_content_length = largest_body() + 1
    if len(request.get_data()) > largest_body():
        raise RequestEntityTooLarge


def _finish(response: Response) -> Response:
    service = service_of()
    origins = [origin.rstrip("/") for origin in service.settings.embed_origins]
    response.headers["Content-Security-Policy"] = _POLICY + (" ".join(origins) or "'none'")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    # The back button must find a whole page, even one that was posted, and never a fragment in its place.
    response.headers.setdefault("Cache-Control", "no-store" if wants_fragment() else "private, no-cache")
    route = request.url_rule.rule if request.url_rule else "unmatched"
    service.metrics.count_request(route, response.status_code, time.perf_counter() - g.started)
    return response


def _refuse(error: Exception) -> Response:
    problem = _problem_of(error)
    if request.path.startswith("/api/") or request.blueprint not in (*_PAGES, None):
        response = jsonify(error={"code": problem.cause.name.lower(), "message": str(problem)})
    elif wants_fragment():
        response = Response(problem.cause.japanese, mimetype="text/plain")
    else:
        typed = ""
        if request.endpoint == "chat.ask":
            with suppress(HTTPException):
                typed = request.form.get("question", "")
        response = make_response(render_template("error.html", cause=problem.cause, typed=typed))
    response.status_code = problem.cause.status
    response.headers.update(problem.headers)
    return response


def _problem_of(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case RequestEntityTooLarge():
            return Problem(Cause.BODY_TOO_LARGE, f"a request's body has at most {largest_body()} bytes")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return Problem(Cause.METHOD_NOT_ALLOWED, f"this address takes {allowed}", {"Allow": allowed})
        case HTTPException(code=404):
            return Problem(Cause.NOT_FOUND, "there is nothing at this address")
        case HTTPException(code=401):
            return Problem(Cause.UNAUTHORIZED, str(error.description))
        case HTTPException():
            return Problem(Cause.BAD_REQUEST, str(error.description))
        case InputError() | SourceError():
            return Problem(Cause.NOT_FOUND if isinstance(error, NotFoundError) else Cause.BAD_REQUEST, str(error))
        case LibraryError():
            log.error("%s", error)
            return Problem(Cause.LIBRARY_UNAVAILABLE, "the library cannot be read; the server's log says why")
    # An error's message may quote the question, which must stay out of the log.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s\n%s", type(error).__name__, request.endpoint, frames)
    return Problem(Cause.INTERNAL_ERROR, "the server failed; its log says where")
