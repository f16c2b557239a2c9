"""Parses XML that nobody vouches for."""

from lxml import etree

from jobun.errors import SourceError
from jobun.statute import limits

Element = etree._Element

_ENTITIES = "it declares XML entities, which statutes never use and Jobun does not expand"


def parse_xml(data: bytes, encoding: str | None = "utf-8") -> Element:
    """`encoding` overrules the declaration, which editors leave as it was when they save in another."""
    if b"<!ENTITY" in data:
        raise SourceError(_ENTITIES)
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, remove_comments=True, remove_pis=True, collect_ids=False
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        reason = " ".join(str(error.msg).split())[:200]
        raise SourceError(limits.TOO_DEEP if "depth" in reason else f"it is broken XML: {reason}") from None
    if root.getroottree().docinfo.internalDTD is not None and next(root.iter(etree.Entity), None) is not None:
        raise SourceError(_ENTITIES)
    return root


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def own_parts(parent: Element, *tags: str) -> list[Element]:
    """A table's rows or a row's cells, without those of a table inside it."""
    return [one for one in parent.iter(*tags) if next(one.iterancestors(parent.tag)) is parent]
