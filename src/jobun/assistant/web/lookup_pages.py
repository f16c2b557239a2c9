"""The pages for what cites a provision, what punishes its breach, and how each law defines a term."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, render_template, request

from jobun.assistant.web import inputs
from jobun.assistant.web.paging import Page, page_asked
from jobun.assistant.web.reader import chosen_shelf, provision_on_day
from jobun.index.browsing.lookups import Paged, find_citing, find_definitions, find_penalties
from jobun.index.browsing.provision_lists import Member, ProvisionList
from jobun.index.browsing.search import Phrases
from jobun.index.shelf import Shelf

_Found = TypeVar("_Found", bound=Paged)

blueprint = Blueprint("lookup_pages", __name__)


@blueprint.get("/citing/<law>/<path:key>")
def citing(law: str, key: str) -> str:
    shelf = chosen_shelf()
    cited, within = _cited(shelf, law, key), inputs.laws_named(shelf, request.args.getlist("in"))
    found = _within_pages(lambda page: find_citing(shelf, cited, within, page=page))
    page = Page(found.paragraphs, found.page, found.pages, found.total)
    return render_template("citing.html", law=cited.law, key=cited.key, found=found, page=page, within=within)


@blueprint.get("/penalties/<law>/<path:key>")
def penalties(law: str, key: str) -> str:
    shelf = chosen_shelf()
    cited = _cited(shelf, law, key)
    found = _within_pages(lambda page: find_penalties(shelf, cited, page=page))
    page = Page(found.penalties, found.page, found.pages, found.total)
    return render_template("penalties.html", law=cited.law, key=cited.key, found=found, page=page)


@blueprint.get("/definitions")
def definitions() -> str:
    shelf = chosen_shelf()
    term, within = request.args.get("term", ""), inputs.laws_named(shelf, request.args.getlist("in"))
    found = _within_pages(lambda page: find_definitions(shelf, term, within, page=page))
    page = Page(found.definitions, found.page, found.pages, found.total)
    return render_template("definitions.html", found=found, page=page, within=within, phrases=Phrases.of(found.term))


def _cited(shelf: Shelf, law: str, citation: str) -> ProvisionList:
    key, entries = provision_on_day(shelf, law, citation)
    return ProvisionList(key, (Member(key, entries),))


def _within_pages(find: Callable[[int], _Found]) -> _Found:
    """A page past the last shows the last, and not an empty list that would pass for none."""
    found = find(page_asked())
    return find(found.pages) if 0 < found.pages < found.page else found
