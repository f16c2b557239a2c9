"""Checks real amendments, whose drafters mended what they meant to, so that few references should be flagged.

python benchmarks/shifts_real.py OLD_FOLDER NEW_FOLDER [--half 1] [--laws 30] [--faults]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from jobun.index.browsing.drafting.shifts import Shifts
from jobun.statute.sources import read_law

SIZES = range(150_000, 900_000)
"""Bytes of XML."""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs=2)
    parser.add_argument("--half", type=int, choices=(0, 1), default=1, help="every other law: 0 to develop on")
    parser.add_argument("--laws", type=int, default=30)
    parser.add_argument("--faults", action="store_true", help="list what is flagged")
    args = parser.parse_args()
    old, new = ({path.name[:15]: path for path in sorted(folder.rglob("*AC*.xml"))} for folder in args.folders)
    ids = [law_id for law_id in sorted(old.keys() & new.keys()) if new[law_id].stat().st_size in SIZES][args.half :: 2]
    random.Random(1).shuffle(ids)
    counts = Counter()
    for law_id in ids[: args.laws]:
        shifts = Shifts(read_law(old[law_id]), read_law(new[law_id]))
        became = shifts.matching.became
        counts["renumbered"] += sum(became.get(node, node).key != node.key for node in shifts.matching.old.provisions)
        for one in {(one.provision.key, one.position): one for one in shifts.in_law()}.values():
            counts["附則" if one.provision.scope else "本則"] += 1
            if args.faults:
                print(law_id, one.provision.key, one.words[:40], one.was, "->", one.should_be)
    print(f"{len(ids[: args.laws])} Acts, with {counts['renumbered']:,} paragraphs renumbered")
    print(f"references flagged: {counts['本則']} in main provisions, {counts['附則']} in original 附則")


if __name__ == "__main__":
    main()
