"""Indexes all national laws with Jobun and with jlawcite, asks both the linked questions, and prints the figures.

python benchmarks/all_laws.py ARCHIVE --on-top FOLDER... [--share 0.02] [--work DIR] [--only PART...]

ARCHIVE holds e-Gov XML files, and the folders the eleven laws that the questions were labelled on. The parts are
jobun (adding), light and models (asking), jlawcite (installed from PyPI into an environment of its own), search
(phrases in both systems' indexes) and engines (Jobun's ranked search beside Whoosh and rank-bm25). Run it on a quiet
machine: times are by the clock.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from all_laws_engines import compare_engines
from all_laws_search import compare_search

import jobun
from jobun.eval.answers.shipped import shipped_set
from jobun.japanese.data_files import TRAINING_SETS
from jobun.statute.citation import parse_citation
from jobun.statute.sources import Source, iter_sources

JOBUN = (sys.executable, "-c", "from jobun.cli.main import main; main()")
JLAWCITE = "jlawcite==2.5.0"
JLAWCITE_SEARCH = """
import json, pathlib, sys, time
from jlawcite.search import SearchDB
database = SearchDB(pathlib.Path(sys.argv[1]))
for question in json.load(sys.stdin):
    began = time.perf_counter()
    rows = database.search(question, natural=True)
    print(json.dumps([time.perf_counter() - began, rows[0] if rows else None]))
"""
CHUNKS = ("jobun", "light", "models", "jlawcite", "search", "engines")
ROWS = {
    "seconds": "time to index, links included (s)",
    "cpu": "CPU time, all processes (s)",
    "memory": "peak memory, all processes (MB)",
    "disk": "size on disk (MB)",
    "median": "a whole answer (jlawcite: a search), median (ms)",
    "slow": "95% of them within (ms)",
    "right": "linked questions, paragraph at 1 (%)",
    "growth": "time for all, over time for a tenth of the text",
    "one_more": "adding one law (s)",
    "cold": "a cold question from the shell, median (s)",
    "process": "peak memory of that process (MB)",
    "own_rules": "adding 300 paragraphs of own rules (s)",
}


def measured(*command, env=None):
    """Runs a command. Memory is the largest sum of its processes' resident sets, sampled ten times a second."""
    began, cpu, memory = time.perf_counter(), {}, 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(list(map(str, command)), stdout=log, stderr=log, env=env)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                memory = max(memory, sum(member.memory_info().rss for member in family))
                cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        if process.returncode:
            log.seek(0)
            print(log.read()[-2000:].decode(errors="replace"), file=sys.stderr)
            sys.exit(f"failed: {' '.join(map(str, command))}")
    return {"seconds": time.perf_counter() - began, "cpu": sum(cpu.values()), "memory": memory / 1e6}


def drawn(archive, share):
    """The same files for the same share, and those of a smaller share among them."""
    for source in iter_sources(archive):
        if isinstance(source, Source) and zlib.crc32(Path(source.name).name.encode()) < share * 2**32:
            yield source


