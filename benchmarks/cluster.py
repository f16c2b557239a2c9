"""Indexes the same laws in a folder and in OpenSearch, asks both the citizen questions, and prints the figures.

python benchmarks/cluster.py NODE SOURCE --on-top FOLDER [--laws 200]

NODE is the address that `.ci/opensearch start` prints, SOURCE holds e-Gov XML files to draw from, and FOLDER the
National Pension Act with its orders. The library made in the node is deleted afterwards.
"""

import argparse
import heapq
import secrets
import statistics
import tempfile
import time
import tracemalloc
import zlib
from dataclasses import replace
from pathlib import Path
from unittest import mock

import httpx
from msgspec import msgpack
from opensearchpy import Transport

import jobun
from jobun.eval.answers.cases import Case, as_applicable
from jobun.eval.answers.metrics import figures, judge
from jobun.eval.answers.shipped import shipped_set
from jobun.index.library import open_store, today
from jobun.index.shelf import Shelf
from jobun.index.storage.reader import SnapshotReader
from jobun.index.storage.store import Volume
from jobun.statute.sources import Source, iter_sources

CATALOGUE_SIZE = 50_000


def draw(source, count, folder):
    files = (one for one in iter_sources(source) if isinstance(one, Source))
    drawn = heapq.nsmallest(count, files, key=lambda one: zlib.crc32(Path(one.name).name.encode()))
    for number, one in enumerate(drawn):
        (folder / f"{number}.xml").write_bytes(one.data)


def node_seconds(node):
    nodes = node.get("/_nodes/stats/process").json()["nodes"].values()
    return sum(one["process"]["cpu"]["total_in_millis"] for one in nodes) / 1000


def cluster_bytes(node, name):
    """Of the primaries, once a merge has dropped the copy of each document that is kept for recovering a replica."""
    node.put(f"/{name}.*/_settings", json={"index.soft_deletes.retention_lease.period": "0s"})
    time.sleep(35)  # leases are renewed every 30 s
    for step in ("_flush", "_forcemerge?max_num_segments=1", "_refresh", "_flush?force=true"):
        node.post(f"/{name}.*/{step}").raise_for_status()
    return stored_bytes(node, name)


def stored_bytes(node, name):
    return node.get(f"/{name}.*/_stats/store").json()["_all"]["primaries"]["store"]["size_in_bytes"]


def index(location, laws, node):
    began, node_began = time.process_time(), node_seconds(node)
    with jobun.open(location, create=True) as assistant:
        assistant.library.add(laws, workers=1)
        row = {"indexing, CPU s in Jobun": time.process_time() - began}
        row["indexing, CPU s in the node"] = node_seconds(node) - node_began
        shelf = assistant.shelf(today())
        characters = sum(len(entry.provision.text) for law in shelf.laws() for entry in shelf.entries(law))
        return {"laws": len(shelf.laws()), "provisions": shelf.size, "characters": characters, **row}


def ask(location, node):
    with jobun.open(location) as assistant:
        cases = [as_applicable(case, assistant.shelf()) for case in shipped_set("citizen").cases]
        cases = [case for case in cases if isinstance(case, Case)]
        assistant.ask("年金の届出はどこにしますか")  # loads the dictionary and the models
    times, trips, outcomes = [], [], []
    counting = mock.patch.object(Transport, "perform_request", autospec=True, side_effect=Transport.perform_request)
    began, node_began = time.process_time(), node_seconds(node)
    with jobun.open(location) as assistant, counting as requests:
        for case in cases:
            requests.reset_mock()
            asked = time.perf_counter()
            outcomes.append(judge(case, assistant.ask(case.question)))
            times.append((time.perf_counter() - asked) * 1000)
            trips.append(requests.call_count)
    return {
        "an answer, CPU ms in Jobun": (time.process_time() - began) * 1000 / len(cases),
        "an answer, CPU ms in the node": (node_seconds(node) - node_began) * 1000 / len(cases),
        "an answer, median ms": statistics.median(times),
        "round trips, median": statistics.median(trips),
        "round trips, most": max(trips),
        "paragraph at 1, %": figures(outcomes)["paragraph_at_1"] * 100,
    }


def catalogue_bytes(location):
    """What a process keeps for each law, from the stored laws' entries repeated under new names."""
    snapshot = open_store(location).snapshot()
    copies = []
    for number in range(CATALOGUE_SIZE):
        volume = snapshot.volumes[number % len(snapshot.volumes)]
        names = {name: f"{getattr(volume.info, name)}{number}" for name in ("law_id", "title", "number")}
        copies.append(replace(volume, number=number, info=replace(volume.info, **names)))
    stored = msgpack.encode(copies)

    def load():
        shelf = Shelf(SnapshotReader(replace(snapshot, volumes=msgpack.decode(stored, type=list[Volume]))), today())
        shelf.named("")
        return shelf

    began = time.process_time()
    load()
    seconds = time.process_time() - began
    tracemalloc.start()
    shelf = load()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / len(shelf.laws()), seconds / CATALOGUE_SIZE


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("node")
    parser.add_argument("source", type=Path)
    parser.add_argument("--on-top", type=Path, required=True)
    parser.add_argument("--laws", type=int, default=200)
    options = parser.parse_args()
    name = f"jobun-benchmark-{secrets.token_hex(4)}"
    with tempfile.TemporaryDirectory() as work, httpx.Client(base_url=options.node, timeout=600) as node:
        laws, folder, cluster = Path(work, "laws"), Path(work, "library"), f"{options.node}/{name}"
        laws.mkdir()
        draw(options.source, options.laws, laws)
        try:
            rows = [index(location, laws, node) for location in (folder, cluster)]
            rows[0]["disk as written, MB"] = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
            node.post(f"/{name}.*/_flush")
            rows[1]["disk as written, MB"] = stored_bytes(node, name) / 1e6
            rows[1]["disk after merging, MB"] = cluster_bytes(node, name) / 1e6
            for row, location in zip(rows, (folder, cluster), strict=True):
                with jobun.open(location) as assistant:
                    assistant.add(options.on_top)
                row |= ask(location, node)
            memory, seconds = catalogue_bytes(cluster)
        finally:
            node.delete(f"/{name}.*")
    print(f"{'':32}{'folder':>14}{'OpenSearch':>14}{'ratio':>8}")
    for label, theirs in rows[1].items():
        ours = rows[0].get(label, 0) if "node" not in label else 0
        print(f"{label:32}{ours:14,.1f}{theirs:14,.1f}" + (f"{theirs / ours:8.2f}" if ours else ""))
    print(f"the catalogue, in each process: {memory:,.0f} bytes and {seconds * 1e6:.1f} µs of CPU a law")


if __name__ == "__main__":
    main()
