"""Amends real laws at random, and counts how many of the references that shift are found.

python benchmarks/shifts.py FOLDER_OF_XML [--seed 2] [--half 1] [--laws 40] [--trials 200] [--faults]
"""

import argparse
import random
import time
from pathlib import Path

from jobun.eval.shifts import score_amendments
from jobun.statute.model import Law
from jobun.statute.sources import read_law

SIZES = range(60_000, 400_000)
"""Bytes of XML."""
FEWEST_ARTICLES = 15


def sample(folder, half, count, seed):
    paths = [path for path in sorted(folder.rglob("*.xml"))[half::2] if path.stat().st_size in SIZES]
    random.Random(seed).shuffle(paths)
    laws = []
    for law in map(read_law, paths):
        main = tuple(provision for provision in law.provisions if not provision.scope)
        if len({provision.article for provision in main}) >= FEWEST_ARTICLES:
            laws.append(Law(law.info, main, law.divisions))
        if len(laws) == count:
            break
    return laws


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1, help="every other law: 0 to develop on")
    parser.add_argument("--laws", type=int, default=40)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--faults", action="store_true", help="list what was missed or wrong")
    args = parser.parse_args()
    laws = sample(args.folder, args.half, args.laws, args.seed)
    score = score_amendments(laws, args.trials, args.seed)
    counts = score.counts
    if args.faults:
        print(*score.faults, sep="\n")
    print(f"{counts['trials']} amendments of {len(laws)} laws, in {time.process_time():.0f} CPU s")
    print(f"found: {score.share('found', 'broken'):.1%} of {counts['broken']:,} references that shifted")
    print(f"right: {score.share('right', 'findings'):.1%} of {counts['findings']:,} findings")
    print(f"mended: {score.share('mended', 'worded'):.1%} of {counts['worded']:,} references, with our wording put in")
    print(f"findings in the unchanged laws: {counts['unchanged']}")


if __name__ == "__main__":
    main()
