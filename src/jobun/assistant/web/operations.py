"""Routes for those who run the server and those who program against it."""

from pathlib import Path

from flask import Blueprint, Response, jsonify, request
from msgspec import json

from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of

blueprint = Blueprint("operations", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    return jsonify(status="ok")


@blueprint.get("/readyz")
def readiness() -> Response:
    service = service_of()
    if not (laws := service.shelf().laws()):
        raise Problem(Cause.LIBRARY_UNAVAILABLE, "the library holds no law in force today")
    service.warm_up()
    return jsonify(status="ready", laws=len(laws))


@blueprint.get("/metrics")
def metrics() -> Response:
    service = service_of()
    return Response(service.metrics.exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    document = json.decode(Path(__file__).with_name("openapi.json").read_bytes())
    return jsonify(document | {"servers": [{"url": request.script_root or "/"}]})
