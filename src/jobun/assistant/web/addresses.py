"""Where laws, provisions and links are on this site. Every address keeps the day that the visitor chose."""

from flask import request, url_for

from jobun.assistant.web.markup import Anchor
from jobun.index.model import Entry
from jobun.statute.model import LawInfo


def chosen_day() -> str:
    """As typed; empty for today."""
    return (request.form if request.method == "POST" else request.args).get("as_of", "").strip()


def dated_url(endpoint: str, **values: str | int | None) -> str:
    return url_for(endpoint, **values, as_of=chosen_day() or None)  # type: ignore[arg-type]


def address(law: LawInfo, key: str | None = None) -> str:
    """The permanent address of a law, or of anything in it that has a key."""
    if key:
        return dated_url("reader.provision", law=law.law_id, key=key)
    return dated_url("reader.contents", law=law.law_id)


def anchors(entry: Entry) -> list[Anchor]:
    """Each reference, use of a defined term and delegation. Where two start together, the longer is shown."""
    links = entry.links
    spans = [
        *(("ref", reference.position) for reference in links.references),
        *(("term", span) for use in links.terms for span in use.spans),
        *(("order", delegation.span) for delegation in links.delegations),
    ]
    if not spans:
        return []
    base = dated_url("reader.link", law=entry.law.law_id, key=entry.provision.key)
    joint = "&" if "?" in base else "?"
    return [Anchor(span, kind, f"{base}{joint}{kind}={span.start}") for kind, span in spans]
