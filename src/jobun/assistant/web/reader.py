"""The reader: the list of laws, contents, a permanent address for each provision, coming changes and the jump box."""

from collections.abc import Sequence

from flask import Blueprint, Response, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from jobun.assistant.web import inputs
from jobun.assistant.web.addresses import address, chosen_day
from jobun.assistant.web.coming import Slot, amendments_of
from jobun.assistant.web.guards import wants_fragment
from jobun.assistant.web.jumps import destination
from jobun.assistant.web.outline import Article, articles_of, contents_of, path_to
from jobun.assistant.web.paging import paged
from jobun.assistant.web.peeks import peek
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.errors import NotFoundError
from jobun.index.browsing.linked import linked_paragraph
from jobun.index.browsing.lookup import holds, item_key
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.statute.citation import display

_LAWS_A_PAGE = 50
_ARTICLES_A_PAGE = 80
_AMENDMENTS_A_PAGE = 20
_SUGGESTED = 20

blueprint = Blueprint("reader", __name__)


@blueprint.before_request
def jump() -> ResponseReturnValue | None:
    """The jump box is sent to the page that holds it, so that a mistyped number leaves that page as it is."""
    name = (request.view_args or {}).get("law") or request.args.get("law")
    if not name or "to" not in request.args:
        return None
    shelf = chosen_shelf()
    law = inputs.law_named(shelf, name)
    try:
        return redirect(address(*destination(shelf, law, request.args["to"])))
    except Problem as problem:
        if wants_fragment():
            raise
        g.jump_problem = problem.cause
        return None


@blueprint.after_request
def with_status_of_jump(response: Response) -> Response:
    if "jump_problem" in g and response.status_code == 200:
        response.status_code = g.jump_problem.status
    return response


@blueprint.get("/laws")
def laws() -> str:
    shelf = chosen_shelf()
    found = inputs.laws_matching(shelf, request.args.get("q", ""))
    if wants_fragment():
        return render_template(
            "suggestions.html", laws=[(inputs.unique_name(shelf, law), law) for law in found[:_SUGGESTED]]
        )
    return render_template("laws.html", page=paged(found, _LAWS_A_PAGE))


@blueprint.get("/jump")
def jump_from_contents() -> str:
    """For links from other sites, as `/jump?law=国民年金法&to=12の2`."""
    return contents(request.args.get("law", ""))


@blueprint.get("/laws/<law>")
def contents(law: str) -> str:
    shelf = chosen_shelf()
    info = inputs.law_named(shelf, law)
    return render_template(
        "contents.html",
        law=info,
        contents=contents_of(shelf, info),
        coming=amendments_of(shelf, info),
        revisions=[one for one in shelf.revisions(info) if one.revision],
    )


@blueprint.get("/laws/<law>/text")
def whole(law: str) -> str:
    shelf = chosen_shelf()
    info = inputs.law_named(shelf, law)
    return _running_text(shelf, shelf.entries(info), "全文", [])


@blueprint.get("/laws/<law>/changes")
def changes(law: str) -> str:
    """Old and new wording: of all that is coming, or of one `revision`, or of one `article` or amending law's 附則."""
    shelf = chosen_shelf()
    info = inputs.law_named(shelf, law)
    revision, article = request.args.get("revision", ""), request.args.get("article", "")
    coming = [
        one
        for one in amendments_of(shelf, info)
        if revision in ("", str(one.law.revision)) and article in ("", one.slot.key, one.first.scope)
    ]
    return render_template("changes.html", law=info, page=paged(coming, _AMENDMENTS_A_PAGE))


@blueprint.get("/laws/<law>/<path:key>")
def provision(law: str, key: str) -> ResponseReturnValue:
    shelf = chosen_shelf()
    found, entries = provision_on_day(shelf, law, key)
    first, info = entries[0].provision, entries[0].law
    if (info.law_id, found) != (law, key):
        return redirect(address(info, found))
    if path := path_to(shelf.divisions(info), found):
        return _running_text(shelf, entries, path[-1][1], path[:-1])
    if found == first.scope:
        return _running_text(shelf, entries, display(found), [])
    coming = tuple(one for one in amendments_of(shelf, info) if one.slot == Slot(first.article_key))
    article = Article(tuple(shelf.entries(info, first.article_key)), coming)
    return render_template(
        "article.html",
        law=info,
        key=found,
        article=article,
        named=entries[0] if found != first.article_key else None,
        item=next((item for item in first.items if item.key == item_key(first, found)), None),
        paragraphs=[linked_paragraph(shelf, entry) for entry in article.entries],
        path=[(first.scope, display(first.scope))] if first.scope else path_to(shelf.divisions(info), first.division),
        before=_neighbour(shelf, article.entries[0], -1),
        after=_neighbour(shelf, article.entries[-1], 1),
    )


@blueprint.get("/link/<law>/<path:key>")
def link(law: str, key: str) -> str:
    shelf = chosen_shelf()
    entry = provision_on_day(shelf, law, key)[1][0]
    template = "peek.html" if wants_fragment() else "peek-page.html"
    return render_template(template, peek=peek(shelf, entry, request.args), source=entry, law=entry.law)


def chosen_shelf() -> Shelf:
    return service_of().shelf(chosen_day())


def provision_on_day(shelf: Shelf, law: str, key: str) -> tuple[str, Sequence[Entry]]:
    """Where another revision has the provision, the fault is the day's and not the number's."""
    try:
        return inputs.provision_named(shelf, law, key)
    except Problem as problem:
        if problem.cause is Cause.UNKNOWN_PROVISION and chosen_day():
            others = (shelf.entries(other, key) for other in shelf.stored(law))
            if any(entries and holds(entries[0].provision, key) for entries in others):
                raise Problem(Cause.NOT_IN_FORCE, str(problem)) from None
        raise


def _running_text(shelf: Shelf, entries: Sequence[Entry], title: str, path: list[tuple[str, str]]) -> str:
    law = entries[0].law
    page = paged(articles_of(entries), _ARTICLES_A_PAGE)
    divisions = shelf.divisions(law)
    seen = {title, *(heading for _, heading in path)}
    headed = []
    for article in page.members:
        steps = path_to(divisions, article.entries[0].provision.division)
        headed.append(([heading for key, heading in steps if key not in seen and heading not in seen], article))
        seen.update(key for key, _ in steps)
    return render_template("text.html", law=law, title=title, path=path, page=page, headed=headed)


def _neighbour(shelf: Shelf, entry: Entry, step: int) -> Article | None:
    try:
        other = shelf.fetch([entry.id + step])[0]
    except NotFoundError:
        return None
    return Article(tuple(shelf.entries(other.law, other.provision.article_key))) if other.law == entry.law else None
