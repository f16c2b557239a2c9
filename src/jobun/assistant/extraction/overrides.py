"""The provisions that prevail over a paragraph. It never points to them, and most of those in old 附則 are spent."""

import re

from jobun.assistant.extraction.excerpt import sentence_at
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.japanese.numerals import to_int
from jobun.japanese.periods import ERAS
from jobun.japanese.span import Span
from jobun.resolver.model import Relation
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT

_MOST_SHOWN = 3
_MOST_READ = 40
_RECENT_YEARS = 10
_YEAR = re.compile(
    f"({'|'.join(ERAS)})(元|[一二三四五六七八九十0-9]{{1,3}})年(?!法律|政令|改正|[^、。（）]{{1,8}}[令則]第)"
)
_NOT_APPLIED = re.compile("(?:の規定)?は、[^。]*適用しない。")


def overriding(main: Entry, shelf: Shelf) -> list[tuple[Entry, Relation]]:
    """Those most likely to matter today. A 読替え for a 準用 changes only the borrowed copy, so it is left out."""
    links = shelf.backlinks(main, (Relation.OVERRIDES, Relation.REWORDS), _MOST_READ)
    relations = {link.source: link.relation for link in links if link.source != main.id}
    found = [
        (relevance, entry)
        for entry in shelf.fetch(list(relations))
        if not (relations[entry.id] is Relation.REWORDS and "準用" in entry.provision.lead.of(entry.provision.text))
        and (relevance := _relevance(entry, main, shelf))
    ]
    found.sort(key=lambda pair: (-pair[0], abs(pair[1].id - main.id)))
    firsts = {(entry.law, entry.provision.article_key): entry for _, entry in reversed(found)}
    shown = [entry for _, entry in found if firsts[entry.law, entry.provision.article_key] is entry]
    return [(entry, relations[entry.id]) for entry in shown[:_MOST_SHOWN]]


def switched_off_by(main: Entry, shelf: Shelf) -> list[tuple[Entry, Span]]:
    """Sentences of its own article that say 前項の規定は、…には、適用しない."""
    found = []
    for entry in shelf.entries(main.law, main.provision.article_key):
        for reference in entry.links.references if entry.id != main.id else ():
            names_main = any(
                not target.law and paragraph_key(target.provision) == main.provision.key for target in reference.targets
            )
            if names_main and _NOT_APPLIED.match(entry.provision.text, reference.position.end):
                found.append((entry, sentence_at(entry.provision, reference.position)))
    return found[:_MOST_SHOWN]


def _relevance(entry: Entry, main: Entry, shelf: Shelf) -> int:
    """Higher for what is likelier to hold today; 0 for what seems spent."""
    provision, this_year = entry.provision, shelf.day.year
    years = [_western(found) for found in _YEAR.finditer(provision.text)]
    is_open_ended = "当分の間" in provision.text
    is_current = any(year >= this_year for year in years)
    if provision.scope == MAIN:
        return 5 if entry.law == main.law else 1
    is_asked_about = bool(shelf.bank.rows_of(entry))
    if is_asked_about or is_open_ended or is_current:
        return 6 if provision.scope == ORIGINAL_SUPPLEMENT else 4 if is_asked_about else 3
    if provision.scope == ORIGINAL_SUPPLEMENT:
        return 0 if years else 3
    made = _YEAR.match(provision.scope.partition("年")[0] + "年")
    return 2 if made and this_year - _western(made) <= _RECENT_YEARS and not years else 0


def _western(year: re.Match[str]) -> int:
    return ERAS[year[1]] + (1 if year[2] == "元" else to_int(year[2]))
