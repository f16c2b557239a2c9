"""Results as an assistant needs them: less than the API gives, with tools named for the rest."""

import re
from dataclasses import replace

from jobun.assistant.answer import Answer
from jobun.assistant.bots.mcp_results import LAWS_HINT
from jobun.index.browsing.drafting.comparing import Comparison
from jobun.index.browsing.drafting.draft_json import comparison_json
from jobun.index.browsing.linked import linked_list
from jobun.index.browsing.linked_json import Json, provision_json
from jobun.index.browsing.lookup import laws_matching
from jobun.index.browsing.lookups.pages import Paged, page_of
from jobun.index.browsing.provision_lists import Member, find_provisions
from jobun.index.shelf import Shelf
from jobun.statute.places_json import law_json

MOST_PARAGRAPHS = 20
MOST_BACKLINKS = 30
PER_PAGE = 20
MOST_LAWS_COUNTED = 10
_LAWS_PER_PAGE = 50

_SHOWN = ("law", "law_id", "revision", "provision", "caption", "text", "overridden_by", "reworded_by", "coming_changes")
_CROWDED = {"cited_by": "cites", "terms_used_by": "uses_term", "applied_by": "applies", "filled_by": "fills"}
_HOW_TO_ADD = re.compile("(?:管理者は| To add it:) jobun add .*")


def answer(found: Answer) -> Json:
    cautions = tuple(replace(one, message=_HOW_TO_ADD.sub(f" ({LAWS_HINT})", one.message)) for one in found.cautions)
    result = replace(found, cautions=cautions).to_json()
    if found.search and (found.search.next_page or len(found.search.laws) > MOST_LAWS_COUNTED):
        rest = "These are the first hits and laws. Call `search` with this `query`, and any filter asked for, for all."
        result["search"] = found.search.to_json(MOST_LAWS_COUNTED) | {"more": rest}
    return result


def laws(shelf: Shelf, words: str, page: int) -> Json:
    found = laws_matching(shelf, words)
    rows = [
        law_json(law) | {"number": law.number, "revisions": [law_json(one)["revision"] for one in shelf.revisions(law)]}
        for law in page_of(found, page, _LAWS_PER_PAGE)
    ]
    return Paged(len(found), page, _LAWS_PER_PAGE).page_json() | {"laws": rows}


def counted(result: Json, rows: str, page: int, *, by_law: bool) -> Json:
    """With the laws that have most rows; or, `by_law`, with a page of the counts in place of the rows."""
    counts = sorted(result["laws"], key=lambda one: -one["count"])
    if by_law:
        paging = Paged(len(counts), page, _LAWS_PER_PAGE).page_json() | {"total": result["total"]}
        return (
            {name: result[name] for name in result if name != rows}
            | paging
            | {"laws": page_of(counts, page, _LAWS_PER_PAGE)}
        )
    rest = {"more_laws": "Call again with `by_law` true for every law's count."}
    return result | {"laws": counts[:MOST_LAWS_COUNTED]} | (rest if len(counts) > MOST_LAWS_COUNTED else {})


def changes(comparison: Comparison, page: int) -> Json:
    rows = comparison.changes
    paging = Paged(len(rows), page, PER_PAGE).page_json()
    return comparison_json(replace(comparison, changes=page_of(rows, page, PER_PAGE))) | paging


def shown(shelf: Shelf, citation: str, page: int) -> Json:
    found = _paragraphs(shelf, citation, page)
    return found | {"paragraphs": [{name: one[name] for name in _SHOWN} for one in found["paragraphs"]]}


def links(shelf: Shelf, citation: str, page: int) -> Json:
    found = _paragraphs(shelf, citation, page)
    del found["text"]
    return found | {"paragraphs": [_with_fewer_backlinks(one) for one in found["paragraphs"]]}


def _paragraphs(shelf: Shelf, citation: str, page: int) -> Json:
    """Only this page's links are worked out."""
    cited = find_provisions(shelf, citation)
    entries = cited.entries
    paging = Paged(len(entries), page, MOST_PARAGRAPHS)
    ids = {entry.id for entry in page_of(entries, min(page, paging.pages), MOST_PARAGRAPHS)}
    members = (Member(one.key, [entry for entry in one.entries if entry.id in ids]) for one in cited.members)
    linked = linked_list(shelf, replace(cited, members=tuple(one for one in members if one.entries)))
    rest = entries[page * MOST_PARAGRAPHS :]
    left_out = {"count": len(rest), "first": rest[0].provision.key, "last": rest[-1].provision.key} if rest else None
    return provision_json(linked) | paging.page_json() | {"left_out": left_out}


def _with_fewer_backlinks(paragraph: Json) -> Json:
    crowded = [name for name in _CROWDED if len(paragraph[name]) > MOST_BACKLINKS]
    if not (crowded or paragraph["more_backlinks"]):
        return paragraph
    relations = ", ".join(f"`relation` {_CROWDED[name]} for {name}" for name in crowded)
    rest = f"Lists of backlinks are cut. `citing` gives them all{relations and ': '}{relations}."
    return (
        paragraph
        | {name: paragraph[name][:MOST_BACKLINKS] for name in crowded}
        | {"more_backlinks": True, "more": rest}
    )
