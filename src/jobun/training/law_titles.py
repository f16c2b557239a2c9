"""Rebuilds the list of titles by which the resolver finds where a cited law's name starts."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from jobun.eval.references.statutes import read_laws
from jobun.resolver.titles import LONGEST_TITLE
from jobun.statute.model import Law
from jobun.statute.numbering import law_number

_NUMBER = "（((?:明治|大正|昭和|平成|令和)[^（）。]{2,40}?第[〇一二三四五六七八九十百千]+号)[）。]"
_CITED_NUMBER = re.compile(_NUMBER)
_OPENS_CLAUSE = re.compile(rf"(?:^|\s|[はて]、)(?=([^\s。「」（）]{{2,{LONGEST_TITLE}}}+){_NUMBER})", re.MULTILINE)
_MORE_THAN_A_TITLE = re.compile(
    "^[旧新]|この|その|改正[前後]|廃止前|規定|当該|[ぁ-ん]、|又は|並びに.*法$|[条項号]中|^第|^附則|の際|施行日|において|について|効力"
)
_HEADER = "# Titles of national laws that laws cite, from e-Gov. Rebuilt by `jobun train titles`."


def cited_titles(laws: Iterable[Law]) -> list[str]:
    """The titles of the laws given, and of others (renamed, repealed, amending) that open a clause in two of them."""
    titles: dict[str, str] = {}
    cited: set[str] = set()
    openings: Counter[tuple[str, str]] = Counter()
    for law in laws:
        titles[law.info.number] = law.info.title
        texts = [provision.text for provision in law.provisions if _CITED_NUMBER.search(provision.text)]
        cited.update(number for text in texts for number in _CITED_NUMBER.findall(text))
        openings.update({found for text in texts for found in _OPENS_CLAUSE.findall(text)})
    found = {titles.get(law_number(number), "").removesuffix("抄").strip() for number in cited}
    for (words, number), count in openings.items():
        printed = titles.get(law_number(number), "\n")
        holds_title = words.endswith(printed) or any((words[cut:], number) in openings for cut in range(1, len(words)))
        if count > 1 and not holds_title and not _MORE_THAN_A_TITLE.search(words):
            found.add(words)
    return sorted(title for title in found if 1 < len(title) <= LONGEST_TITLE)


def title_list(sources: Iterable[Path]) -> str:
    return "\n".join([_HEADER, *cited_titles(read_laws(sources)), ""])


if __name__ == "__main__":
    sys.stdout.write(title_list(map(Path, sys.argv[1:])))
