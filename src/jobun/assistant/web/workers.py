"""The processes of `jobun serve`: how many, how they start, and how they stop."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess

from flask import Flask

from jobun.assistant.web import server
from jobun.assistant.web.service import service_of
from jobun.errors import JobunError

FORKS = sys.platform == "linux"
"""Forked workers share the models' memory. On macOS the system's libraries crash after a fork, and Windows has none."""
_WATCH_SECONDS = 0.5

log = logging.getLogger(__name__)


def run(app: Flask, listener: socket.socket, make_app: Callable[[], Flask]) -> None:
    """Serves until SIGTERM or Ctrl-C. A worker that is not forked gets its app from `make_app`, which must pickle."""
    count = service_of(app).settings.workers or (len(os.sched_getaffinity(0)) if FORKS else 1)
    is_stopping = _watch_for_stop()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
    with suppress(KeyboardInterrupt):
        if count == 1 or sys.platform == "win32":
            server.serve(app, listener, is_stopping)
        else:
            _supervise(partial(_start, (lambda: app) if FORKS else make_app, listener), count, listener, is_stopping)


def _supervise(
    start: Callable[[], BaseProcess], count: int, listener: socket.socket, is_stopping: Callable[[], bool]
) -> None:
    workers: list[BaseProcess] = []
    try:
        workers.extend(start() for _ in range(count))
        while not is_stopping():
            for place, worker in enumerate(workers):
                if not worker.is_alive():
                    log.warning("A worker ended with status %s; starting another.", worker.exitcode)
                    workers[place] = start()
            time.sleep(_WATCH_SECONDS)
        listener.close()
        for worker in workers:
            worker.terminate()
        deadline = time.monotonic() + server.GRACE_SECONDS + 1
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _start(make_app: Callable[[], Flask], listener: socket.socket) -> BaseProcess:
    context = multiprocessing.get_context("fork") if FORKS else multiprocessing.get_context("spawn")
    worker = context.Process(target=_work, args=(make_app, listener, os.getpid()))
    worker.start()
    return worker


def _work(make_app: Callable[[], Flask], listener: socket.socket, supervisor: int) -> None:
    """It also stops when its supervisor has been killed, or it would keep the port for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    is_stopping = _watch_for_stop()
    try:
        app = make_app()
    except JobunError as error:
        sys.exit(f"jobun: {error}")
    server.serve(app, listener, lambda: is_stopping() or os.getppid() != supervisor)


def _watch_for_stop() -> Callable[[], bool]:
    received: list[int] = []
    for name in {"SIGTERM", "SIGBREAK"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], lambda number, _: received.append(number))
    return lambda: bool(received)
