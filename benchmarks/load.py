"""Loads `jobun serve` on the loopback with questions that are all different, beside its health route in the same run.

python benchmarks/load.py LIBRARY [--clients 32] [--seconds 60] [--page] [--stalled 200]

Exits with 1 on any error, under 60 answers a second, or if memory grows by over 5% in the second half of the run.
"""

import argparse
import json
import os
import random
import re
import socket
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

import psutil

import jobun

LEAST_RATE = 60
MOST_GROWTH = 0.05
SAMPLES = 12
ASKS = (
    "はいつまでですか",
    "はいくらですか",
    "は誰がしますか",
    "の条件は何ですか",
    "はどうなりますか",
    "に必要なものは何ですか",
)
STALLS = (
    b"",
    b"GET /healthz HTTP/1.1\r\nHo",
    b"POST /api/ask HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
    b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
)


def questions(library):
    """All different: each everyday heading alone, then a heading as the setting with a caption as the subject."""
    with jobun.open(library) as assistant:
        shelf = assistant.shelf()
        entries = [entry for law in shelf.laws()[:20] for entry in shelf.entries(law)]
        banked = {one for entry in entries for one in assistant.shelf().bank.questions_of(entry)}
    captions = sorted({entry.provision.caption for entry in entries} - {""})
    settings = sorted(banked) or captions
    chance = random.Random(1)
    combinations = len(settings) * len(captions) * len(ASKS)
    found = chance.sample(settings, len(settings))
    for number in chance.sample(range(combinations), min(combinations, 200_000)):
        rest, ask = divmod(number, len(ASKS))
        setting, caption = divmod(rest, len(captions))
        found.append(f"{settings[setting].split('、')[0]}。{captions[caption]}{ASKS[ask]}")
    return list(dict.fromkeys(found))


@contextmanager
def server(library):
    command = [sys.executable, "-m", "jobun", "serve", "--port", "0", "--library", library]
    kept = ("JOBUN_MODELS", "JOBUN_CACHE")
    environ = {name: value for name, value in os.environ.items() if name in kept or not name.startswith("JOBUN_")}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, encoding="utf-8", env=environ | {"JOBUN_RATE_LIMIT": "0"}
    ) as process:
        try:
            port = next(int(found[1]) for line in process.stderr if (found := re.search(r"http://\S+:(\d+)", line)))
            threading.Thread(target=sys.stderr.writelines, args=(process.stderr,), daemon=True).start()
            yield psutil.Process(process.pid), port
        finally:
            process.terminate()
            process.wait()


@contextmanager
def stalled(port, count):
    """Connections that are idle, half sent, or answered and never closed."""
    with ExitStack() as stack:
        for number in range(count):
            stack.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(STALLS[number % len(STALLS)])
        yield


def family(master):
    return [master, *master.children(recursive=True)]


def megabytes(master):
    """PSS counts a page that workers share once; other systems have only RSS."""
    infos = [process.memory_full_info() for process in family(master)]
    return sum(getattr(info, "pss", info.rss) for info in infos) / 1e6


def cpu_seconds(master):
    return sum(sum(process.cpu_times()[:2]) for process in family(master))


def client(port, path, next_body, until):
    """Each request's seconds and outcome."""
    results = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while (started := time.perf_counter()) < until:
            body, kind = next_body()
            try:
                connection.request("POST" if body else "GET", path, body, {"Content-Type": kind, "X-Fragment": "1"})
                response = connection.getresponse()
                response.read()
                outcome = response.status
            except (OSError, HTTPException) as error:
                outcome = type(error).__name__
                connection.close()
            results.append((time.perf_counter() - started, outcome))
    return results


def run(master, port, path, next_body, clients, seconds):
    """Prints a line, and gives the rate, the errors and the memory at even intervals."""
    started, cpu, memory = time.perf_counter(), cpu_seconds(master), []
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, port, path, next_body, started + seconds) for _ in range(clients)]
        for sample in range(1, SAMPLES + 1):
            time.sleep(max(0, started + seconds * sample / SAMPLES - time.perf_counter()))
            memory.append(megabytes(master))
        results = [result for future in running for result in future.result()]
    errors = Counter(outcome for _, outcome in results if outcome != 200)
    rate = (len(results) - errors.total()) / (time.perf_counter() - started)
    cuts = statistics.quantiles([taken * 1000 for taken, _ in results], n=100)
    cost = (cpu_seconds(master) - cpu) * 1000 / len(results)
    print(
        f"{path:9} {len(results):6} requests, {rate:6.1f} a second, median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f} ms, "
        f"{cost:.1f} ms of server CPU each, errors: {dict(errors) or 0}"
    )
    return rate, errors, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--page", action="store_true", help="ask as the chat page does, and not by the API")
    parser.add_argument("--stalled", type=int, default=0, help="connections to stall before the questions start")
    options = parser.parse_args()
    unasked = questions(options.library)[::-1]

    def next_question():
        asked = {"question": unasked.pop()}
        if options.page:
            return urlencode(asked).encode(), "application/x-www-form-urlencoded"
        return json.dumps(asked).encode(), "application/json"

    with server(options.library) as (master, port):
        _, errors, _ = run(master, port, "/readyz", lambda: (None, "text/plain"), options.clients, 5)
        if errors:
            return "The server did not become ready."
        print(f"{options.clients} clients, {len(family(master)) - 1 or 1} workers")
        peer, _, _ = run(master, port, "/healthz", lambda: (None, "text/plain"), options.clients, options.seconds / 6)
        path = "/ask" if options.page else "/api/ask"
        with stalled(port, options.stalled):
            rate, errors, memory = run(master, port, path, next_question, options.clients, options.seconds)
    growth = memory[-1] / memory[SAMPLES // 2 - 1] - 1
    print(f"An answer costs {peer / max(rate, 0.001):.1f} health checks.")
    print("Memory in MB:", *(f"{value:.0f}" for value in memory), f"({growth:+.1%} in the second half)")
    return int(bool(errors) or rate < LEAST_RATE or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
