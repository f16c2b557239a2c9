"""The links between a duty, the item that punishes its breach, and the 両罰規定."""

import re
from collections.abc import Sequence

from jobun.assistant.extraction.excerpt import Excerpt, sentence_at
from jobun.assistant.extraction.lead import lead_of_whole
from jobun.assistant.extraction.quotation import Quotation
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.resolver.model import Relation
from jobun.statute.model import MAIN

_PUNISHMENT = re.compile("[^、。は]*(?:罰金|過料|科料|懲役|禁[錮固]|拘禁刑|拘留)に処[すし]る?")
_OF_EMPLOYER = re.compile("(?:対して|人を罰するほか|行為者を罰するほか)[^。]*刑を科する")
_MOST_READ = 200


def is_penal(entry: Entry) -> bool:
    return bool(_PUNISHMENT.search(entry.provision.text, 0, entry.provision.lead.end))


def penalties_for(duty: Entry, shelf: Shelf) -> list[Entry]:
    return [one for one in _citing(duty, shelf) if is_penal(one)]


def duties_under(penalty: Entry, shelf: Shelf) -> list[Entry]:
    targets = [target for reference in penalty.links.references for target in reference.targets]
    found = (entry for target in targets[:_MOST_READ] for entry in shelf.locate(penalty.law, target)[:8])
    return list({entry.id: entry for entry in found if not is_penal(entry)}.values())


def employers_penalty(penalty: Entry, shelf: Shelf) -> Entry | None:
    """It cites the penalty, or follows it and speaks of the whole law: この法律の違反行為をした者が…"""
    later = shelf.entries(penalty.law, penalty.provision.division)[-40:] if penalty.provision.division else ()
    general = [one for one in later if one.provision.text.startswith("この法律の違反")]
    return next((one for one in (*_citing(penalty, shelf), *general) if _OF_EMPLOYER.search(one.provision.text)), None)


def quote_penalty(penalty: Entry, duty: Entry, shelf: Shelf) -> Quotation | None:
    """The punishment, with the words that name this duty."""
    provision = penalty.provision
    punishment = _PUNISHMENT.search(provision.text, 0, provision.lead.end)
    naming = [
        reference.position
        for reference in penalty.links.references
        if any(duty.id in shelf.locate_ids(penalty.law, target) for target in reference.targets)
    ]
    if not punishment or not naming:
        return None
    focus, offence = Span(*punishment.span()), sentence_at(provision, naming[0])
    chosen = Excerpt(provision, 400)
    chosen.take(sentence_at(provision, focus))
    chosen.take(offence, naming[0]) or chosen.take(naming[0], naming[0])
    is_one_sentence = offence.covers(focus) and "ただし" not in provision.text
    return Quotation(
        tuple(chosen.pieces) or (focus,), focus, tuple(lead_of_whole(provision, offence) if is_one_sentence else ())
    )


def _citing(entry: Entry, shelf: Shelf) -> Sequence[Entry]:
    links = shelf.backlinks(entry, (Relation.CITES,), _MOST_READ)
    found = shelf.fetch(list(dict.fromkeys(link.source for link in links if link.law == entry.law)))
    return [one for one in found if one.provision.scope == MAIN]
