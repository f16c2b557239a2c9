"""`jobun serve` as a real process on the loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psutil
import pytest

from jobun.assistant.web.crowding import LONG_QUEUE
from jobun.assistant.web.settings import LARGEST_BODY

JOBUN = ["-m", "jobun"]
AS_ON_MACOS = [
    "-c",
    "import os; from jobun.assistant.web import workers; workers.FORKS = False; del os.fork; from jobun.cli.main import main; main()",
]
HALF_A_BODY = b"POST /api/ask HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"
STALLED = (
    b"",
    b"GET /healthz HTTP/1.1\r\nHo",
    HALF_A_BODY,
    b"POST /api/ask HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n9\r\n{",
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
    b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n",
)
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="a parent cannot send SIGTERM on Windows")


def workers_of(process):
    return [one for one in psutil.Process(process.pid).children() if "resource_tracker" not in " ".join(one.cmdline())]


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
@pytest.mark.parametrize("launcher", [JOBUN, AS_ON_MACOS], ids=["forked", "spawned"])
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
    assert len(workers_of(process)) == 2
    assert list((tmp_path / "scratch").iterdir())
    process.terminate()
    log = process.stderr.read()
    assert process.wait(30) == 0
    assert "Traceback" not in log and "掛金" not in log
    assert not list((tmp_path / "scratch").iterdir())


@needs_signals
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_request_under_way_is_answered_before_the_server_stops(start, workers):
    process, url = start(JOBUN, JOBUN_WORKERS=workers)

    def slow_body():
        yield b'{"question": '
        time.sleep(0.5)
        process.terminate()
        time.sleep(1.5)
        yield '"掛金"}'.encode()

    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        client.get("/readyz")
        assert client.post("/api/ask", content=slow_body()).json()["question"] == "掛金"
    assert process.wait(30) == 0


@needs_signals
def test_stalled_connections_hold_up_neither_another_client_nor_the_stop(start):
    few_files = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (128, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    process, url = start(["-c", f"{few_files}; from jobun.cli.main import main; main()"], JOBUN_WORKERS="1")
    with ExitStack() as stack, httpx.Client(base_url=url, timeout=20, trust_env=False) as client:
        httpx.get(f"{url}/readyz", timeout=60, trust_env=False)
        for sent in STALLED * 34:
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", client.base_url.port), timeout=20))
            stalled.sendall(sent)
        waiting = stack.enter_context(socket.create_connection(("127.0.0.1", client.base_url.port), timeout=20))
        waiting.sendall(HALF_A_BODY)
        assert client.post("/api/ask", json={"question": "掛金"}).json()["question"] == "掛金"
        waiting.sendall(b'"question": "x"}'.ljust(98))
        assert waiting.recv(12) == b"HTTP/1.1 200", "the answer did not come by dropping the slow clients"
        process.terminate()
        assert process.wait(15) == 0


@needs_signals
def test_a_worker_that_dies_is_replaced_and_none_outlives_a_killed_server(start):
    process, url = start(JOBUN)
    while len(first := workers_of(process)) < 2:
        time.sleep(0.1)
    for worker in first:
        worker.kill()
    assert httpx.get(f"{url}/readyz", timeout=60, trust_env=False).status_code == 200
    process.kill()
    assert "starting another" in process.communicate(timeout=60)[1]  # the pipe closes with the last worker
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"{url}/healthz", trust_env=False)


@needs_signals
def test_ctrl_c_stops_it_quietly(start):
    process, url = start(JOBUN)
    httpx.get(f"{url}/readyz", timeout=60, trust_env=False)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0


def test_a_worker_sees_its_queue(start):
    script = f"""
import sys, threading
from jobun.assistant.assistant import Assistant
from jobun.cli.main import main
ask, all_in = Assistant.ask, threading.Barrier({LONG_QUEUE + 1})
def held(self, question, **options):
    if question == "掛金":
        all_in.wait(30)
        sys.stderr.write(f"light={{options['light']}}\\n")
    return ask(self, question, **options)
Assistant.ask = held
main()
"""
    process, url = start(["-c", script], JOBUN_WORKERS="1")

    def ask(question):
        return httpx.post(f"{url}/api/ask", json={"question": question}, timeout=60, trust_env=False).status_code

    with ThreadPoolExecutor(LONG_QUEUE + 1) as pool:
        assert set(pool.map(ask, ["掛金"] * (LONG_QUEUE + 1))) == {200}
    process.terminate()
    assert "light=True" in process.stderr.read()


@needs_signals
def test_the_factory_runs_under_another_server(sample_library):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "gunicorn", "--preload", "--bind", f"fd://{listener.fileno()}"]
        environ = os.environ | {"JOBUN_LIBRARY": str(sample_library)}
        with subprocess.Popen(
            [*command, "jobun.assistant.web:create_app()"], pass_fds=[listener.fileno()], env=environ
        ) as process:
            try:
                url = f"http://127.0.0.1:{listener.getsockname()[1]}/readyz"
                assert httpx.get(url, timeout=60, trust_env=False).status_code == 200
            finally:
                process.terminate()


def test_a_port_in_use_or_a_missing_library_is_one_line(sample_library, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for library, cause in ((sample_library, "cannot listen on"), (tmp_path / "none", "there is no library")):
            command = [
                sys.executable,
                *JOBUN,
                "serve",
                "--light",
                "--port",
                str(taken.getsockname()[1]),
                "--library",
                str(library),
            ]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1) and cause in done.stderr
