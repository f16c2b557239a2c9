"""The reader: the list of laws, contents, a permanent address for each provision, and the jump box."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from jobun.assistant.web import inputs
from jobun.assistant.web.addresses import address, anchors, chosen_day
from jobun.assistant.web.guards import wants_fragment
from jobun.assistant.web.markup import MarkedText
from jobun.assistant.web.outline import Article, articles_of, contents_of, path_to
from jobun.assistant.web.peeks import peek
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.errors import NotFoundError
from jobun.index.browsing.linked import linked_paragraph
from jobun.index.browsing.lookup import item_key
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.statute.citation import display
from jobun.statute.model import LawInfo

_LAWS_A_PAGE = 50
_ARTICLES_A_PAGE = 80
_SUGGESTED = 20

T = TypeVar("T")

blueprint = Blueprint("reader", __name__)


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    members: Sequence[T]
    number: int
    last: int
    total: int


@blueprint.get("/laws")
def laws() -> str:
    shelf = _shelf()
    found = inputs.laws_matching(shelf, request.args.get("q", ""))
    if wants_fragment():
        return render_template(
            "suggestions.html", laws=[(inputs.unique_name(shelf, law), law) for law in found[:_SUGGESTED]]
        )
    return render_template("laws.html", page=_paged(found, _LAWS_A_PAGE))


@blueprint.get("/laws/<law>")
def contents(law: str) -> str:
    shelf = _shelf()
    return _contents(shelf, inputs.law_named(shelf, law))


@blueprint.get("/laws/<law>/text")
def whole(law: str) -> str:
    shelf = _shelf()
    info = inputs.law_named(shelf, law)
    return _running_text(shelf, shelf.entries(info), "全文", [])


@blueprint.get("/laws/<law>/<path:key>")
def provision(law: str, key: str) -> ResponseReturnValue:
    shelf = _shelf()
    found, entries = inputs.provision_named(shelf, law, key)
    first, info = entries[0].provision, entries[0].law
    if (info.law_id, found) != (law, key):
        return redirect(address(info, found))
    if path := path_to(shelf.divisions(info), found):
        return _running_text(shelf, entries, path[-1][1], path[:-1])
    if found == first.scope:
        return _running_text(shelf, entries, display(found), [])
    article = Article(tuple(shelf.entries(info, first.article_key)))
    named = entries[0] if found != first.article_key else None
    return render_template(
        "article.html",
        law=info,
        key=found,
        article=article,
        named=named,
        paragraphs=[
            (linked_paragraph(shelf, entry), _marked(entry, found if entry == named else ""))
            for entry in article.entries
        ],
        path=[(first.scope, display(first.scope))] if first.scope else path_to(shelf.divisions(info), first.division),
        before=_neighbour(shelf, article.entries[0], -1),
        after=_neighbour(shelf, article.entries[-1], 1),
    )


@blueprint.get("/link/<law>/<path:key>")
def link(law: str, key: str) -> str:
    shelf = _shelf()
    entry = inputs.provision_named(shelf, law, key)[1][0]
    template = "peek.html" if wants_fragment() else "peek-page.html"
    return render_template(template, peek=peek(shelf, entry, request.args), source=entry, law=entry.law)


@blueprint.get("/jump")
def jump() -> ResponseReturnValue:
    shelf, law = _shelf(), request.args.get("law", "")
    try:
        key, entries = inputs.provision_named(shelf, law, request.args.get("to", ""))
    except Problem as problem:
        return _contents(shelf, inputs.law_named(shelf, law), problem.cause), problem.cause.status
    return redirect(address(entries[0].law, key))


def _shelf() -> Shelf:
    return service_of().shelf(chosen_day())


def _contents(shelf: Shelf, law: LawInfo, problem: Cause | None = None) -> str:
    revisions = [one for one in shelf.revisions(law) if one.revision]
    return render_template(
        "contents.html", law=law, contents=contents_of(shelf, law), revisions=revisions, problem=problem
    )


def _running_text(shelf: Shelf, entries: Sequence[Entry], title: str, path: list[tuple[str, str]]) -> str:
    law = entries[0].law
    page = _paged(articles_of(entries), _ARTICLES_A_PAGE)
    divisions = shelf.divisions(law)
    seen = {title, *(heading for _, heading in path)}
    headed = []
    for article in page.members:
        steps = path_to(divisions, article.entries[0].provision.division)
        headed.append(([heading for key, heading in steps if key not in seen and heading not in seen], article))
        seen.update(key for key, _ in steps)
    return render_template("text.html", law=law, title=title, path=path, page=page, headed=headed)


def _marked(entry: Entry, key: str) -> MarkedText:
    """With the item that the key names, if it names one, highlighted."""
    own = item_key(entry.provision, key)
    return MarkedText(
        entry.provision, anchors(entry), focus=[item.span for item in entry.provision.items if item.key == own]
    )


def _neighbour(shelf: Shelf, entry: Entry, step: int) -> Article | None:
    try:
        other = shelf.fetch([entry.id + step])[0]
    except NotFoundError:
        return None
    return Article(tuple(shelf.entries(other.law, other.provision.article_key))) if other.law == entry.law else None


def _paged(members: Sequence[T], size: int) -> Page[T]:
    last = max(1, math.ceil(len(members) / size))
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return Page(members[(number - 1) * size : number * size], number, last, len(members))
