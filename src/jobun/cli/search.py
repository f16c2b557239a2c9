"""`jobun search`."""

import io
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.options import AsOfOption, LibraryOption
from jobun.cli.printing import print_json, say
from jobun.plumbing.controls import without_controls

if TYPE_CHECKING:
    from jobun.index.browsing.search import Phrases, SearchHit, SearchResult
    from jobun.statute.model import LawInfo

app = typer.Typer()

_Several = list[str] | None
_KINDS = "法律, 政令, 省令, 規則, 憲法, 勅令, 条例 or own"
_MOST_LAWS_NAMED = 5


@app.command()
def search(
    phrases: Annotated[
        _Several,
        typer.Argument(metavar="PHRASE...", help="Exact phrases, all needed; OR and NOT may stand between them."),
    ] = None,
    also: Annotated[_Several, typer.Option("--and", metavar="PHRASE", help="It must be there too.")] = None,
    either: Annotated[_Several, typer.Option("--or", metavar="PHRASE", help="It will do for the last PHRASE.")] = None,
    but: Annotated[_Several, typer.Option("--not", metavar="PHRASE", help="It must not be there.")] = None,
    query: Annotated[
        str | None,
        typer.Option("--query", "-q", metavar="TEXT", help="In place of PHRASE: as typed in the page's box."),
    ] = None,
    law: Annotated[_Several, typer.Option(metavar="NAME", help="Search only this law; repeat it for several.")] = None,
    kind: Annotated[_Several, typer.Option("--kind", metavar="KIND", help=f"Only this kind of law: {_KINDS}.")] = None,
    part: Annotated[
        str | None, typer.Option("--part", metavar="PART", help="Only main (本則) or supplementary (附則) provisions.")
    ] = None,
    as_of: AsOfOption = None,
    page: Annotated[int, typer.Option(min=1, metavar="N", help="Which page of hits.")] = 1,
    per_page: Annotated[int, typer.Option(min=1, metavar="N", help="Hits to a page.")] = 20,
    everything: Annotated[bool, typer.Option("--all", help="Every hit, without pages.")] = False,
    counts: Annotated[
        bool, typer.Option("--counts", help="How many paragraphs of each law, in place of hits.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every hit as CSV, for a spreadsheet.")] = False,
    library: LibraryOption = None,
) -> None:
    """List the paragraphs that hold a phrase."""
    from jobun.assistant.question.scope import law_names
    from jobun.index.browsing import search as searching
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    if as_csv and (as_json or counts):
        raise typer.BadParameter("--csv goes with neither --json nor --counts")
    wanted = _phrases(phrases, query).with_more(also=also or (), either=either or (), but=but or ())
    with Library.open(library) as opened:
        shelf = opened.shelf(None if as_of is None else parse_date(as_of))
        filters = searching.Filters.named((find_law(shelf, name) for name in law_names(shelf, law)), kind, part)
        result = searching.search(shelf, wanted, filters, page=page, per_page=per_page)
        hits = searching.every_hit(shelf, wanted, filters) if everything or as_csv else result.hits
        if as_csv:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(newline="")
            searching.write_csv(hits, sys.stdout)
        elif counts:
            _print_counts(result, as_json=as_json)
        else:
            _print_hits(hits, as_json=as_json)
        _print_notes(result, is_paged=not (everything or as_csv or counts))


def _phrases(arguments: list[str] | None, query: str | None) -> "Phrases":
    from jobun.index.browsing.search import Phrases, parse_query

    if bool(arguments) == (query is not None):
        raise typer.BadParameter("give either phrases or --query")
    return Phrases.of_arguments(arguments) if arguments else parse_query(query or "")


def _print_hits(hits: Iterable["SearchHit"], *, as_json: bool) -> None:
    from jobun.statute.citation import display

    for hit in hits:
        if as_json:
            print_json(hit.to_json())
            continue
        name = f"{_title(hit.law)} {display(hit.provision)}" + (f"（{hit.caption}）" if hit.caption else "")
        pieces = [(without_controls(words), is_marked) for words, is_marked in hit.snippet.pieces()]
        line = "".join(typer.style(f"【{words}】", bold=True) if is_marked else words for words, is_marked in pieces)
        typer.echo(f"{typer.style(without_controls(' '.join(name.splitlines())), fg='cyan')}  {line}")


def _print_counts(result: "SearchResult", *, as_json: bool) -> None:
    for one in result.laws:
        if as_json:
            print_json(one.to_json())
        else:
            say(f"{one.count:7,}  {_title(one.law)}")


def _print_notes(result: "SearchResult", *, is_paged: bool) -> None:
    """On standard error, so that the output is the hits and nothing else."""
    from jobun.assistant.answer import SAMPLE_NOTICE

    notes = [SAMPLE_NOTICE * any(one.law.sample for one in result.laws), result.summary]
    if len(result.laws) > 1 and is_paged:
        most = sorted(result.laws, key=lambda one: -one.count)[:_MOST_LAWS_NAMED]
        rest = "、ほか（--counts で全法令の件数）" * (len(result.laws) > len(most))
        notes.append("、".join(f"{one.law.title} {one.count:,}件" for one in most) + rest)
    if is_paged and result.page > result.pages > 0:
        notes.append(f"{result.page:,}ページ目はありません。最後は --page {result.pages} です。")
    elif is_paged and result.pages > 1:
        onward = f"続きは --page {result.next_page}、" if result.next_page else ""
        notes.append(f"{result.pages:,}ページ中の{result.page:,}ページ目です。{onward}全件は --all で表示します。")
    for note in filter(None, (*notes, result.advice)):
        say(note, err=True)


def _title(law: "LawInfo") -> str:
    from jobun.statute.force import repeal_label

    return law.title + (f"［{repeal_label(law)}］" if law.repeal else "")
