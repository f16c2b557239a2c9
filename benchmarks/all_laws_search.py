"""Phrase search beside jlawcite's, on the same phrases. Part of all_laws.py."""

import json
import random
import re
import statistics
import subprocess
import time

import jobun

LOOKED_FOR = """
善意の第三者 正当な理由 遅滞なく 損害賠償 故意又は過失 公共の福祉 やむを得ない事由 個人情報 電磁的記録 連帯して
成年被後見人 行政不服審査法 三十日以内 なおその効力を有する 努めなければならない この限りでない 秘密を漏らして
時効 解雇 押印 立入検査 過料 欠格 聴聞 相続人 反社会的 未成年者 当分の間 みなす 推定する
"""
# Of each: how many, and the stretches of a paragraph's text that it is drawn from.
DRAWN = {
    "term": (90, "[一-龥ァ-ー]{3,10}"),
    "clause": (40, "[一-龥]{2}[一-龥ぁ-ん]{4,18}"),
    "two characters": (20, "(?<![一-龥])[一-龥]{2}(?![一-龥])"),
    "one character": (5, "[一-龥]"),
}
PAIRS = 15
# It gives no total, so that is counted here as its search would match: by its trigrams, or else in every text.
JLAWCITE = """
import json, pathlib, sys, time
from jlawcite.search import SearchDB
database = SearchDB(pathlib.Path(sys.argv[1]))
database.search("届け出なければ")
for query in json.load(sys.stdin):
    began = time.perf_counter()
    database.search(query, limit=20, include_inactive=True)
    paged = time.perf_counter()
    if min(map(len, query.split())) >= 3:
        count = "SELECT count(*) FROM chunks_fts WHERE chunks_fts MATCH ?"
        value = " AND ".join(f'"{word}"' for word in query.split())
    else:
        count, value = "SELECT count(*) FROM chunks WHERE instr(body, ?1) OR instr(heading, ?1)", query
    total = database.con.execute(count, [value]).fetchone()[0]
    print(json.dumps([paged - began, time.perf_counter() - began, total]))
"""


def queries_of(shelf):
    """By kind. The same library gives the same ones. Every paragraph is as likely a source as any other."""
    rng, laws = random.Random(0), shelf.laws()
    sizes = [len(shelf.entries(law)) for law in laws]

    def drawn(pattern, count=1):
        while True:
            (law,) = rng.choices(laws, sizes)
            found = sorted(set(re.findall(pattern, rng.choice(shelf.entries(law)).provision.text)))
            if len(found) >= count:
                return " ".join(rng.sample(found, count))

    queries = {kind: [drawn(pattern) for _ in range(count)] for kind, (count, pattern) in DRAWN.items()}
    return {
        "lawyer's phrase": LOOKED_FOR.split(),
        **queries,
        "two terms": [drawn(DRAWN["term"][1], 2) for _ in range(PAIRS)],
    }


def compare_search(library, python, database):
    """`python` is that of jlawcite's environment."""
    with jobun.open(library, light=True) as assistant:
        kinds = queries_of(assistant.shelf())
    queries = [query for some in kinds.values() for query in some]
    with jobun.open(library, light=True) as assistant:  # anew, so that drawing the phrases has warmed no cache
        assistant.search("届け出なければ")
        ours = {query: _timed(assistant, query) for query in dict.fromkeys(queries)}
    replies = subprocess.run(
        [python, "-c", JLAWCITE, database], input=json.dumps(list(ours)), capture_output=True, text=True, check=True
    )
    theirs = dict(zip(ours, map(json.loads, replies.stdout.splitlines()), strict=True))
    print("\n| median (ms) | searches | hits; jlawcite's | Jobun: page and total | jlawcite: page | and total |")
    print("|---|---|---|---|---|---|")
    for kind, some in (*kinds.items(), ("all", queries)):
        _print_row(kind, some, ours, theirs, statistics.median)
    _print_row("all: 95% within", queries, ours, theirs, lambda values: statistics.quantiles(values, n=20)[-1])


def _timed(assistant, query):
    began = time.perf_counter()
    total = assistant.search(query).total
    return time.perf_counter() - began, total


def _print_row(name, queries, ours, theirs, figure):
    rows = [(*ours[query], *theirs[query]) for query in queries]
    seconds, hits, paged, counted, their_hits = map(figure, zip(*rows, strict=True))
    times = " | ".join(f"{1000 * one:,.1f}" for one in (seconds, paged, counted))
    print(f"| {name} | {len(queries)} | {hits:,.0f}; {their_hits:,.0f} | {times} |", flush=True)
