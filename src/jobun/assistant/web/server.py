"""The production server: gunicorn on every core, or waitress where there is no fork."""

import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any

from flask import Flask

from jobun.assistant.web.service import service_of
from jobun.assistant.web.settings import LARGEST_BODY
from jobun.errors import InputError

_THREADS = 8
"""Answering holds the interpreter, so more threads add no speed; they keep a slow phone from holding up the rest."""
_GRACE_SECONDS = 20

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Bound here and not by the server, so that a port in use is one line and port 0 can be told."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise InputError(f"cannot listen on {host}:{port}: {cause}; choose another --host or --port") from None


def serve(app: Flask, listener: socket.socket) -> None:
    """Runs until SIGTERM or Ctrl-C."""
    (serve_with_waitress if sys.platform == "win32" else serve_with_gunicorn)(app, listener)


def serve_with_gunicorn(app: Flask, listener: socket.socket) -> None:
    from gunicorn.app.base import BaseApplication

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": service_of(app).settings.workers or _cores(),
        "worker_class": "gthread",
        "threads": _THREADS,
        # A kept connection stays with its worker, so one busy client could leave the other cores idle.
        "keepalive": 0,
        "graceful_timeout": _GRACE_SECONDS,
        "loglevel": "warning",
        "control_socket_disable": True,
        "post_worker_init": lambda _worker: _warm_up(app),
    }

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> Callable[..., Any]:
            return app

    Application().run()


def serve_with_waitress(app: Flask, listener: socket.socket) -> None:
    import waitress

    for name in ("SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: sys.exit(0))
    _warm_up(app)
    # The app itself decides which proxies to believe, and refuses a large body in JSON.
    waitress.serve(
        app,
        sockets=[listener],
        threads=_THREADS,
        clear_untrusted_proxy_headers=False,
        max_request_body_size=16 * LARGEST_BODY,
        _quiet=True,
    )


def _warm_up(app: Flask) -> None:
    """A worker that fails to start would stop the whole server; this way it only fails its readiness probe."""
    try:
        service_of(app).warm_up()
    except Exception as error:
        log.error("Not ready to answer: %s", error)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
