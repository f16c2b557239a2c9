"""Finds the other rules that a company's or a society's rules leave a matter to: 別に定める賃金規程."""

import re

from jobun.japanese.span import Span
from jobun.resolver.law_names import LawNames, is_national
from jobun.resolver.layout import Layout
from jobun.resolver.lists import AND
from jobun.resolver.model import Reference, State, Target
from jobun.resolver.titles import LONGEST_TITLE, guess_title

_KIND = re.compile("規程|規則|細則|規約|内規|要領|要綱|規定")
_SET_APART = re.compile("別[に途]?(?:定める|規定する|制定する)、?")
_DEFERS = re.compile("[」』]?(?:の定め(?:るところ)?)?(?:によ[るり]|に従|に基づ|[にで]定め)")
_JOINED = re.compile(f"[」』]?(?:、?(?:{AND})、?|、)")
_NAMES_NONE = re.compile(
    "(?:[こそ]の|本|同|当|当該|各|諸|別|他|関連|関係|社内|各種|会社|その他|上記|下記|施行)*(?:規.|細則|内規|要.)"
)


def with_companions(references: tuple[Reference, ...], layout: Layout, names: LawNames) -> tuple[Reference, ...]:
    """Adds a reference to the whole of each. In national law a bare title is too common to be a link."""
    if is_national(names.info):
        return references
    text, found = layout.text, list(references)
    cited = {offset for reference in references for offset in range(*reference.position)}
    announced = {cue.end() for cue in _SET_APART.finditer(text)}
    for kind in _KIND.finditer(text):
        span = _title(layout, kind.end(), announced)
        title, opens = span.of(text), span.start - text.endswith(("「", "『"), 0, span.start)
        if kind.start() in cited or not title or _NAMES_NONE.fullmatch(title) or title == names.info.title:
            continue
        if opens in announced or (kind[0] != "規定" and _DEFERS.match(text, span.end)):
            found.append(Reference(span, (Target("", State.OUTSIDE, title),)))
            if opens in announced and (joined := _JOINED.match(text, span.end)):
                announced.add(joined.end())
    return tuple(sorted(found, key=lambda reference: reference.position))


def _title(layout: Layout, end: int, announced: set[int]) -> Span:
    if (quote := layout.quote_at(end - 1)) and quote.end == end + 1:
        return Span(quote.start + 1, end)
    floor = max(0, end - LONGEST_TITLE)
    start = end - len(guess_title(layout.text[floor:end][::-1]))
    return Span(next((offset for offset in range(start, end) if offset in announced), start), end)
