"""`jobun serve` as a real process on the loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from jobun.assistant.web.settings import LARGEST_BODY

GUNICORN = ["-m", "jobun"]
WAITRESS = [
    "-c",
    "from jobun.assistant.web import server; server.serve = server.serve_with_waitress; from jobun.cli.main import main; main()",
]
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="a parent cannot send SIGTERM on Windows")


@pytest.fixture
def start(sample_library, tmp_path):
    started = []

    def run(launcher, **environ):
        (tmp_path / "scratch").mkdir()
        command = [sys.executable, *launcher, "serve", "--port", "0", "--library", str(sample_library)]
        environ = os.environ | {"TMPDIR": str(tmp_path / "scratch"), "JOBUN_WORKERS": "2"} | environ
        started.append(process := subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env=environ))
        return process, next(found[0] for line in process.stderr if (found := re.search(r"http://\S+:\d+", line)))

    yield run
    for process in started:
        process.terminate()
        process.communicate(timeout=60)


@needs_signals
@pytest.mark.parametrize("launcher", [GUNICORN, WAITRESS], ids=["gunicorn", "waitress"])
def test_limits_and_metrics_hold_across_workers_and_it_stops_cleanly(start, launcher, tmp_path):
    process, url = start(launcher, JOBUN_RATE_LIMIT="10", JOBUN_TRUSTED_PROXIES="127.0.0.1")
    with httpx.Client(base_url=url, timeout=60, trust_env=False, headers={"Connection": "close"}) as client:

        def ask(address):
            return client.post(
                "/api/ask", json={"question": "掛金はいくらですか"}, headers={"X-Forwarded-For": address}
            ).status_code

        assert client.get("/readyz").status_code == 200
        with ThreadPoolExecutor(8) as pool:
            assert Counter(pool.map(ask, ["192.0.2.1"] * 24 + ["192.0.2.2"])) == {200: 11, 429: 14}
        assert 'jobun_requests_total{code="429",route="/api/ask"} 14.0' in client.get("/metrics").text
        chunked = client.post("/api/ask", content=iter([b'{"question": "x"}', b" " * LARGEST_BODY]))
        assert chunked.json()["error"]["code"] == "body_too_large"
    assert len(psutil.Process(process.pid).children()) == (2 if launcher is GUNICORN else 0)
    assert list((tmp_path / "scratch").iterdir())
    process.terminate()
    log = process.stderr.read()
    assert process.wait(30) == 0
    assert "Traceback" not in log and "掛金" not in log
    assert not list((tmp_path / "scratch").iterdir())


@needs_signals
def test_a_request_under_way_is_answered_before_the_server_stops(start):
    process, url = start(GUNICORN, JOBUN_WORKERS="1")

    def slow_body():
        yield b'{"question": '
        time.sleep(0.5)
        process.terminate()
        time.sleep(0.5)
        yield '"掛金"}'.encode()

    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        client.get("/readyz")
        assert client.post("/api/ask", content=slow_body()).json()["question"] == "掛金"
    assert process.wait(30) == 0


def test_a_port_in_use_or_a_missing_library_is_one_line(sample_library, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for library, cause in ((sample_library, "cannot listen on"), (tmp_path / "none", "there is no library")):
            command = [
                sys.executable,
                *GUNICORN,
                "serve",
                "--port",
                str(taken.getsockname()[1]),
                "--library",
                str(library),
            ]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1) and cause in done.stderr
