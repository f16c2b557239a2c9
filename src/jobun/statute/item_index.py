"""Finds a provision's items without reading through them: each of 5,000 references may name one of 5,000."""

from functools import lru_cache

from jobun.statute.model import Item, Provision


class _Same:
    """Keys a cache by identity, since hashing the items would read them all again."""

    def __init__(self, items: tuple[Item, ...]) -> None:
        self.items = items

    def __hash__(self) -> int:
        return id(self.items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.items is self.items


def item_place(provision: Provision, key: str) -> int | None:
    """Where in `provision.items` the first with this key (第2号イ) is."""
    return _places(_Same(provision.items)).get(key) if key else None


def item_named(provision: Provision, key: str) -> Item | None:
    place = item_place(provision, key)
    return None if place is None else provision.items[place]


@lru_cache(maxsize=64)
def _places(held: _Same) -> dict[str, int]:
    return {item.key: place for place, item in reversed(list(enumerate(held.items)))}
