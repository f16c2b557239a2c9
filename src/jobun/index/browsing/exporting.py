"""A library's links as a table or a graph."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TextIO
from xml.sax.saxutils import escape, quoteattr

from jobun.index.browsing.linked import delegations_of, locate
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.plumbing.controls import without_controls
from jobun.plumbing.spreadsheets import write_csv_rows
from jobun.resolver.model import Relation, Target
from jobun.statute.force import day_in_english
from jobun.statute.model import LawInfo

DELEGATES = "delegates"
UNRESOLVED = "unresolved"

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_NODE_FIELDS = ("label", "law", "law_id", "provision")
_EDGE_FIELDS = ("relation", "words", "part", "standing")


class LinkRow(NamedTuple):
    law: str
    law_id: str
    revision: str
    provision: str
    relation: str
    words: str
    """What the citing text says."""
    target_law: str = ""
    target_law_id: str = ""
    target: str = ""
    part: str = ""
    standing: str = UNRESOLVED


def links_of(shelf: Shelf, laws: Iterable[LawInfo]) -> Iterator[LinkRow]:
    for law in laws:
        for entry in shelf.entries(law):
            yield from _links_from(shelf, entry)


def _links_from(shelf: Shelf, entry: Entry) -> Iterator[LinkRow]:
    law, text = entry.law, entry.provision.text
    source = (law.title, law.law_id, day_in_english(law) if law.revision else "", entry.provision.key)

    def to(relation: str, words: str, target: Target) -> Iterator[LinkRow]:
        for found in locate(shelf, law, target):
            title, law_id = (found.law.title, found.law.law_id) if found.law else (target.law or law.title, "")
            yield LinkRow(
                *source, relation, words, title, law_id, found.target.provision, target.part, found.standing.value
            )

    for reference in entry.links.references:
        if not reference.targets:
            yield LinkRow(*source, reference.relation.value, reference.position.of(text))
        for target in reference.targets:
            yield from to(reference.relation.value, reference.position.of(text)[:200], target)
    for use in entry.links.terms:
        yield from to(Relation.USES_TERM.value, use.term, use.definition)
    for delegated in delegations_of(shelf, entry):
        words = delegated.delegation.span.of(text)
        if not delegated.filled_by:
            yield LinkRow(*source, DELEGATES, words)
        for order in delegated.filled_by:
            yield LinkRow(
                *source, DELEGATES, words, order.law.title, order.law.law_id, order.provision.key, "", "found"
            )


def write_csv(links: Iterable[LinkRow], out: TextIO) -> int:
    return write_csv_rows(chain([LinkRow._fields], links), out) - 1


def write_graphml(links: Iterable[LinkRow], out: TextIO) -> int:
    """A node is a provision, as cited. Unresolved links have no far end, and are left out."""
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, names in (("node", _NODE_FIELDS), ("edge", _EDGE_FIELDS)):
        out.writelines(f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="string"/>\n' for name in names)
    out.write('<graph edgedefault="directed">\n')
    nodes: dict[tuple[str, str], str] = {}

    def node(title: str, law_id: str, key: str) -> str:
        if (law_id or title, key) not in nodes:
            name = nodes[law_id or title, key] = quoteattr(f"n{len(nodes)}")
            out.write(f"<node id={name}>{_data(_NODE_FIELDS, (title + key, title, law_id, key))}</node>\n")
        return nodes[law_id or title, key]

    count = 0
    for link in links:
        if link.standing != UNRESOLVED:
            source, target = (
                node(link.law, link.law_id, link.provision),
                node(link.target_law, link.target_law_id, link.target),
            )
            data = _data(_EDGE_FIELDS, (link.relation, link.words, link.part, link.standing))
            out.write(f"<edge source={source} target={target}>{data}</edge>\n")
            count += 1
    out.write("</graph>\n</graphml>\n")
    return count


def _data(names: tuple[str, ...], values: tuple[str, ...]) -> str:
    pairs = zip(names, values, strict=True)
    return "".join(f'<data key="{name}">{_as_xml(value)}</data>' for name, value in pairs if value)


def _as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", without_controls(text)))
