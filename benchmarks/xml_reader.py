"""Times reading e-Gov XML into laws, beside lxml parsing the same files and doing nothing else.

python benchmarks/xml_reader.py ARCHIVE_OR_FOLDER
"""

import sys
from time import process_time

from lxml import etree

from jobun.statute.sources import Source, iter_sources, read_source


def main(path):
    laws = provisions = size = ours = parsing = 0
    for source in iter_sources(path):
        if not isinstance(source, Source):
            sys.exit(str(source))
        start = process_time()
        etree.fromstring(source.data)
        parsed = process_time()
        provisions += len(read_source(source).law.provisions)
        ours += process_time() - parsed
        parsing += parsed - start
        laws, size = laws + 1, size + len(source.data)
    print(f"{laws:,} laws, {provisions:,} provisions, {size / 1e6:.0f} MB")
    print(f"read in {ours:.0f} CPU seconds, {ours / parsing:.1f} times lxml alone ({parsing:.0f} s)")


if __name__ == "__main__":
    main(sys.argv[1])
