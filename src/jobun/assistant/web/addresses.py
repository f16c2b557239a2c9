"""Where laws, provisions and links are on this site. Every address keeps the day that the visitor chose."""

from datetime import date
from urllib.parse import quote, urlencode

from flask import request, url_for
from werkzeug.exceptions import HTTPException

from jobun.assistant.web.markup import Anchor
from jobun.errors import InputError
from jobun.index.model import Entry
from jobun.statute.dates import parse_date
from jobun.statute.model import LawInfo


def chosen_day() -> str:
    """As typed; empty for today."""
    try:
        return (request.form if request.method == "POST" else request.args).get("as_of", "").strip()
    except HTTPException:  # the page that refuses a body as too large has links too
        return ""


def shown_day() -> date | None:
    """The chosen day, if there is one and it can be read."""
    try:
        return parse_date(chosen_day()) if chosen_day() else None
    except InputError:
        return None


def kept_day() -> str | None:
    """What links and forms carry on. A mistyped day would make every one of them fail."""
    return chosen_day() if shown_day() else None


def dated_url(endpoint: str, **values: object) -> str:
    return url_for(endpoint, **values, as_of=kept_day())  # type: ignore[arg-type]


def own_path() -> str:
    """Where a form that changes this page is sent. From what is no page, it goes to the list of laws."""
    is_page = request.method != "POST" and request.endpoint
    return quote(request.script_root + request.path) if is_page else url_for("reader.laws")


def here(**changed: object) -> str:
    """This page's address with some of its query changed; None drops a field."""
    fields = [*fields_but("to", *changed), *((name, value) for name, value in changed.items() if value)]
    return own_path() + (f"?{urlencode(fields, doseq=True)}" if fields else "")


def fields_but(*names: str) -> list[tuple[str, str]]:
    """The rest of this page's query, for a form that changes only those fields."""
    return [(name, value) for name, value in request.args.items(multi=True) if name not in names and value]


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
