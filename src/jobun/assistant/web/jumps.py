"""What the jump box takes: a citation, its bare numbers, and the short names by which an Act and its orders go."""

import re
import unicodedata

from jobun.assistant.web import inputs
from jobun.assistant.web.problems import Cause, Problem
from jobun.errors import InputError
from jobun.index.browsing.lookup import LONGEST_NAME
from jobun.index.shelf import Shelf
from jobun.statute.citation import parse_citation
from jobun.statute.model import LawInfo
from jobun.statute.short_titles import bare_title

_DIGITS = "0-9〇一二三四五六七八九十百千"
_N = f"[{_DIGITS}]{{1,8}}+"
# 12, 法12の2, 12-2条, 12の2第3項: an article whose 条 is left out or comes last.
_BARE = re.compile(
    f"(?P<law>(?:条例|[^0-9条項号章節款編表式])*?)第?(?P<number>{_N})(?P<branches>(?:[のノ\\-‐−ー]{_N})*)条?"
    f"(?P<rest>(?:\\s*第|\\s+|の|(?<=条)){_N}[項号].*)?"
)
_ORDER = re.compile("施行(?:令|規則|細則)$")
_ENDINGS = {
    "令": "施行令",
    "政令": "施行令",
    "規則": "施行規則",
    "則": "施行規則",
    "規": "施行規則",
    "細則": "施行細則",
}
_KINDS = {"法": ("法", "法律"), "法律": ("法律", "法")} | {kind: (kind,) for kind in ("令", "条例", "規則", "規程")}
_LONGEST_SHORT_NAME = 12


def destination(shelf: Shelf, law: LawInfo, typed: str) -> tuple[LawInfo, str]:
    """The law and key meant by words typed while reading `law`. Raises a Problem if there is no such provision."""
    try:
        cited = parse_citation(_with_unit(typed))
    except InputError as error:
        raise Problem(Cause.BAD_CITATION, str(error)) from None
    if cited.law and not shelf.named(cited.law):
        law = _relative(shelf, law, cited.law) or _called(shelf, law, cited.law) or inputs.law_named(shelf, cited.law)
    elif cited.law:
        law = inputs.law_named(shelf, cited.law)
    return law, inputs.provision_named(shelf, law.law_id, cited.key)[0]


def _with_unit(typed: str) -> str:
    found = _BARE.fullmatch(unicodedata.normalize("NFKC", typed).strip()) if len(typed) <= LONGEST_NAME else None
    if not found:
        return typed
    branches = re.sub(f"[^{_DIGITS}]", "の", found["branches"])
    return f"{found['law']}第{found['number']}条{branches}{found['rest'] or ''}"


def _relative(shelf: Shelf, law: LawInfo, name: str) -> LawInfo | None:
    """By their titles: 法 and 条例 are what an order carries out, and 施行令 and 規則 are its orders."""
    title = bare_title(law.title)
    act = _ORDER.sub("", title)
    ending = name if _ORDER.fullmatch(name) else _ENDINGS.get(name)
    titles = [act + ending] if ending else []
    titles += [one for one in (act, title) if one.endswith(_KINDS.get(name, ()))]
    return next((found[0] for one in titles if len(found := shelf.named(one)) == 1), None)


def _called(shelf: Shelf, law: LawInfo, name: str) -> LawInfo | None:
    """The law that this one's own text calls so, after 以下「法」という."""
    for entry in shelf.entries(law) if len(name) <= _LONGEST_SHORT_NAME else ():
        for reference in entry.links.references:
            if reference.targets and entry.provision.text.startswith(f"{name}第", reference.position.start):
                return shelf.law_of(law, reference.targets[0])
    return None
