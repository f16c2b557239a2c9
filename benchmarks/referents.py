"""CPU time to explain a reference, beside rules alone and beside SudachiPy on the citing and cited text.

python benchmarks/referents.py SOURCE... [--references 3000]
"""

import argparse
import random
import time
from pathlib import Path

from jobun.eval.references.statutes import Statutes, read_laws
from jobun.japanese.words import tokenize
from jobun.resolver.referents import explain
from jobun.resolver.referents.baseline import explain_by_rules


def tokenize_both(source, _reference, target):
    for provision in (source, *target[:1]):
        tokenize(provision.text)


def milliseconds(method, calls):
    times = []
    for call in calls:
        start = time.process_time()
        method(*call)
        times.append(1000 * (time.process_time() - start))
    return sorted(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--references", type=int, default=3000)
    arguments = parser.parse_args()
    laws = list(read_laws(arguments.sources))
    statutes = Statutes(laws)
    calls = [
        (provision, reference, statutes.paragraphs(law.info.title, reference.targets[0]))
        for law in laws
        for provision in law.provisions
        if not provision.scope
        for reference in statutes.links(law.info.title, provision.key).references
        if reference.targets
    ]
    calls = random.Random(0).sample(calls, min(len(calls), arguments.references))
    milliseconds(explain, calls[:20])  # loads the models and the dictionary
    peer = sum(milliseconds(tokenize_both, calls))
    for name, method in (("learned", explain), ("rules alone", explain_by_rules)):
        times = milliseconds(method, calls)
        print(
            f"{name}: mean {sum(times) / len(times):.2f} ms, 99th percentile {times[len(times) * 99 // 100]:.2f} ms,"
            f" {sum(times) / peer:.2f} times tokenising both paragraphs"
        )


if __name__ == "__main__":
    main()
