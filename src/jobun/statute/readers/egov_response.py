"""e-Gov's XML and JSON: a bare `Law`, or one wrapped in a response of the API, in Base64 too."""

import base64
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lxml import etree

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.force import with_egov_facts
from jobun.statute.identity import with_egov_id
from jobun.statute.model import Law
from jobun.statute.readers.egov_xml import read_law_element
from jobun.statute.readers.markup import Element, parse_xml


def read_xml(text: str) -> Law:
    root = parse_xml(text.lstrip().encode())
    if root.tag == "Law":
        return read_law_element(root, "")
    element = next(root.iter("Law"), None)
    if element is not None:
        law = read_law_element(element, "")
    elif encoded := root.findtext("law_full_text", "").strip():
        law = _read_base64(encoded)
    else:
        raise _no_statute(root.findtext(".//message") or root.findtext(".//Message"), f"XML (<{root.tag[:40]}>)")
    names = ("revision_info/law_revision_id", "law_info/law_id", "ApplData/LawId")
    law_id = next(filter(None, map(root.findtext, names)), "")
    return _with_details(law, law_id, {str(one.tag): one.text for one in root.iterfind("revision_info/*")})


def read_json(text: str) -> Law:
    try:
        response = json.loads(text)
    except RecursionError:
        raise SourceError(limits.TOO_DEEP) from None
    except ValueError as error:
        raise SourceError(f"it is broken JSON: {error}") from None
    content = _field(response, "law_full_text") or response
    if isinstance(content, str) and content is not response:
        law = _read_base64(content)
    elif _field(content, "tag") == "Law":
        law = read_law_element(_element(content), "")
    elif _field(content, "LawBody") or _field(_field(content, "Law"), "LawBody"):
        raise SourceError("it is e-Gov's light JSON, which leaves out numbers; download it with json_format=full")
    else:
        raise _no_statute(_field(response, "message"), "JSON")
    revision = _field(response, "revision_info")
    law_id = _field(revision, "law_revision_id") or _field(_field(response, "law_info"), "law_id")
    return _with_details(law, str(law_id or ""), revision if isinstance(revision, dict) else {})


def _read_base64(encoded: str) -> Law:
    try:
        text = base64.b64decode(re.sub(r"\s", "", encoded), validate=True).decode("utf-8-sig").lstrip()
    except ValueError:
        raise SourceError("the Base64 text of the law is damaged") from None
    return read_json(text) if text.startswith("{") else read_xml(text)


def _element(node: Any, depth: int = 0) -> Element:
    """The JSON form mirrors the XML: {"tag", "attr", "children"}, with text as bare strings."""
    if depth > limits.NESTING:
        raise SourceError(limits.TOO_DEEP)
    try:
        element = etree.Element(node["tag"], {name: str(value) for name, value in (node.get("attr") or {}).items()})
        for child in node.get("children") or ():
            if not isinstance(child, str):
                element.append(_element(child, depth + 1))
            elif len(element):
                element[-1].tail = (element[-1].tail or "") + child
            else:
                element.text = (element.text or "") + child
    except (KeyError, TypeError, ValueError, AttributeError):
        raise SourceError("it is not e-Gov's JSON: an element lacks a proper tag, attr or children") from None
    return element


def _with_details(law: Law, revision_id: str, revision_info: Mapping[str, object]) -> Law:
    abbreviations = str(revision_info.get("abbrev") or "")
    short_titles = tuple(dict.fromkeys(filter(None, (*law.info.short_titles, *abbreviations.split(",")))))
    info = with_egov_facts(with_egov_id(law.info, revision_id), revision_info)
    return replace(law, info=replace(info, short_titles=short_titles))


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _no_statute(message: object, kind: str) -> SourceError:
    if message:
        return SourceError(f"it is an error message from e-Gov, not a law: {' '.join(str(message).split())[:200]}")
    return SourceError(f"it is {kind} that holds no law in e-Gov's format")
