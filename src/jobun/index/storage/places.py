"""Where each key stands in a law, so that a link is followed without reading the law's text."""

import re
from dataclasses import dataclass

from jobun.statute.model import Division, Law, Supplement

_PARAGRAPH = re.compile(r".*?第\d+項(?:〔\d+〕)?")
_ARTICLE = re.compile(r"(.*?)第(\d+)条((?:の\d+)*)")
_NUMBERS = re.compile(r"\d+")
_ITEM = re.compile(r"第\d+号(?!.*附則).*")


@dataclass(frozen=True, slots=True)
class PlaceIndex:
    places: dict[str, tuple[int, int]]
    """For each division, 附則, article and paragraph: its first place, and the one after its last."""
    deleted_ranges: tuple[tuple[str, str, int], ...]
    """The first and last article of each 第十九条から第二十八条まで　削除, and its place."""
    divisions: tuple[Division, ...]
    supplements: tuple[Supplement, ...]
    enactment: str = ""

    def find(self, key: str) -> range:
        """The places that a key covers. An item gives its paragraph, whether or not that has the item."""
        found = self.places.get(key) or self.places.get(paragraph_key(key))
        return range(*found) if found else self._deleted(key)

    def _deleted(self, key: str) -> range:
        if order := _order(key):
            for first, last, place in self.deleted_ranges:
                if (_order(first) or order) <= order <= (_order(last) or order):
                    return range(place, place + 1)
        return range(0)


def place_index_of(law: Law) -> PlaceIndex:
    parents = {division.key: division.parent for division in law.divisions}
    places: dict[str, tuple[int, int]] = {}
    for place, provision in enumerate(law.provisions):
        keys, division = [provision.key, provision.article_key, provision.scope], provision.division
        while division:
            keys.append(division)
            division = parents.get(division, "")
        for key in filter(None, keys):
            start, end = places.get(key, (place, place))
            if end >= place:  # a number printed twice, far apart, means its first bearer
                places[key] = (start, place + 1)
    deleted = tuple(
        (provision.article_key, provision.scope + provision.through, place)
        for place, provision in enumerate(law.provisions)
        if provision.through and provision.article
    )
    return PlaceIndex(places, deleted, law.divisions, law.supplements, law.enactment)


def paragraph_key(key: str) -> str:
    """第7条第1項第2号イ and 第7条第2号 give 第7条第1項; 別表第1第3号 gives 別表第1; other keys stay as they are."""
    if found := _PARAGRAPH.match(key):
        return found[0]
    holder = _ITEM.sub("", key)
    return holder + "第1項" if holder != key and (not holder or _ARTICLE.fullmatch(holder)) else holder


def anchor_of(key: str) -> str:
    """The article that holds the key; outside articles, its paragraph or appendix."""
    found = _ARTICLE.match(key)
    return found[0] if found else paragraph_key(key)


def _order(key: str) -> tuple[str, list[int]] | None:
    found = _ARTICLE.match(key)
    return (found[1], [int(number[:9]) for number in _NUMBERS.findall(found[2] + found[3])]) if found else None
