"""From a name or citation as someone typed it to the one law or provision meant, or to a reason why not."""

import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from jobun.errors import InputError, NotFoundError
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.statute.citation import Citation, display, parse_citation
from jobun.statute.force import day_in_english
from jobun.statute.item_index import item_named
from jobun.statute.model import LawInfo, Provision
from jobun.statute.numbering import law_number
from jobun.statute.section_numbers import section_key, split_section

LONGEST_NAME = 500
_NAMED = 5


def find_law(shelf: Shelf, name: str) -> LawInfo:
    """The revision in force of the law with this id, title, short title or number. No name will do for a lone law."""
    if not name.strip() and len(shelf.laws()) == 1:
        return shelf.laws()[0]
    for spelling in _spellings(name):
        if laws := shelf.named(spelling):
            return _only(laws, name)
    first = find_revisions(shelf, name)[0]
    since = day_in_english(first)
    raise NotFoundError(f"the library holds no text of {first.title} for {shelf.day}; its first is of {since}")


def find_revisions(shelf: Shelf, name: str) -> Sequence[LawInfo]:
    """Every stored revision of the law with this name, in force or not, oldest first."""
    for spelling in _spellings(name):
        if stored := shelf.stored(spelling):
            meant = [law for law in stored if spelling in (law.law_id, law.title)] or stored
            return shelf.revisions(_only(list({law.law_id: law for law in meant}.values()), name))
    near = _nearest(shelf, name)
    hint = f"did you mean {', '.join(near)}?" if near else "`jobun list` shows what it holds"
    raise NotFoundError(f"the library has no law named {' '.join(name.split())}; {hint}")


def find_provision(shelf: Shelf, citation: str, law: str = "") -> tuple[str, Sequence[Entry]]:
    """The key that a citation names and its provisions. `law` is used where the citation names none."""
    if section := split_section(citation):
        name, numbers = section
        article = shelf.entries(find_law(shelf, name or law), f"第{numbers[0]}条")
        cited = Citation(name, section_key(numbers, [entry.provision for entry in article]))
    else:
        cited = parse_citation(citation)
    info = find_law(shelf, cited.law or law)
    entries = shelf.entries(info, cited.key)
    if not entries or not holds(entries[0].provision, cited.key):
        revision = f" as of {day_in_english(info)}" if info.revision else ""
        raise NotFoundError(f"{info.title}{revision} has no {display(cited.key)}")
    return cited.key, entries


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


def _spellings(name: str) -> list[str]:
    if len(name) > LONGEST_NAME:
        raise InputError(f"a law's name has at most {LONGEST_NAME} characters")
    typed = name.strip().removeprefix("「").removesuffix("」")
    if not typed:
        raise InputError("name the law too, as in 国民年金法12条4項; `jobun list` shows what the library holds")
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