def zipped(sources, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for source in sources:
            archive.writestr(Path(source.name).name, source.data)
    return path


def megabytes(path):
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 1e6


def scored(cases, replies):
    """`replies` holds the seconds that each question took and the law and paragraph put first."""
    times = [seconds * 1000 for seconds, _ in replies]
    right = [
        any(first == (cited.law or case.law, cited.key) for cited in map(parse_citation, case.label.provisions))
        for case, (_, first) in zip(cases, replies, strict=True)
    ]
    slow = statistics.quantiles(times, n=20)[-1]
    return {"median": statistics.median(times), "slow": slow, "right": 100 * statistics.mean(right)}


def fresh(path):
    shutil.rmtree(path, ignore_errors=True)
    return path


def run_jobun(options, cases):
    work, library = options.work, fresh(options.work / "library")
    laws = options.archive if options.share == 1 else zipped(drawn(options.archive, options.share), work / "share.zip")
    figures = measured(*JOBUN, "add", laws, "--library", library) | {"disk": megabytes(library)}

    tenth = zipped(drawn(options.archive, options.share / 10), work / "tenth.zip")
    text = [sum(len(source.data) for source in iter_sources(path)) for path in (laws, tenth)]
    small = measured(*JOBUN, "add", tenth, "--library", fresh(work / "tenth"))
    # Laws differ a thousandfold in length, so a tenth of the files is only roughly a tenth of the text.
    figures["growth"] = figures["seconds"] / small["seconds"] * 10 * text[1] / text[0]

    first = sorted(options.on_top[0].iterdir())[0]
    figures["one_more"] = measured(*JOBUN, "add", first, "--library", library)["seconds"]
    measured(*JOBUN, "add", *options.on_top, "--library", library)
    rules = work / "rules.txt"
    rules.write_text(own_rules(300), "utf-8")
    figures["own_rules"] = measured(*JOBUN, "add", rules, "--library", fresh(work / "own"))["seconds"]
    return figures


def own_rules(count):
    """Each run's differ, so that no cache holds their vectors."""
    lines = (
        line for path in sorted((TRAINING_SETS / "rules").iterdir()) for line in path.read_text("utf-8").splitlines()
    )
    texts = [line.split(maxsplit=1)[-1] for line in lines if line.endswith("。")][:count]
    return f"就業規則{time.time_ns()}\n" + "".join(f"第{number}条 {text}\n" for number, text in enumerate(texts, 1))


def ask_jobun(options, cases, *, light):
    library = options.library or options.work / "library"
    flags = ["--library", library, *["--light"] * light]
    cold = [measured(*JOBUN, "ask", case.question, *flags) for case in cases[:7]]
    replies = []
    with jobun.open(library, light=light) as assistant:
        assistant.ask("届出はいつまでにしますか")  # loads the dictionary and models
        for case in cases:
            began = time.perf_counter()
            cited = assistant.ask(case.question).citations
            replies.append((time.perf_counter() - began, (cited[0].law.title, cited[0].provision) if cited else None))
    figures = {"cold": statistics.median(one["seconds"] for one in cold), "process": max(one["memory"] for one in cold)}
    return figures | scored(cases, replies)


def run_jlawcite(options, cases):
    """It has no way to add to an index, so it gets the laws on top from the start."""
    work, programs = options.work, options.work / "jlawcite-env" / "bin"
    if not (programs / "jlawcite").exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", JLAWCITE], check=True)
    xml, parsed, database = fresh(work / "jlawcite-xml"), fresh(work / "jlawcite-parsed"), work / "jlawcite.sqlite"
    for sources in (drawn(options.archive, options.share), *map(iter_sources, options.on_top)):
        for source in sources:
            folder = xml / Path(source.name).stem
            folder.mkdir(parents=True, exist_ok=True)
            (folder / Path(source.name).name).write_bytes(source.data)
    database.unlink(missing_ok=True)
    env = os.environ | {"JLAWCITE_DB": str(database)}
    steps = [
        measured(programs / "jlawcite", "build", "--input", xml, "--output", parsed, env=env),
        measured(programs / "jlawcite", "index", "--data", parsed, env=env),
    ]
    questions = json.dumps([case.question for case in cases])
    search = [programs / "python", "-c", JLAWCITE_SEARCH, database]
    lines = subprocess.run(search, input=questions, capture_output=True, text=True, check=True).stdout.splitlines()
    replies = [(seconds, row and jlawcite_place(row)) for seconds, row in map(json.loads, lines)]
    cold = [measured(programs / "jlawcite", "search", "--nl", case.question, env=env)["seconds"] for case in cases[:5]]
    figures = {name: sum(step[name] for step in steps) for name in ("seconds", "cpu")} | scored(cases, replies)
    memory = max(step["memory"] for step in steps)
    return figures | {"memory": memory, "disk": megabytes(database), "cold": statistics.median(cold)}


def jlawcite_place(row):
    """…_a17-2_p3 is 第17条の2第3項."""
    found = re.search(r"_a(\d+)((?:-\d+)*)_p(\d+)", row["node_id"])
    return found and (row["heading"].split()[0], f"第{found[1]}条{found[2].replace('-', 'の')}第{found[3]}項")


def print_table(added, light, models, theirs):
    print("| figure | Jobun, light | with the models | jlawcite | light over jlawcite |\n|---|---|---|---|---|")
    for name, label in ROWS.items():
        values = [figures.get(name) for figures in (added | light, models, theirs)]
        cells = ["" if value is None else f"{value:,.{2 if value < 10 else 0}f}" for value in values]
        ratio = f"{values[0] / values[2]:.2f}" if values[0] and values[2] else ""
        print(f"| {label} | {' | '.join(cells)} | {ratio} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--on-top", type=Path, nargs="+", required=True, metavar="FOLDER")
    parser.add_argument("--share", type=float, default=1.0, help="the share of the archive's laws to take")
    parser.add_argument("--only", nargs="+", choices=CHUNKS, default=CHUNKS, help="later ones need the indexes")
    parser.add_argument("--library", type=Path, help="a library to ask, in place of the one that the jobun part builds")
    parser.add_argument("--paragraphs", type=int, default=50_000, help="how many the engines search")
    parser.add_argument("--work", type=Path, help="a folder that keeps the indexes and each part's latest figures")
    options = parser.parse_args()
    cases = shipped_set("linked").cases
    with tempfile.TemporaryDirectory() as scratch:
        options.work = (options.work or Path(scratch)).absolute()
        options.work.mkdir(parents=True, exist_ok=True)
        figures = []
        asking = (("light", partial(ask_jobun, light=True)), ("models", partial(ask_jobun, light=False)))
        for part, run in (("jobun", run_jobun), *asking, ("jlawcite", run_jlawcite)):
            kept = options.work / f"{part}-{options.share}.json"
            if part in options.only:
                print(f"running {part}", file=sys.stderr)
                kept.write_text(json.dumps(run(options, cases)))
            figures.append(json.loads(kept.read_text()) if kept.exists() else {})
        print(f"{options.share:.0%} of the laws, {len(cases)} questions, {os.cpu_count()} cores\n")
        print_table(*figures)
        if "search" in options.only:
            theirs = options.work / "jlawcite-env" / "bin" / "python", options.work / "jlawcite.sqlite"
            compare_search(options.library or options.work / "library", *theirs)
        if "engines" in options.only:
            questions = [case.question for case in cases]
            compare_engines(options.work / "library", fresh(options.work / "engines"), questions, options.paragraphs)


if __name__ == "__main__":
    main()
