"""The JSON API. openapi.json describes it, and tests hold the two together."""

import codecs
from collections.abc import Iterator, Sequence
from typing import TypeVar

import msgspec
from flask import Blueprint, request

from jobun.assistant.web import inputs
from jobun.assistant.web.outline import articles_of
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.errors import InputError, NotFoundError
from jobun.index.browsing.linked import LinkedParagraph, LinkedProvision, linked_list
from jobun.index.browsing.linked_json import Json, provision_json
from jobun.index.browsing.provision_lists import Member, ProvisionList, TooManyProvisionsError, find_provisions
from jobun.index.shelf import Shelf
from jobun.resolver.model import Relation
from jobun.statute.links import egov_url
from jobun.statute.model import LawInfo
from jobun.statute.places_json import law_json, place_json

MOST_LAWS = 1000
MOST_PARAGRAPHS = 200

T = TypeVar("T")

blueprint = Blueprint("api", __name__, url_prefix="/api")


class _Question(msgspec.Struct):
    question: str
    history: Sequence[str] | None = None
    law: str | list[str] | None = None
    as_of: str | None = None
    provision: str | None = None


class _Feedback(msgspec.Struct):
    id: str
    helpful: bool


@blueprint.post("/ask")
def ask() -> Json:
    asked = json_body(_Question)
    answer, receipt = service_of().ask(
        asked.question, asked.history or (), asked.law or "", asked.as_of or "", asked.provision or ""
    )
    return answer.to_json() | ({"feedback_id": receipt} if receipt else {})


@blueprint.post("/feedback")
def feedback() -> Json:
    given, log = json_body(_Feedback), service_of().question_log
    if not log or not log.rate(given.id, helpful=given.helpful):
        raise Problem(Cause.NOT_FOUND, "no logged question has this id")
    return {"id": given.id, "helpful": given.helpful}


@blueprint.get("/laws")
def laws() -> Json:
    found = inputs.laws_matching(asked_shelf(), request.args.get("q", ""))
    offset, limit = whole_number("offset", 0, 0, 10**9), whole_number("limit", 100, 1, MOST_LAWS)
    return {
        "total": len(found),
        "next_offset": offset + limit if offset + limit < len(found) else None,
        "laws": [_about(law) for law in found[offset : offset + limit]],
    }


@blueprint.get("/laws/<law>")
def contents(law: str) -> Json:
    shelf = asked_shelf()
    info = inputs.law_named(shelf, law)
    return _about(info) | {
        "revisions": [law_json(one)["revision"] for one in shelf.revisions(info)],
        "divisions": [{"provision": one.key, "title": one.title} for one in shelf.divisions(info)],
        "articles": [
            {"provision": one.key, "caption": one.caption, "division": one.entries[0].provision.division or None}
            for one in articles_of(shelf.entries(info))
        ],
    }


@blueprint.get("/provisions")
def provisions() -> Json:
    return provision_json(_linked_provision())


@blueprint.get("/links")
def links() -> Json:
    linked = _linked_provision()
    incoming = ((one.entry.law.law_id, link) for one in linked.paragraphs for link in one.backlinks)
    return law_json(linked.law) | {
        "provision": linked.key,
        "outgoing": [link for paragraph in linked.paragraphs for link in _outgoing(paragraph)],
        "incoming": [
            {
                "relation": link.relation.value,
                "from": place_json(link.law, link.provision),
                "to": link.target,
                "to_law_id": law_id,
            }
            for law_id, link in dict.fromkeys(incoming)
        ],
        "more_incoming": any(paragraph.more_backlinks for paragraph in linked.paragraphs),
    }


def _outgoing(paragraph: LinkedParagraph) -> Iterator[Json]:
    provision = paragraph.entry.provision
    found = [(one.relation, one.position.of(provision.text), to) for one in paragraph.references for to in one.targets]
    found += [(Relation.USES_TERM, term.term, term.definition) for term in paragraph.terms]
    for relation, words, located in found:
        unheld = {"law": located.target.law or located.target.law_number or None, "law_id": None, "revision": None}
        to = (law_json(located.law) if located.law else unheld) | {"provision": located.target.provision}
        yield {
            "relation": relation.value,
            "from": provision.key,
            "from_law_id": paragraph.entry.law.law_id,
            "words": words,
            "to": to,
            "state": located.standing.value,
        }


def asked_provisions(shelf: Shelf) -> ProvisionList:
    """Those of the request's `citation` and `law`."""
    law, citation = request.args.get("law", ""), request.args.get("citation", "")
    # A stored key and a bare number are no citations, but name one provision.
    first = [entry.provision for one in shelf.named(law) if citation for entry in shelf.entries(one, citation)[:1]]
    if citation.strip().isdecimal() or any(citation in (one.key, one.article_key, one.scope) for one in first):
        key, entries = inputs.provision_named(shelf, law, citation)
        return ProvisionList(key, (Member(key, entries),))
    try:
        return find_provisions(shelf, citation, law, inputs.law_named)
    except NotFoundError as error:
        raise Problem(Cause.UNKNOWN_PROVISION, str(error)) from None
    except TooManyProvisionsError as error:
        raise Problem(Cause.TOO_MANY_PROVISIONS, str(error)) from None
    except InputError as error:
        raise Problem(Cause.BAD_CITATION, str(error)) from None


def _linked_provision() -> LinkedProvision:
    shelf = asked_shelf()
    cited = asked_provisions(shelf)
    if (count := len(cited.entries)) > MOST_PARAGRAPHS:
        message = f"{cited.key} has {count} paragraphs, and the limit is {MOST_PARAGRAPHS}; ask for fewer articles"
        raise Problem(Cause.TOO_MANY_PROVISIONS, message)
    return linked_list(shelf, cited)


def _about(law: LawInfo) -> Json:
    return law_json(law) | {
        "number": law.number,
        "short_titles": law.short_titles,
        "sample": law.sample,
        "url": egov_url(law),
    }


def asked_shelf() -> Shelf:
    return service_of().shelf(request.args.get("as_of", ""))


def json_body(shape: type[T]) -> T:
    """Whatever the Content-Type, since `curl -d` sends a form's."""
    try:
        return msgspec.json.decode(request.get_data().removeprefix(codecs.BOM_UTF8), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Problem(Cause.BAD_REQUEST, f"the body must be a JSON object in UTF-8: {error}") from None


def whole_number(name: str, default: int, least: int, most: int) -> int:
    number = request.args.get(name, None, type=int) if name in request.args else default
    if number is None or not least <= number <= most:
        raise Problem(Cause.BAD_REQUEST, f"{name} must be a whole number from {least} to {most}")
    return number
