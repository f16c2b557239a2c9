"""The keys that 2.1 and 2.1.3 stand for in rules numbered without 条."""

import re
from collections.abc import Sequence

from jobun.statute.model import Provision

DOTTED = r"(?<![0-9０-９.．,，])[0-9０-９]{1,3}+(?:[.．][0-9０-９]{1,3}+){1,4}+"
_CITED = re.compile(rf"第?({DOTTED})[項節条号.．]?$")
LISTED = re.compile(
    rf"第?({DOTTED})[項節条号.．]?(?=$|[\s、・･;；〜～~\-－–—と]|から|まで|乃至|ないし|及び|および|並びに|又は|または|本文|ただし|但|[前後]段|柱書)"
)
"""As a member of a list or a range."""
_LONGEST = 500


def numbers_of(dotted: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", dotted)))


def split_section(citation: str) -> tuple[str, tuple[int, ...]] | None:
    """旅費規程 2.1 is 旅費規程 and (2, 1)."""
    typed = citation.strip()
    found = _CITED.search(typed) if len(typed) <= _LONGEST else None
    return (typed[: found.start()].strip().removesuffix("の"), numbers_of(found[1])) if found else None


def section_key(numbers: Sequence[int], article: Sequence[Provision] = ()) -> str:
    """2.1 is 第2条第1項; it is an item where the section's own sentence stands above it in `article`."""
    section, *below = numbers
    if not (article and _lists_subsections(article[0], section)):
        paragraph, *below = below
    else:
        paragraph = 1
    items = "".join(f"({number})" if depth else f"第{number}号" for depth, number in enumerate(below))
    return f"第{section}条第{paragraph}項{items}"


def _lists_subsections(provision: Provision, section: int) -> bool:
    labels = (provision.text[item.span.start : item.body.start] for item in provision.items[:1])
    return any(numbers_of(label) == (section, 1) for label in labels)
