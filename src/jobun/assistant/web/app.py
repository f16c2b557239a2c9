"""The WSGI factory."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider

from jobun.assistant.assistant import Assistant
from jobun.assistant.bots import routes as bots
from jobun.assistant.web import (
    api,
    chat,
    drafting_api,
    guards,
    lookup_pages,
    lookups_api,
    operations,
    reader,
    review_api,
    search_api,
    search_page,
    templating,
)
from jobun.assistant.web.service import Service
from jobun.assistant.web.settings import LARGEST_BODY, load_settings
from jobun.plumbing.controls import with_controls_escaped, without_controls

_YEAR_SECONDS = 365 * 86_400


def create_app(
    library: str | Path | None = None, config: str | Path | None = None, *, environ: Mapping[str, str] = os.environ
) -> Flask:
    """Serves `library`, else JOBUN_LIBRARY, by the settings in `config`, else JOBUN_CONFIG, and in `environ`.

    Raises a JobunError for bad settings or a missing library. The app may be made before a fork.
    """
    settings = load_settings(config, environ)
    assistant = Assistant.open(
        library or environ.get("JOBUN_LIBRARY"), reranker=settings.reranker or None, light=settings.light
    )
    assistant.prepare()
    service = Service(assistant, settings)
    app = Flask(__package__)
    app.extensions["jobun"] = service
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_BODY, JOBUN_RUNTIME_DIR=service.runtime_dir)
    app.json = _JapaneseJSON(app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    templating.install(app, service)
    guards.install(app)
    app.after_request(_without_controls)
    for routes in (
        chat,
        reader,
        search_page,
        lookup_pages,
        search_api,
        lookups_api,
        drafting_api,
        api,
        review_api,
        operations,
    ):
        app.register_blueprint(routes.blueprint)
    bots.register(app, assistant, environ, contact=f"{settings.contact} {settings.contact_url}".strip())
    _version_static_files(app)
    if settings.base_path.rstrip("/"):
        _mount_at(app, settings.base_path.rstrip("/"))
    return app


class _JapaneseJSON(DefaultJSONProvider):
    ensure_ascii = False
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return with_controls_escaped(super().dumps(obj, **kwargs))


def _without_controls(response: Response) -> Response:
    """A bidirectional control in a law would show its words in another order."""
    if response.mimetype == "text/html" and not response.is_streamed:
        response.set_data(without_controls(response.get_data(as_text=True).replace("\r\n", "\n")))
    return response


def _version_static_files(app: Flask) -> None:
    """Their addresses change with their content, so a browser may keep them for good."""
    files = sorted(Path(app.root_path, "static").iterdir())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _YEAR_SECONDS

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["v"] = version


def _mount_at(app: Flask, base_path: str) -> None:
    """Whether or not the proxy strips the path."""
    inner = app.wsgi_app

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{base_path}/"):
            environ["PATH_INFO"] = path.removeprefix(base_path) or "/"
        environ["SCRIPT_NAME"] = base_path
        return inner(environ, start_response)

    app.wsgi_app = mounted  # type: ignore[method-assign]
