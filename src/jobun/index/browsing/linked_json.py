"""Linked provisions and changes as JSON, for the command line and the API alike. A span is `[start, end]` in `text`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from jobun.index.browsing.changes import Change
from jobun.index.model import Backlink
from jobun.resolver.model import Relation
from jobun.statute.links import egov_url
from jobun.statute.marks import omissions
from jobun.statute.model import MAIN, Table
from jobun.statute.places_json import law_json, place_json

if TYPE_CHECKING:
    from jobun.index.browsing.linked import Cited, Derived, LinkedParagraph, LinkedProvision, Located, UsedTerm

Json = dict[str, Any]

BACKLINK_FIELDS = {
    Relation.OVERRIDES: "overridden_by",
    Relation.REWORDS: "reworded_by",
    Relation.APPLIES: "applied_by",
    Relation.FILLS: "filled_by",
    Relation.CITES: "cited_by",
    Relation.USES_TERM: "terms_used_by",
}


def provision_json(linked: "LinkedProvision") -> Json:
    return law_json(linked.law) | {
        "provision": linked.key,
        "sample": linked.law.sample,
        "url": egov_url(linked.law, linked.members[0].entries[0].provision),
        "text": "\n".join(member.text for member in linked.members),
        "members": [place_json(member.law, member.key) for member in linked.members],
        "paragraphs": [paragraph_json(paragraph) for paragraph in linked.paragraphs],
    }


def paragraph_json(paragraph: "LinkedParagraph") -> Json:
    """One line of `jobun refs`."""
    entry, text = paragraph.entry, paragraph.entry.provision.text
    references = [(cited, _reference(cited, text)) for cited in paragraph.references]

    def pointing(relation: Relation) -> list[Json]:
        return [_brief(found) for cited, found in references if cited.relation is relation]

    return {
        **place_json(entry.law, entry.provision.key),
        "caption": entry.provision.caption,
        "text": text,
        "tables": [_table(table) for table in entry.provision.tables],
        "omissions": omissions(text),
        "references": [found for _, found in references],
        "definitions": [
            {"term": one.term, "span": one.span, "meaning": one.phrase.of(text), "scope": one.scope}
            for one in entry.links.definitions
        ],
        "terms": [_term(term) for term in paragraph.terms],
        "delegations": [
            {
                "phrase": one.delegation.span.of(text),
                "span": one.delegation.span,
                "instrument": one.delegation.instrument,
                "filled_by": [place_json(order.law, order.provision.key) for order in one.filled_by],
            }
            for one in paragraph.delegations
        ],
        "fills": pointing(Relation.FILLS),
        "overrides": pointing(Relation.OVERRIDES),
        "applies": pointing(Relation.APPLIES),
        "rewords": [
            {
                "target": (one.target.law or one.target.law_number) + one.target.provision,
                "old": one.old.of(text),
                "new": one.new.of(text),
            }
            for one in entry.links.rewordings
        ],
        "supplementary": [
            _brief(found)
            for cited, found in references
            if entry.provision.scope != MAIN or any("附則" in one.target.provision for one in cited.targets)
        ],
        "as_reworded": [_derived(derived) for derived in paragraph.derived],
        **{field: _backlinks(paragraph.linked_from(relation)) for relation, field in BACKLINK_FIELDS.items()},
        "more_backlinks": paragraph.more_backlinks,
        "coming_changes": [change_json(change) | {"notice": change.notice()} for change in paragraph.coming],
        "problems": entry.links.problems,
    }


def change_json(change: Change) -> Json:
    return law_json(change.law) | {
        "provision": change.key,
        "kind": change.kind.value,
        "new_provision": change.after and change.after.key,
        "before": change.before and change.before.text,
        "after": change.after and change.after.text,
    }


def _table(table: Table) -> Json:
    rows = [
        [
            {"span": cell.span, "column": cell.column, "rowspan": cell.rows, "colspan": cell.columns}
            for cell in cells
            if cell.row == row
        ]
        for row, cells in enumerate(table.grid())
    ]
    return {"span": table.span, "rows": rows}


def _reference(cited: "Cited", text: str) -> Json:
    referent = cited.referent
    return {
        "position": cited.position.of(text),
        "mention": cited.mention.of(text),
        "targets": list(dict.fromkeys(located.citation for located in cited.targets)),
        "referent": referent and referent.text,
        "relation": cited.relation.value,
        "span": cited.position,
        "mention_span": cited.mention,
        "referent_at": referent
        and place_json(referent.entry.law, referent.entry.provision.key) | {"span": referent.span},
        "located": [_located(located) for located in cited.targets],
    }


def _brief(reference: Json) -> Json:
    return {field: reference[field] for field in ("position", "span", "targets")}


def _located(located: "Located") -> Json:
    target = located.target
    named = {"law": target.law or target.law_number or None, "law_id": None, "revision": None}
    in_amending_law = located.entries and located.entries[0].provision.scope == target.law_number + "附則"
    return (law_json(located.law) if located.law else named) | {
        "provision": (target.law_number if in_amending_law else "") + target.provision,
        "part": target.part or None,
        "state": located.standing.value,
    }


def _term(term: "UsedTerm") -> Json:
    return {
        "term": term.term,
        "spans": term.spans,
        "definition": term.definition.citation,
        "meaning": term.meaning and term.meaning.text,
        "located": _located(term.definition),
    }


def _derived(derived: "Derived") -> Json:
    pieces = [{"text": piece.text, "derived": piece.derived, "replaces": piece.replaces} for piece in derived.pieces]
    return place_json(derived.entry.law, derived.entry.provision.key) | {
        "derived": True,
        "text": derived.text,
        "pieces": pieces,
    }


def _backlinks(links: Iterable[Backlink]) -> list[Json]:
    return [law_json(link.law) | {"provision": link.provision, "target": link.target} for link in links]
