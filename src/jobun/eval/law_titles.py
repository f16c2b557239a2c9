"""Rebuilds the list of titles by which the resolver finds where a cited law's name starts.

python -m jobun.eval.law_titles SOURCE... > src/jobun/data/law-titles.txt
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from jobun.eval.references.statutes import read_laws
from jobun.resolver.titles import LONGEST_TITLE
from jobun.statute.model import Law
from jobun.statute.numbering import law_number

_CITED_NUMBER = re.compile("（((?:明治|大正|昭和|平成|令和)[^（）。]{2,40}?第[〇一二三四五六七八九十百千]+号)[）。]")
_HEADER = "# Titles of national laws that another law cites, from e-Gov. Rebuilt by `python -m jobun.eval.law_titles`."


def cited_titles(laws: Iterable[Law]) -> list[str]:
    titles: dict[str, str] = {}
    cited: set[str] = set()
    for law in laws:
        titles[law.info.number] = law.info.title
        for provision in law.provisions:
            cited.update(_CITED_NUMBER.findall(provision.text))
    found = {titles.get(law_number(number), "").removesuffix("抄").strip() for number in cited}
    return sorted(title for title in found if 1 < len(title) <= LONGEST_TITLE)


if __name__ == "__main__":
    print(_HEADER, *cited_titles(read_laws(map(Path, sys.argv[1:]))), sep="\n")
