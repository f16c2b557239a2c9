"""The links between a duty, the item that punishes its breach, and the 両罰規定."""

from jobun.assistant.extraction.excerpt import Excerpt, sentence_at
from jobun.assistant.extraction.lead import lead_of_whole
from jobun.assistant.extraction.quotation import Quotation
from jobun.index.browsing.penal import Link, employers_penalties, namings, punishment_in
from jobun.index.browsing.provision_lists import Member
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.statute.model import MAIN

_MOST_READ = 200


def is_penal(entry: Entry) -> bool:
    return punishment_in(entry.provision) is not None


def penalties_for(duty: Entry, shelf: Shelf) -> list[Entry]:
    found = (one.entry for one in namings(shelf, [_whole(duty)]) if one.link is not Link.MENTION)
    return list({one.id: one for one in found if is_penal(one) and _stands_beside(one, duty)}.values())


def duties_under(penalty: Entry, shelf: Shelf) -> list[Entry]:
    targets = [target for reference in penalty.links.references for target in reference.targets]
    found = (entry for target in targets[:_MOST_READ] for entry in shelf.locate(penalty.law, target)[:8])
    return list({entry.id: entry for entry in found if not is_penal(entry)}.values())


def employers_penalty(penalty: Entry, shelf: Shelf) -> Entry | None:
    found = (one.entry for one in employers_penalties(shelf, _whole(penalty)))
    return next((one for one in found if _stands_beside(one, penalty)), None)


def quote_penalty(penalty: Entry, duty: Entry, shelf: Shelf) -> Quotation | None:
    """The punishment, with the words that name this duty."""
    provision = penalty.provision
    naming = [
        reference.position
        for reference in penalty.links.references
        if any(duty.id in shelf.locate_ids(penalty.law, target) for target in reference.targets)
    ]
    if not naming or not (focus := punishment_in(provision, naming[0])):
        return None
    offence = sentence_at(provision, naming[0])
    chosen = Excerpt(provision, 400)
    chosen.take(sentence_at(provision, focus))
    chosen.take(offence, naming[0]) or chosen.take(naming[0], naming[0])
    is_one_sentence = offence.covers(focus) and "ただし" not in provision.text
    return Quotation(
        tuple(chosen.pieces) or (focus,), focus, tuple(lead_of_whole(provision, offence) if is_one_sentence else ())
    )


def _whole(entry: Entry) -> Member:
    return Member(entry.provision.key, (entry,))


def _stands_beside(entry: Entry, other: Entry) -> bool:
    return entry.law == other.law and entry.provision.scope == MAIN
