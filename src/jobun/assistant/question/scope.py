"""The laws and provisions that a question names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from jobun.errors import InputError, NotFoundError
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.sentences import outermost, without
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch
from jobun.statute.citation import display, find_citations
from jobun.statute.model import LawInfo

_TITLE_END = re.compile("法律?|令|規則|条例|規程")
_TITLE = re.compile("[一-龥々ァ-ヶー]{1,30}(?<![方手用違適合不立司寸療作無遵])(?:法|条例)$")
# 民法では… asks within that law; 労働基準法の規定による補償 only mentions it.
_AS_FRAME = re.compile(
    "[」』]?(?:上|の(?:定め|規定)?(?:では|だと)|では?|だと|によると|によれば|において|における|について|には|[ 、:]|$)"
)
_ORDER_ENDINGS = ("施行令", "施行規則", "施行細則")
_ONLY_POINTING = frozenset(
    {
        "内容",
        "条文",
        "書",
        "規定",
        "定",
        "意味",
        "見",
        "読",
        "説明",
        "全文",
        "知",
        "本文",
        "確認",
        "但書",
        "要約",
        "表示",
    }
)
_LONGEST_TITLE = 80
_MOST_CITED = 40
_COMMA = re.compile(r"\s*[,，、]\s*")
MOST_LAWS = 30


@dataclass(frozen=True, slots=True)
class Scope:
    text: str
    """The question without the names that only frame it."""
    laws: tuple[LawInfo, ...] = ()
    """Where to search; everywhere when empty."""
    cited: tuple[Entry, ...] = ()
    only_cites: bool = False
    """True where the question asks only what a provision says."""
    absent: str = ""
    """A law or provision that the question is about and the library does not hold."""


def laws_named(shelf: Shelf, law: str | Sequence[str] | None) -> list[LawInfo]:
    """For the `law` option, of one name or several. Raises NotFoundError for a law that the library lacks."""
    found: list[LawInfo] = []
    for name in law_names(shelf, law):
        if not (laws := shelf.named(name)):
            raise NotFoundError(f"the library has no law named '{' '.join(name.split())[:80]}' in force on that day")
        found += laws
    return list(dict.fromkeys(found))


def law_names(shelf: Shelf, law: str | Sequence[str] | None) -> list[str]:
    """Commas part names, but for those within a title."""
    given = [law] if isinstance(law, str) else law or []
    if not isinstance(given, list | tuple) or not all(isinstance(one, str) for one in given):
        raise InputError("law must be a name, or a list of names")
    names = [name for one in given[: MOST_LAWS + 1] for name in _parted(one.strip(), shelf)]
    if len(names) > MOST_LAWS:
        raise InputError(f"too many laws are named; the limit is {MOST_LAWS}")
    return names


def _parted(text: str, shelf: Shelf) -> list[str]:
    pieces, names = [text] if shelf.stored(text) else _COMMA.split(text, 2 * MOST_LAWS), []
    while pieces:
        count = next((count for count in range(len(pieces), 1, -1) if shelf.stored("、".join(pieces[:count]))), 1)
        names.append("、".join(pieces[:count]))
        del pieces[:count]
    return list(filter(None, names))


def scope_of(text: str, shelf: Shelf, chosen: Sequence[LawInfo] = ()) -> Scope:
    citations = find_citations(text)
    starts = {span.start for span, _ in citations}
    framing: list[Span] = []
    named: list[LawInfo] = []
    absent = ""
    for span, laws in _titles(text, shelf):
        before_citation = span.end in starts or span.end + 1 in starts
        if before_citation or _AS_FRAME.match(text, span.end):
            if laws:
                framing.append(span)
                named += laws
            elif before_citation or span.start == 0:
                framing.append(span)
                absent = span.of(text)
    cited: list[Entry] = []
    for _, citation in [] if absent else citations[:5]:
        laws = named or chosen or shelf.laws()
        found = [entry for law in laws for entry in shelf.entries(law, citation.key)] if len(laws) <= 30 else []
        if len(laws) <= 30 and not found:
            absent = (named[0].title if named else "") + display(citation.key)
        cited += found
    if not named and len({entry.law for entry in cited}) > 1:
        cited = [entry for entry in cited if not entry.law.title.endswith(_ORDER_ENDINGS)] or cited
    rest = _without(text, [*framing, *(span for span, _ in citations)])
    only_cites = bool(citations) and all(word[:-1] in _ONLY_POINTING for word in sketch(rest).split())
    laws = tuple(chosen or _with_orders(named, shelf))
    return Scope(rest if sketch(rest) else text, laws, tuple(cited[:_MOST_CITED]), only_cites, absent)


def _titles(text: str, shelf: Shelf) -> list[tuple[Span, Sequence[LawInfo]]]:
    """The longest known title before each 法 or 令, or else what looks like a title, with no laws."""
    found: dict[int, tuple[Span, Sequence[LawInfo]]] = {}
    for ending in list(_TITLE_END.finditer(text))[:12]:
        end = ending.end()
        looks_like = _TITLE.search(text, max(0, end - 32), end)
        known = (
            (Span(start, end), laws)
            for start in range(max(0, end - _LONGEST_TITLE), end - 1)
            if (laws := shelf.named(text[start:end]))
        )
        if title := next(known, None) or (looks_like and (Span(*looks_like.span()), ())):
            found[title[0].start] = title
    return list(found.values())


def _with_orders(laws: Sequence[LawInfo], shelf: Shelf) -> list[LawInfo]:
    return [*laws, *(order for law in laws for end in _ORDER_ENDINGS for order in shelf.named(law.title + end))]


def _without(text: str, spans: Sequence[Span]) -> str:
    text = without(text, outermost(sorted(spans)))
    return (
        re.sub("^[「『」』の ]*(?:上|では?|だと|によると|によれば|において|における|には)?[、 ]*", "", text)
        if spans
        else text
    )
