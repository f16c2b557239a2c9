"""From a name or citation as someone typed it to the one law or provision meant, or to a reason why not."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from jobun.errors import InputError, NotFoundError
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.japanese.spelling import tidied
from jobun.statute.citation import Citation, display, parse_citation
from jobun.statute.force import day_in_english
from jobun.statute.item_index import item_named
from jobun.statute.model import LawInfo, Provision
from jobun.statute.numbering import law_number
from jobun.statute.section_numbers import section_key, split_section
from jobun.statute.short_titles import short_titles_of

LONGEST_NAME = 500
LIST_HINT = "`jobun list` shows what the library holds"
"""A face without a shell puts its own words in place of these."""
_NAMED = 5


class NotYetInForceError(NotFoundError):
    """A law of which the library holds only later texts."""


def find_law(shelf: Shelf, name: str) -> LawInfo:
    """The revision in force of the law with this id, title, short title or number. No name will do for a lone law."""
    if not name.strip() and len(shelf.laws()) == 1:
        return shelf.laws()[0]
    for spelling in _spellings(name):
        if laws := shelf.named(spelling):
            return _only(laws, name)
    first = find_revisions(shelf, name)[0]
    since = day_in_english(first)
    raise NotYetInForceError(f"the library holds no text of {first.title} for {shelf.day}; its first is of {since}")


def find_revisions(shelf: Shelf, name: str) -> Sequence[LawInfo]:
    """Every stored revision of the law with this name, in force or not, oldest first."""
    for spelling in _spellings(name):
        if stored := shelf.stored(spelling):
            meant = [law for law in stored if spelling in (law.law_id, law.title)] or stored
            return shelf.revisions(_only(list({law.law_id: law for law in meant}.values()), name))
    near = _nearest(shelf, name)
    hint = f"did you mean {', '.join(near)}?" if near else LIST_HINT
    raise NotFoundError(f"the library has no law named {' '.join(name.split())}; {hint}")


def laws_matching(shelf: Shelf, words: str) -> list[LawInfo]:
    """The laws whose names hold every word; the shortest title, and so an Act before its orders, comes first."""
    wanted = set(tidied(words[:LONGEST_NAME]).casefold().split())
    return [law for names, law in _names(shelf) if all(word in names for word in wanted)]


def find_provision(shelf: Shelf, citation: str, law: str = "") -> tuple[str, Sequence[Entry]]:
    """The key that a citation names and its provisions. `law` is used where the citation names none."""
    cited = section_cited(shelf, citation, law) or parse_citation(citation)
    return cited.key, entries_at(shelf, find_law(shelf, cited.law or law), cited.key)


def section_cited(shelf: Shelf, citation: str, law: str = "") -> Citation | None:
    """就業規則2.1, whose key only its law's text can tell. None for any other citation."""
    if not (section := split_section(citation)):
        return None
    name, numbers = section
    article = shelf.entries(find_law(shelf, name or law), f"第{numbers[0]}条")
    return Citation(name, section_key(numbers, [entry.provision for entry in article]))


def entries_at(shelf: Shelf, law: LawInfo, key: str) -> Sequence[Entry]:
    """The provisions that a key covers. Raises NotFoundError where the law has none."""
    entries = shelf.entries(law, key)
    if not entries or not holds(entries[0].provision, key):
        revision = f" as of {day_in_english(law)}" if law.revision else ""
        raise NotFoundError(f"{law.title}{revision} has no {display(key)}")
    return entries


def holds(provision: Provision, key: str) -> bool:
    """False where the key names an item that its paragraph lacks."""
    if paragraph_key(key) == key or provision.deleted or not provision.number:
        return True
    # An item inside a deleted range has no line of its own.
    is_printed = item_named(provision, item_key(provision, key)) is not None
    return is_printed or any(item.through and not item.depth for item in provision.items)


def item_key(provision: Provision, key: str) -> str:
    """第2号イ, from 第7条第1項第2号イ or 第7条第2号イ."""
    return key.removeprefix(provision.key if key.startswith(provision.key) else provision.key.removesuffix("第1項"))


@lru_cache(1)
def _names(shelf: Shelf) -> list[tuple[str, LawInfo]]:
    laws = sorted(shelf.laws(), key=lambda law: (len(law.title), law.title))
    return [
        (tidied(" ".join((law.title, law.number, law.law_id, *short_titles_of(law)))).casefold(), law) for law in laws
    ]


def _spellings(name: str) -> list[str]:
    if len(name) > LONGEST_NAME:
        raise InputError(f"a law's name has at most {LONGEST_NAME} characters")
    typed = name.strip().removeprefix("「").removesuffix("」")
    if not typed:
        raise InputError(f"name the law too, as in 国民年金法12条4項; {LIST_HINT}")
    narrow = "".join(unicodedata.normalize("NFKC", typed).split())
    wide = "".join(chr(ord(letter) + 0xFEE0) if "!" <= letter <= "~" else letter for letter in narrow)
    return list(dict.fromkeys((typed, narrow, narrow.upper(), wide, law_number(narrow))))


def _only(laws: Sequence[LawInfo], name: str) -> LawInfo:
    if len(laws) > 1:
        listed = ", ".join(f"{law.law_id} ({law.number or law.title})" for law in laws[:_NAMED])
        more = ", …" if len(laws) > _NAMED else ""
        raise InputError(f"{len(laws)} laws are named {name.strip()}; give one of their ids: {listed}{more}")
    return laws[0]


def _nearest(shelf: Shelf, name: str) -> list[str]:
    name = name.strip()
    titles = {law.title for law in shelf.laws()}
    containing = sorted((title for title in titles if name in title), key=lambda title: (len(title), title))
    return containing[:3] or get_close_matches(name, titles, 3, 0.7)
