"""The short names that people use for laws: 労基法, 道交法施行令."""

import re
from functools import cache

from jobun.japanese.data_files import rows
from jobun.japanese.spelling import tidied
from jobun.statute.model import LawInfo

_ORDERS = ("施行令", "施行規則")
_AFTER_NUMBER = re.compile(r"(?:明治|大正|昭和|平成|令和)[^（(]+号\s*[（(](.+)[）)]")


def bare_title(title: str) -> str:
    """Without a closing 抄; of 昭和二十二年法律第五十四号（私的独占の…法律）, what stands in parentheses."""
    title = title.removesuffix("抄").removesuffix("（抄）").removesuffix("(抄)").rstrip() or title
    found = _AFTER_NUMBER.fullmatch(title)
    return found[1] if found else title


def short_titles_of(law: LawInfo) -> tuple[str, ...]:
    """Those that its file gave, its bare title, those of our list, and for an order those of its Act."""
    # A library names all its laws as it opens, and few have any but their file's.
    if not law.title.endswith(("抄", "）", ")", *_ORDERS)) and law.title not in _by_title():
        return law.short_titles
    bare = bare_title(law.title)
    act, ending = _split(bare)
    derived = [name + ending for name in _by_title().get(act, ())] if ending else []
    listed = _by_title().get(law.title) or _by_title().get(bare, [])
    return tuple(dict.fromkeys((*law.short_titles, *([bare] if bare != law.title else ()), *listed, *derived)))


def full_title(name: str) -> str:
    """The name itself, unless it is short for exactly one title and is no title itself."""
    for short, ending in ((name, ""), _split(name)):
        titles = [title for title, names in _by_title().items() if tidied(short) in names]
        if len(titles) == 1 and short not in _by_title():
            return titles[0] + ending
    return name


def _split(title: str) -> tuple[str, str]:
    return next(((title.removesuffix(one), one) for one in _ORDERS if title.endswith(one)), (title, ""))


@cache
def _by_title() -> dict[str, list[str]]:
    return {title: tidied(names).split("|") for title, names in rows("short-titles.tsv")}
