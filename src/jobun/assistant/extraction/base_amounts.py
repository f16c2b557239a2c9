"""Sums that the statute prints and that are not this year's, since a rate or a yearly revision changes them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from jobun.assistant.extraction.chain import Evidence
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.sentences import masked
from jobun.japanese.span import Span
from jobun.resolver.model import Relation

_INDEXED = re.compile("(改定率|再評価率|調整率)[^。]{0,600}?を(?:それぞれ)?乗じ")
_REVISES = re.compile("自動(?:的)?(?:変更|改定)|物価[^。]*(?:。[^。]*){0,3}額を[^。]{0,20}改定する")
_YEN = re.compile("[〇一二三四五六七八九十百千万0-9０-９]円")
_MOST_READ = 60


@dataclass(frozen=True, slots=True)
class BaseAmount:
    entry: Entry
    rate: str
    """Empty where the sum itself is revised."""
    set_by: Entry | None
    """The order that gives the rate, or the article that revises the sum."""


def base_amount(main: Entry, sentences: Sequence[Span], chain: Sequence[Evidence], shelf: Shelf) -> BaseAmount | None:
    """Also where the amount is a share of another paragraph's, which is itself a base figure."""
    lead = main.provision.lead
    # The amounts in a list or table are multiplied by the words that introduce it.
    read = [lead, *sentences] if sentences[-1].start >= lead.end else sentences
    quoted = "".join(span.of(main.provision.text) for span in read)
    if not re.search("円|額", quoted):
        return None
    referred = [step.entry for step in chain if step.reference and not step.hop.citation and "額" in quoted]
    for entry, text in [(main, quoted), *((one, one.provision.lead.of(one.provision.text)) for one in referred)]:
        if found := _INDEXED.search(masked(text)):
            return BaseAmount(entry, found[1], _order_that_sets(found[1], entry, shelf))
    revising = (
        (one for one in (main, *_citing(main, shelf)) if _REVISES.search(one.provision.caption + one.provision.text))
        if _YEN.search(quoted)
        else ()
    )
    return next((BaseAmount(main, "", None if one is main else one) for one in revising), None)


def _order_that_sets(rate: str, amount: Entry, shelf: Shelf) -> Entry | None:
    """It cites the paragraph that defines the rate: 令和二年度における国民年金法第二十七条に規定する改定率は、…"""
    defining = [
        one for use in amount.links.terms if use.term == rate for one in shelf.locate(amount.law, use.definition)[:1]
    ]
    sets = re.compile(f"[^。]*年度における[^。]*{rate}は、")
    orders = (one for entry in (amount, *defining) for one in _citing(entry, shelf) if one.law != amount.law)
    return next((one for one in orders if not one.provision.scope and sets.match(one.provision.text)), None)


def _citing(entry: Entry, shelf: Shelf) -> Sequence[Entry]:
    links = shelf.backlinks(entry, (Relation.CITES, Relation.FILLS), 400)
    near = [link.source for link in links if link.law == entry.law or "改定" in link.law.title]
    return shelf.fetch(list(dict.fromkeys(near))[-_MOST_READ:])
