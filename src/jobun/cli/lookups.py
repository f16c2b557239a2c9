"""`jobun citing`, `penalties`, `definitions`, `contents` and `verify`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli import lookups_text
from jobun.cli.options import AsOfOption, JsonOption, LibraryOption
from jobun.cli.printing import print_json, say

if TYPE_CHECKING:
    from jobun.index.browsing.lookups import Citing, Contents, Definitions, Penalties
    from jobun.index.shelf import Shelf

app = typer.Typer()

_Citation = Annotated[
    list[str],
    typer.Argument(metavar="CITATION", help="Such as 労基法32条, 労基法32条から36条まで or 民法709条、710条."),
]
_Laws = Annotated[list[str] | None, typer.Option("--law", metavar="NAME", help="Only in this law; repeat for several.")]
_Page = Annotated[int, typer.Option(min=1, metavar="N", help="Which page.")]
_PerPage = Annotated[int, typer.Option(min=1, metavar="N", help="Rows to a page.")]
_All = Annotated[bool, typer.Option("--all", help="Every row, without pages.")]
_PER_PAGE = 50


@app.command()
def citing(
    citation: _Citation,
    law: _Laws = None,
    relation: Annotated[
        str | None, typer.Option(metavar="KIND", help="Only cites, applies, overrides, rewords, fills or uses_term.")
    ] = None,
    counts: Annotated[bool, typer.Option("--counts", help="Only how many paragraphs of each law.")] = False,
    page: _Page = 1,
    per_page: _PerPage = _PER_PAGE,
    everything: _All = False,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List the paragraphs of all laws that cite a provision."""
    from jobun.index.browsing.lookup import find_law
    from jobun.index.browsing.lookups import find_citing
    from jobun.index.browsing.provision_lists import find_provisions

    with _shelf(library, as_of) as shelf:
        cited, laws = find_provisions(shelf, " ".join(citation)), [find_law(shelf, name) for name in law or ()]
        found = find_citing(shelf, cited, laws, relation, page=page, per_page=None if everything else per_page)
    if counts and not as_json:
        say("\n".join(lookups_text.citing_counts(found)))
    else:
        _print(found, lookups_text.citing(found), as_json=as_json)


@app.command()
def penalties(
    citation: _Citation,
    page: _Page = 1,
    per_page: _PerPage = _PER_PAGE,
    everything: _All = False,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List the penalties for a breach of a provision."""
    from jobun.index.browsing.lookups import find_penalties
    from jobun.index.browsing.provision_lists import find_provisions

    with _shelf(library, as_of) as shelf:
        cited = find_provisions(shelf, " ".join(citation))
        found = find_penalties(shelf, cited, page=page, per_page=None if everything else per_page)
    _print(found, lookups_text.penalties(found), as_json=as_json)


@app.command()
def definitions(
    term: Annotated[str, typer.Argument(metavar="TERM", help="Such as 労働者.")],
    law: _Laws = None,
    page: _Page = 1,
    per_page: _PerPage = _PER_PAGE,
    everything: _All = False,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List how each law defines a term."""
    from jobun.index.browsing.lookup import find_law
    from jobun.index.browsing.lookups import find_definitions

    with _shelf(library, as_of) as shelf:
        laws = [find_law(shelf, name) for name in law or ()]
        found = find_definitions(shelf, term, laws, page=page, per_page=None if everything else per_page)
    _print(found, lookups_text.definitions(found), as_json=as_json)


@app.command()
def contents(
    law: Annotated[str, typer.Argument(metavar="LAW", help="A title, short title, number or id.")],
    within: Annotated[str | None, typer.Argument(metavar="[PART]", help="Only this part: 第3章, 附則.")] = None,
    articles: Annotated[bool, typer.Option(help="List the articles under the divisions.")] = True,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Print a law's table of contents."""
    from jobun.index.browsing.lookup import find_law
    from jobun.index.browsing.lookups import find_contents

    with _shelf(library, as_of) as shelf:
        found = find_contents(shelf, find_law(shelf, law), within, articles=articles, per_page=None)
    _print(found, lookups_text.contents(found), as_json=as_json)


@app.command()
def verify(
    citation: Annotated[str, typer.Argument(metavar="CITATION", help="Such as 労働基準法20条1項.")],
    quotation: Annotated[
        str | None, typer.Argument(metavar="[QUOTATION]", help="The words to check; … joins pieces.")
    ] = None,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Check a citation and a quotation against the text in force. Exits with 1 unless they are right."""
    from jobun.index.browsing import lookups

    with _shelf(library, as_of) as shelf:
        found = lookups.verify(shelf, citation, quotation)
    if as_json:
        print_json(found.to_json())
    else:
        say("\n".join(lookups_text.verification(found)))
    raise typer.Exit(0 if found.ok else 1)


@contextmanager
def _shelf(library: str | None, as_of: str | None) -> Iterator["Shelf"]:
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    with Library.open(library) as opened:
        yield opened.shelf(None if as_of is None else parse_date(as_of))


def _print(found: "Citing | Penalties | Definitions | Contents", lines: Iterator[str], *, as_json: bool) -> None:
    if as_json:
        print_json(found.to_json())
        return
    say("\n".join(lines))
    if found.pages > 1:
        further = f"; --page {found.next_page} gives the next, and --all every row" if found.next_page else ""
        say(f"Page {found.page:,} of {found.pages:,}{further}.", err=True)
