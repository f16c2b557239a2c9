"""A run of words with its own "here" and its own history: a provision's own words, or those of one 読替え."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from jobun.resolver.address import NOWHERE, THIS_LAW, Address
from jobun.resolver.lists import Pointer
from jobun.resolver.outline import Outline
from jobun.resolver.quotes import Swap
from jobun.statute.model import Provision

_MOST_SEARCHED = 24
_LONGEST_SEARCHED = 6000


@dataclass(slots=True)
class Context:
    here: Address
    swap: Swap | None = None
    history: dict[str, list[Pointer]] = field(default_factory=lambda: defaultdict(list))
    """The mentions so far, by each unit that they name."""
    inherited: list[Pointer] = field(default_factory=list)
    """Those of the reworded provision that come before the quoted words."""
    opening: Pointer | None = None
    """The reworded provision's own mention at the start of the old words, which knows the list that they stand in."""
    last: Pointer | None = None


def quoted_context(swap: Swap, text: str, outline: Outline, resolved: Mapping[str, list[Pointer]]) -> Context:
    """Quoted words are read where they stand in the reworded provision, if this law holds it and it is resolved."""
    places = [place for host in swap.hosts for mention in host.mentions[:_MOST_SEARCHED] for place in mention.places]
    old = swap.old.of(text)
    for provision, start, end in _searched(places[:_MOST_SEARCHED], outline):
        offset = provision.text.find(old, start, min(end, start + _LONGEST_SEARCHED))
        if offset >= 0:
            item, subitems = outline.items(provision.key).path_at(offset)
            context = Context(outline.address_of(provision)._replace(item=item, subitems=subitems), swap)
            mentions = resolved.get(provision.key, [])
            index = bisect_left(mentions, offset, key=lambda mention: mention.position)
            context.inherited = [each for each in mentions[max(0, index - _MOST_SEARCHED) : index] if not each.quote]
            if index < len(mentions) and mentions[index].position < offset + min(len(old), 5):
                context.opening = mentions[index]
            return context
    return Context(places[0] if places else NOWHERE, swap)


def _searched(places: list[Address], outline: Outline) -> Iterator[tuple[Provision, int, int]]:
    for place in places:
        if place.law is not THIS_LAW:
            continue
        if place.article and not place.paragraph:
            yield from ((each, 0, len(each.text)) for each in outline.paragraphs(place)[:_MOST_SEARCHED])
        elif provision := outline.provisions.get(place.paragraph_key):
            item = outline.items(provision.key).by_key.get(place.item_key)
            yield provision, *(item.span if item else (0, len(provision.text)))
