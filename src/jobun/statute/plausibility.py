"""Whether what was read looks as a law does. A misread file shows in its numbers, whatever the cause."""

import re
from collections.abc import Iterator
from itertools import pairwise

from jobun.japanese.numerals import NUMBER, to_int
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Law, Provision
from jobun.statute.readers.reading import Reading, listed

_MARKUP = re.compile(r"\\[a-z]{3,}|\*\*\S|</?[a-z]{1,10}[ />]|={4,}|\{\{|&[a-z]{2,6};")
_ARTICLE_LABEL = re.compile(rf"(?:^|[。\n])\s*(?:[（(][^（）()\n]{{1,40}}[）)]\s*)?第\s?({NUMBER})\s?条[\s（(]")


def main_articles(law: Law) -> dict[str, Provision]:
    """The first paragraph of each."""
    articles: dict[str, Provision] = {}
    for provision in law.provisions:
        if provision.scope == MAIN and provision.article:
            articles.setdefault(provision.article, provision)
    return articles


def doubts(reading: Reading) -> list[str]:
    """Warnings, each with its page or line where the format has them."""

    def at(provision: Provision, words: str = "", preposition: str = "") -> str:
        place = reading.places.get(provision.key)
        return (words or provision.key.partition("〔")[0]) + (f" ({preposition}{place})" if place else "")

    law = reading.law
    scopes = (MAIN, ORIGINAL_SUPPLEMENT) if reading.places else (MAIN,)
    own = [provision for provision in law.provisions if provision.scope in scopes]
    found = {
        "articles missing from the numbering": [at(after, gap, "before ") for gap, after in _gaps(law)],
        "numbers used twice": [at(one) for one in own if "〔" in one.key and one.number],
    }
    if reading.places:  # e-Gov's formats state their structure, so that there it is the law's own
        excerpts = {supplement.scope for supplement in law.supplements if supplement.excerpt}
        found |= {
            "numbers out of turn": [at(one) for one in _out_of_turn(own) if one.scope not in excerpts],
            "items out of turn": [at(one, one.key + key) for one in own if (key := _item_out_of_turn(one))],
            "numbers without text": [at(one) for one in own if one.number and not one.text],
            "an article seems to stand inside": [at(one) for one in _holding_articles(law)],
            "markup was read as text in": [at(one) for one in law.provisions if _MARKUP.search(one.text)],
        }
    warnings = [warning for fault, cases in found.items() for warning in listed(fault, cases)]
    if garbled := next((provision for provision in law.provisions if "\ufffd" in provision.text), None):
        warnings.append(f"some letters were lost when it was saved, first in {at(garbled)}")
    return warnings


def _gaps(law: Law) -> Iterator[tuple[str, Provision]]:
    last = 0
    for article, provision in main_articles(law).items():
        low, high = last + 1, _order(article)[0] - 1
        if low <= high:
            yield f"第{low}条" if low == high else f"第{low}条 to 第{high}条", provision
        last = _order(provision.through or article)[0]


def _out_of_turn(provisions: list[Provision]) -> Iterator[Provision]:
    """Articles that go back, paragraphs that skip, and a 附則 that starts its articles after its paragraphs."""
    for before, one in pairwise(provision for provision in provisions if provision.number):
        if one.scope != before.scope or "〔" in one.key:
            continue
        if one.article == before.article:
            if one.number != before.number + 1:
                yield one
        elif not before.article or _order(one.article) < _order(before.article):
            yield one


def _item_out_of_turn(provision: Provision) -> str:
    """The first that skips or repeats a number. 附則 are often printed in part."""
    last: tuple[int, ...] = (0,)
    for item in provision.items if provision.number and provision.scope == MAIN else ():
        if not item.depth:
            order = _order(item.key)
            if order <= last or order[0] > last[0] + 1:
                return item.key
            last = _order(item.through or item.key)
    return ""


def _holding_articles(law: Law) -> Iterator[Provision]:
    """Those in whose text a line starts with the number of the next article, which the law then lacks."""
    held = {_order(article)[0] for article in main_articles(law)}
    for provision in law.provisions:
        next_number = _order(provision.article)[0] + 1
        is_plain = provision.scope == MAIN and not (provision.tables or provision.amendments)
        if is_plain and (provision.article or provision.key == "前文") and next_number not in held:
            numbers = (found[1] for found in _ARTICLE_LABEL.finditer(provision.text))
            if any(to_int(number[:8]) == next_number for number in numbers):
                yield provision


def _order(key: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall("[0-9]{1,9}", key)) or (0,)
