"""One Act from file to answer: `add`, a warm answer, a cold `jobun ask` and memory, beside plain rank-bm25.

python benchmarks/one_law.py ACT.xml
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PEER = """
import sys
from pathlib import Path
from rank_bm25 import BM25Okapi
from jobun.japanese.terms import sketch, terms
from jobun.statute.sources import read_law
index = BM25Okapi([terms(sketch(one.text)) for one in read_law(Path(sys.argv[1])).provisions])
index.get_scores(terms(sketch(sys.argv[2])))
"""
QUESTION = "保険料はいつまでに納めますか"


def run(*arguments: str) -> tuple[float, float]:
    """The median seconds of three runs, and the peak resident megabytes."""
    seconds, peak = [], 0.0
    for _ in range(1 if "add" in arguments else 3):
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(arguments)}")
        seconds.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss / 1024)
    return statistics.median(seconds), peak


def median_milliseconds(answer: Callable[[str], object], questions: list[str]) -> float:
    times = []
    for question in questions:
        start = time.perf_counter()
        answer(question)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def warm(act: Path, library: str) -> tuple[float, float]:
    """Warmed on one set of questions and timed on others."""
    from rank_bm25 import BM25Okapi

    import jobun
    from jobun.eval.answers.shipped import shipped_set
    from jobun.japanese.terms import sketch, terms
    from jobun.statute.sources import read_law

    timed = [case.question for name in ("thesis51", "citizen") for case in shipped_set(name).cases]
    with jobun.open(library) as assistant:
        for case in shipped_set("dialogues").cases:
            assistant.ask(case.question)
        ours = median_milliseconds(assistant.ask, timed)
    index = BM25Okapi([terms(sketch(provision.text)) for provision in read_law(act).provisions])
    return ours, median_milliseconds(lambda question: index.get_scores(terms(sketch(question))), timed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("act", type=Path)
    act = parser.parse_args().act
    with tempfile.TemporaryDirectory() as library:
        add = run("-m", "jobun", "add", str(act), "--library", library)
        cold = run("-m", "jobun", "ask", QUESTION, "--library", library)
        peer = run("-c", PEER, str(act), QUESTION)
        rows = {
            "add, s": (add[0], peer[0]),
            "warm answer, median ms": warm(act, library),
            "cold ask, s": (cold[0], peer[0]),
            "peak memory of add, MB": (add[1], peer[1]),
            "peak memory of ask, MB": (cold[1], peer[1]),
        }
    print(f"{'':24}{'jobun':>9}{'rank-bm25':>11}{'ratio':>7}")
    for name, (ours, theirs) in rows.items():
        print(f"{name:24}{ours:9.2f}{theirs:11.2f}{ours / theirs:7.2f}")


if __name__ == "__main__":
    main()
