"""Resolves every law of a corpus: the CPU time beside that of reading them, and how many references reach a provision.

python benchmarks/resolve_all.py ARCHIVE_OR_FOLDER [--every 10] [--misses]
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from jobun.errors import SourceError
from jobun.resolver.model import State
from jobun.resolver.pipeline import resolve
from jobun.statute.sources import Source, iter_sources, read_source


def count(law, all_links, counts, misses):
    for provision, links in zip(law.provisions, all_links, strict=True):
        counts.update(characters=len(provision.text), problems=len(links.problems), references=len(links.references))
        if provision.scope or not provision.number:
            continue
        for reference in links.references:
            own = [target.state for target in reference.targets if not target.law]
            outcome = "missing" if State.MISSING in own else "reached" if own else "outside"
            outcome = outcome if reference.targets else "unresolved"
            counts[outcome] += 1
            if misses and outcome in ("missing", "unresolved"):
                print(outcome, law.info.law_id, provision.key, reference.position.of(provision.text), file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth law")
    parser.add_argument("--misses", action="store_true", help="list what dangles or is unresolved on standard error")
    args = parser.parse_args()
    counts, seconds = Counter(), Counter()
    for index, source in enumerate(iter_sources(args.corpus)):
        if index % args.every or not isinstance(source, Source):
            continue
        started = time.process_time()
        try:
            law = read_source(source).law
        except SourceError:
            counts["unreadable"] += 1
            continue
        read = time.process_time()
        links = resolve(law)
        seconds.update(read=read - started, resolve=time.process_time() - read)
        counts["laws"] += 1
        count(law, links, counts, args.misses)
    if not counts["laws"]:
        sys.exit(f"{args.corpus} holds no law")
    same_law = counts["reached"] + counts["missing"]
    in_main = same_law + counts["outside"] + counts["unresolved"]
    print(f"{counts['laws']:,} laws ({counts['unreadable']} unreadable), {counts['characters']:,} characters")
    print(f"{counts['references']:,} references; a pass gave up on {counts['problems']} provisions")
    print(
        f"resolving: {seconds['resolve']:.0f} CPU s, {seconds['resolve'] / seconds['read']:.1f} times that of reading"
    )
    print(f"main provisions: {counts['reached'] / max(1, same_law):.2%} of {same_law:,} same-law references exist")
    print(f"main provisions: {counts['unresolved'] / max(1, in_main):.2%} of {in_main:,} references are unresolved")


if __name__ == "__main__":
    main()
