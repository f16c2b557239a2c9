"""`jobun review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.drafts import shelf_if_any
from jobun.cli.options import AsOfOption, JsonOption, LibraryOption
from jobun.cli.printing import print_json, say
from jobun.errors import InputError

if TYPE_CHECKING:
    from jobun.assistant.review.model import Review

app = typer.Typer()

_FORMS = (".html", ".htm", ".xlsx")


@app.command()
def review(
    rules: Annotated[list[str], typer.Argument(metavar="RULES...", help="Files, or rules in the library.")],
    against: Annotated[
        list[str],
        typer.Option("--against", metavar="LAW", help="A law in the library, a file or a folder. Repeatable."),
    ],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write the whole report: .html or .xlsx.")
    ] = None,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List what to check in your rules: figures that fall short of the law, and required matters that they lack."""
    from jobun.assistant.review import inputs
    from jobun.assistant.review.review_json import review_json
    from jobun.statute.dates import parse_date, today

    day = today() if as_of is None else parse_date(as_of)
    if out:
        _check_out(out, [*rules, *against])
    with shelf_if_any(library, as_of, [*rules, *against]) as shelf:
        result = inputs.review(rules, against, shelf, day)
    if out:
        out.write_bytes(_report(result, out))
    if as_json:
        print_json(review_json(result))
    else:
        _print(result, out)


def _check_out(out: Path, given: list[str]) -> None:
    if out.suffix.lower() not in _FORMS:
        raise InputError(f"{out}: the report's name must end in .html or .xlsx")
    if not out.parent.is_dir() or out.is_dir():
        raise InputError(f"{out}: name a file in a folder that exists")
    if any(out.resolve().is_relative_to(Path(one).resolve()) for one in given):
        raise InputError(f"{out}: the report would stand among the files that are reviewed; name another place")


def _report(result: "Review", out: Path) -> bytes:
    if out.suffix.lower() == ".xlsx":
        from jobun.assistant.review.workbook import review_workbook

        return review_workbook(result)
    from jobun.assistant.review.page import review_html

    return review_html(result).encode()


def _print(result: "Review", out: Path | None) -> None:
    from jobun.assistant.review import wording

    say(f"照合先: {'、'.join(map(wording.dated, result.laws))}\n")
    for mark in result.marks:
        say(f"［{wording.OUTCOMES[mark.outcome]}］{wording.cited(mark.rule)}　{mark.matter}", bold=True)
        say(f"  {mark.note}\n  規程: {mark.rule.text}")
        for passage in (one for one in mark.statute if one.focus or len(mark.statute) == 1):
            say(f"  {wording.cited(passage)}: {passage.text}")
        say()
    for one in result.lacking:
        say(f"［記載事項］{one.matter}（{wording.duty(one)}）　{wording.cited(one.statute)}", bold=True)
        say(f"  {wording.presence(one)}\n")
    say(wording.summary(result), bold=True)
    for note in (*result.notes, wording.CAVEAT):
        say(note)
    say(
        f"報告書: {out}"
        if out
        else "印のない条項と比較できなかった数値は、-o 報告書.html（または .xlsx）で一覧できます。"
    )
