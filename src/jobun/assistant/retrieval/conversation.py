"""Candidates for a follow-up: the provision just cited, and those around it."""

from jobun.assistant.question.bank_match import match_bank
from jobun.assistant.question.query import Query
from jobun.assistant.retrieval.bank import nearest_entries

_MOST_SIBLINGS = 8
_IN_ITS_ARTICLE, _LINKED = 0.6, 0.3


def around_the_last_answer(query: Query) -> dict[int, float]:
    """1 for the provision itself. A history holds only questions, so the bank says which that was."""
    if not query.follows:
        return {}
    shelf, now = query.shelf, query.match
    before = match_bank(query.follows.previous, now.bank, now.laws, now.encoder, query.ablation, english=False)
    found: dict[int, float] = {}
    for last in shelf.fetch(list(nearest_entries(before, before.scores, 1))):
        found |= dict.fromkeys(shelf.neighbours.citing(last.id)[:4], _LINKED)
        found |= {
            one.id: _IN_ITS_ARTICLE for one in shelf.entries(last.law, last.provision.article_key)[:_MOST_SIBLINGS]
        }
        found[last.id] = 1.0
    return found
