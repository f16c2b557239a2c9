"""The production server: waitress, which hands a request to a thread only when all of it has come.

So a client that is idle, slow to send or slow to read holds a socket, and never a thread.
"""

import logging
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from flask import Flask
from waitress import create_server, wasyncore

from jobun.assistant.web.service import service_of
from jobun.assistant.web.settings import LARGEST_UPLOAD
from jobun.errors import InputError

GRACE_SECONDS = 20
_THREADS = 8
"""More add no speed, but questions must wait inside the app, where `Crowding` counts them."""
_CONNECTIONS = 500 if sys.platform == "win32" else 1000
"""Windows selects among 512 sockets at most."""
_IDLE_SECONDS = 30
_STALLED_SECONDS = 3
"""A stopping server does not wait for a request of which nothing more has come for so long."""
_TICK_SECONDS = 0.25

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Bound here and not by the server, so that a port in use is one line and port 0 can be told."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise InputError(f"cannot listen on {host}:{port}: {cause}; choose another --host or --port") from None


def serve(app: Flask, listener: socket.socket, is_stopping: Callable[[], bool]) -> None:
    """Serves in this process until `is_stopping`, and then finishes the requests that are under way."""
    _allow_open_files()
    _warm_up(app)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every request that waits
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
        sockets=[listener],
        backlog=2048,
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=5,
        log_socket_errors=False,
        # These bound the memory that waiting connections can take.
        max_request_header_size=32 * 1024,
        inbuf_overflow=64 * 1024,
        # The app itself decides which proxies to believe, and refuses a large body in JSON.
        clear_untrusted_proxy_headers=False,
        max_request_body_size=2 * LARGEST_UPLOAD,
    )

    def poll() -> None:
        wasyncore.loop(_TICK_SECONDS, use_poll=True, map=sockets, count=1)

    while not is_stopping():
        poll()
    server.del_channel()
    listener.close()
    deadline = time.monotonic() + GRACE_SECONDS
    while server.active_channels and time.monotonic() < deadline:
        poll()
        for channel in list(server.active_channels.values()):
            if not _is_under_way(channel):
                channel.handle_close()


def _is_under_way(channel: Any) -> bool:
    is_arriving = channel.request and time.time() - channel.last_activity < _STALLED_SECONDS
    return bool(is_arriving or channel.requests or channel.total_outbufs_len)


def _allow_open_files() -> None:
    """macOS starts a process with 256. A connection takes one, and one more for each large body."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < (wanted := 4 * _CONNECTIONS):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))


def _warm_up(app: Flask) -> None:
    """A worker that failed here would be started again and again; this way it only fails its readiness probe."""
    try:
        service_of(app).warm_up()
    except Exception as error:
        log.error("Not ready to answer: %s", error)
