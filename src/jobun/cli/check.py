"""`jobun check` and `jobun export`."""

import io
import os
import sys
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.options import AsOfOption, JsonOption, LibraryOption
from jobun.cli.printing import print_json, say
from jobun.errors import LibraryError, SourceError

if TYPE_CHECKING:
    from jobun.index.browsing.checking import Check
    from jobun.statute.model import LawInfo

app = typer.Typer()

_FAULTS = {
    "missing": "{}がありません",
    "deleted": "{}は削除されています",
    "no_part": "{}に当たる文がありません",
    "no_items": "{}には号がありません",
    "unresolved": "どの規定を指すのか特定できません",
}
_MOST_NAMED = 8


class Format(StrEnum):
    CSV = "csv"
    GRAPHML = "graphml"


@app.command()
def check(
    law: Annotated[str, typer.Argument(metavar="LAW", help="A file, or the name of a law in the library.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Also amending laws' 附則, and what is unresolved in quotations and tables.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if anything is found.")] = False,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List a law's references that lead nowhere. A file is checked without being added."""
    from jobun.index.browsing import checking
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library
    from jobun.resolver.pipeline import resolve
    from jobun.statute.dates import parse_date
    from jobun.statute.sources import read_law

    day = None if as_of is None else parse_date(as_of)
    with ExitStack() as stack:
        if _is_file(law):
            draft = read_law(law)
            try:
                shelf = stack.enter_context(Library.open(library)).shelf(day)
            except LibraryError:
                if library:
                    raise
                shelf = None  # a draft can be checked against itself
            info, linked = draft.info, list(zip(draft.provisions, resolve(draft), strict=True))
        else:
            shelf = stack.enter_context(Library.open(library)).shelf(day)
            info = find_law(shelf, law)
            linked = [(entry.provision, entry.links) for entry in shelf.entries(info)]
        result = checking.check(info, linked, shelf, everything=everything)
    (_print_as_json if as_json else _print_findings)(info, result)
    if strict and result.findings:
        raise typer.Exit(1)


@app.command()
def export(
    laws: Annotated[list[str] | None, typer.Argument(metavar="[LAW]...", help="Default: every law.")] = None,
    form: Annotated[Format | None, typer.Option("--format", help="Default: as the file's name says, else csv.")] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help="Default: standard output.")] = None,
    as_of: AsOfOption = None,
    library: LibraryOption = None,
) -> None:
    """Write the links as CSV or GraphML."""
    from jobun.index.browsing.exporting import links_of, write_csv, write_graphml
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    as_graph = form is Format.GRAPHML or (form is None and out is not None and out.suffix.lower() == ".graphml")
    write = write_graphml if as_graph else write_csv
    with Library.open(library) as opened:
        shelf = opened.shelf(None if as_of is None else parse_date(as_of))
        links = links_of(shelf, dict.fromkeys(find_law(shelf, name) for name in laws) if laws else shelf.laws())
        if out is None:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(newline="")
            write(links, sys.stdout)
            return
        if not out.parent.is_dir() or out.is_dir():
            raise SourceError(f"{out}: name a file in a folder that exists")
        # An earlier export stays whole until the new one is.
        partial = out if out.exists() and not out.is_file() else out.with_name(f".{out.name}.{os.getpid()}")
        try:
            with partial.open("w", encoding="utf-8", newline="") as file:
                count = write(links, file)
            if partial != out:
                partial.replace(out)
        finally:
            if partial != out:
                partial.unlink(missing_ok=True)
    print(f"Wrote {count:,} links to {out}", file=sys.stderr)


def _is_file(law: str) -> bool:
    """A path that does not exist is still no law's name."""
    suffix = Path(law).suffix
    return os.path.isfile(law) or "/" in law or (suffix.isascii() and suffix[1:].isalpha())  # noqa: PTH113 (Path raises)


def _print_findings(law: "LawInfo", result: "Check") -> None:
    from jobun.statute.citation import display

    for finding in result.findings:
        words = finding.position.of(finding.provision.text)
        words = words if len(words) <= 60 else words[:60] + "…"
        say(f"{display(finding.provision.key)}「{words}」: {_FAULTS[finding.fault].format(display(finding.target))}")
    found = f"要確認は{len(result.findings):,}件です" if result.findings else "問題は見つかりませんでした"
    say(f"{law.title}: 引用{result.references:,}件を調べました。{found}。", bold=True)
    if result.unchecked:
        rest = len(result.unchecked) - _MOST_NAMED
        names = "、".join(result.unchecked[:_MOST_NAMED]) + (f" ほか{rest}件" if rest > 0 else "")
        say(f"次の法令は未収録のため、引用先を確認していません: {names}")


def _print_as_json(law: "LawInfo", result: "Check") -> None:
    findings = [
        {
            "provision": finding.provision.key,
            "position": finding.position.of(finding.provision.text),
            "fault": finding.fault.value,
            "target": finding.target or None,
        }
        for finding in result.findings
    ]
    print_json(
        {
            "law": law.title,
            "law_id": law.law_id,
            "revision": law.revision and law.revision.isoformat(),
            "references": result.references,
            "findings": findings,
            "unchecked": list(result.unchecked),
        }
    )
