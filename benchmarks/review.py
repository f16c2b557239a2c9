"""How many shortfalls written into the company rules `jobun review` finds, and what it marks in the untouched files.

python benchmarks/review.py [--cases FILE] [--against LAW]... [--library DIR]
"""

import argparse
import sys
import time
from pathlib import Path

from jobun.assistant.review.inputs import reviewer_for
from jobun.assistant.review.wording import cited
from jobun.eval.shortfalls import read_cases, score
from jobun.index.library import Library
from jobun.statute.dates import today
from jobun.statute.sources import read_law

ROOT = Path(__file__).parent.parent
LAWS = ROOT.parent / "shared" / "laws"
RULES = [LAWS / "as-saved" / name for name in ("work-rules.md", "wage-rules.md")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=ROOT / "tests" / "sets" / "shortfalls.jsonl")
    parser.add_argument("--against", action="append", help="Default: the file of 労働基準法, without its orders.")
    parser.add_argument("--library")
    options = parser.parse_args()
    if not LAWS.is_dir():
        print("Skipped: ../shared is absent.", file=sys.stderr)
        return
    started = time.process_time()
    shelf = Library.open(options.library).shelf() if options.library else None
    reviewer = reviewer_for(options.against or sorted(LAWS.glob("others/322AC0000000049_*")), shelf, today())
    untouched = reviewer.review([read_law(path) for path in RULES])
    print(f"{time.process_time() - started:.1f} s of CPU; {len(untouched.marks)} marks on the untouched files")
    for mark in untouched.marks:
        print(f"  {mark.outcome} {cited(mark.rule)}: {mark.note}")
    results = list(score(read_cases(options.cases), RULES, reviewer))
    for one in (one for one in results if not one.is_found):
        print(f"missed {one.case.id} {one.case.article}: {one.case.matter}")
    print(
        f"found {sum(one.is_found for one in results)} of {len(results)}, "
        f"{sum(one.cites_the_law for one in results)} citing the labelled article; "
        f"{sum(one.strays for one in results)} new marks in other articles"
    )


if __name__ == "__main__":
    main()
