"""Counts the words of every Sentence and table cell in e-Gov XML that are missing from the laws as Jobun reads them.

python benchmarks/words_kept.py ARCHIVE_OR_FOLDER... [--share 0.05]

The files are opened and their words found with the standard library alone. Each run of text between two tags must
stand in the law's enacting words or provisions, after the run before it. Spaces and character width are ignored, as are
ruby readings. The exit status is 1 if a run is missing or a file cannot be read.
"""

import argparse
import sys
import tarfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from jobun.statute.sources import Source, read_source

COUNTED = ("Sentence", "TableColumn", "TableHeaderColumn")
MOST_NAMED = 3


def xml_files(path, share):
    """Each file's name and bytes. The name alone decides whether it is in the share."""

    def is_wanted(name):
        return name.endswith(".xml") and zlib.crc32(Path(name).name.encode()) < share * 2**32

    if path.is_dir():
        yield from ((str(file), file.read_bytes()) for file in sorted(path.rglob("*.xml")) if is_wanted(file.name))
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist() if is_wanted(name))
    else:
        with tarfile.open(path, "r|*") as archive:
            for member in archive:
                if member.isfile() and is_wanted(member.name):
                    yield member.name, archive.extractfile(member).read()


def runs(element, is_counted=False):
    is_counted = is_counted or element.tag in COUNTED
    if is_counted and element.text:
        yield element.text
    for child in element:
        if child.tag != "Rt":
            yield from runs(child, is_counted)
        if is_counted and child.tail:
            yield child.tail


def folded(text):
    """A raised or lowered letter folds to the plain one, and a raised minus to U+2212."""
    return "".join(unicodedata.normalize("NFKD", text).split()).replace("\u2212", "-")


def missing(wanted, text):
    lost, done = [], 0
    for run in wanted:
        found = text.find(run, done)
        if found < 0:
            lost.append(run)
        else:
            done = found + len(run)
    return lost


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("archives", nargs="+", type=Path, help="zip or tar archives, or folders")
    parser.add_argument("--share", type=float, default=1.0, help="of the files, from 0 to 1")
    options = parser.parse_args()
    is_whole = True
    for path in options.archives:
        counts = Counter()
        for name, data in xml_files(path, options.share):
            try:
                wanted = [run for run in map(folded, runs(ElementTree.fromstring(data))) if run]
                law = read_source(Source(name, data)).law
            except Exception as error:
                print(f"{name}: {type(error).__name__}: {error}")
                counts["unread"] += 1
                continue
            lost = missing(wanted, folded(law.enactment + "".join(one.text for one in law.provisions)))
            if lost:
                print(f"{name}: {len(lost):,} missing, such as {[run[:30] for run in lost[:MOST_NAMED]]}")
            counts.update(laws=1, runs=len(wanted), characters=sum(map(len, wanted)), lost=len(lost))
        print(
            f"{path}: {counts['laws']:,} laws read and {counts['unread']:,} not; "
            f"{counts['lost']:,} of {counts['runs']:,} runs missing ({counts['characters']:,} characters in all)"
        )
        is_whole = is_whole and counts["laws"] and not counts["lost"] and not counts["unread"]
    sys.exit(0 if is_whole else 1)


if __name__ == "__main__":
    main()
