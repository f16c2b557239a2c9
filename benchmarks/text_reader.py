"""Prints random laws of an archive as text in several styles, reads them back, and compares with their XML.

python benchmarks/text_reader.py ARCHIVE_OR_FOLDER [--share 0.04] [--seed 1] [--misses]
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

from jobun.errors import SourceError
from jobun.statute.sources import Source, iter_sources, read_source

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from statute.printing import STYLES, outline, printed


def compare(law, style, counts, misses):
    wanted = [outline(provision) for provision in law.provisions if provision.number]
    try:
        again = read_source(Source("law.txt", printed(law, STYLES[style]).encode())).law
    except SourceError:
        again = None
    found = {provision.key: outline(provision) for provision in again.provisions} if again else {}
    wrong = [row for row in wanted if found.get(row[0]) != row]
    counts.update(laws=1, whole=not wrong, refused=not again, paragraphs=len(wanted), right=len(wanted) - len(wrong))
    counts.update(named=bool(again) and (again.info.title, again.info.number) == (law.info.title, law.info.number))
    if misses and wrong:
        print(law.info.law_id, style, len(wrong), wrong[0][0], file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("laws", type=Path)
    parser.add_argument("--share", type=float, default=0.04, help="the share of the laws to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="name each law's first wrong paragraph")
    options = parser.parse_args()
    draw = random.Random(options.seed)
    counts = {style: Counter() for style in STYLES}
    for source in iter_sources(options.laws):
        if isinstance(source, Source) and draw.random() < options.share:
            law = read_source(source).law
            for style in STYLES:
                compare(law, style, counts[style], options.misses)
    print("| style | laws | every paragraph right | title and number right | refused | paragraphs | right |")
    print("|---|---|---|---|---|---|---|")
    for style, count in counts.items():
        figures = (count[name] for name in ("laws", "whole", "named", "refused", "paragraphs"))
        print(f"| {style} | {' | '.join(map(str, figures))} | {count['right'] / count['paragraphs']:.2%} |")


if __name__ == "__main__":
    main()
