"""`jobun check` and `jobun export`."""

import io
import sys
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.drafts import shelf_if_any, warn
from jobun.cli.options import AsOfOption, JsonOption, LibraryOption
from jobun.cli.out_files import replacing
from jobun.cli.printing import print_json, say

if TYPE_CHECKING:
    from jobun.index.browsing.checking import Check, Finding

app = typer.Typer()

_FAULTS = {
    "missing": "{}がありません",
    "deleted": "{}は削除されています",
    "no_part": "{}に当たる文がありません",
    "no_items": "{}には号がありません",
    "unresolved": "どの規定を指すのか特定できません",
}
_BASES = {
    "assumed": "改正前の条文を引用しているものとして調べました。すでに改めた引用には、指摘は当てはまりません。",
    "earlier_text": "収録されている前の版と比べ、すでに改めた引用は除きました。",
    "seems_mended": "改正後の条文に合わせたとみられる引用があり、どの引用が改め済みかは判断できません。",
}
_IN_DOUBT = "番号や読み取りに疑わしい点があるため、見落としのおそれがあります。警告の箇所を確かめてください。"
_MOST_NAMED = 8
_MOST_MOVES = 3


class Format(StrEnum):
    CSV = "csv"
    GRAPHML = "graphml"


@app.command()
def check(
    law: Annotated[str, typer.Argument(metavar="LAW", help="A file, or the name of a law in the library.")],
    against: Annotated[
        str | None,
        typer.Option(metavar="OLD", help="The text that it amends, a file or a law: finds references that shift."),
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option("--rules", metavar="FILE", help="Rules that cite it, besides the library's. May be repeated."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also amending laws' 附則, and what is unresolved in quotations and tables.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if anything is found or in doubt.")] = False,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """List a law's references that lead nowhere, or that an amendment shifts. A file is checked without being added."""
    from jobun.index.browsing.drafting.draft_check import check_draft
    from jobun.index.browsing.drafting.draft_json import check_json

    if rules and against is None:
        raise typer.BadParameter("--rules needs --against, the text that the rules cite")
    with shelf_if_any(library, as_of, [law, against or law, *(rules or ())]) as shelf:
        result = check_draft(law, shelf, against=against, rules=rules or (), everything=everything)
    warn(result.warnings)
    if as_json:
        print_json(check_json(result))
    else:
        _print_findings(result)
        _print_summary(result)
    if strict and (result.findings or result.in_doubt):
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
        with replacing(out) as path, path.open("w", encoding="utf-8", newline="") as file:
            count = write(links, file)
    print(f"Wrote {count:,} links to {out}", file=sys.stderr)


def _print_findings(result: "Check") -> None:
    """A reference that has shifted is one line, however many targets it has."""
    from jobun.statute.citation import display

    def reference(finding: "Finding") -> object:
        return (finding.law, finding.provision, finding.position, finding.fault == "split") if finding.was else finding

    for _, group in groupby(result.findings, reference):
        first, *_ = findings = list(group)
        law = "" if first.law is result.law else first.law.title
        words = first.words if first.was or len(first.words) <= 60 else first.words[:60] + "…"
        fault = _shift(findings, result.law.title) if first.was else _FAULTS[first.fault].format(display(first.target))
        place = display(first.provision.article_key) + "の見出し" if first.in_caption else display(first.provision.key)
        say(f"{law}{place}「{words}」: {fault}")


def _shift(findings: Sequence["Finding"], title: str) -> str:
    from jobun.statute.citation import display

    moves = [
        "→".join(display(key.removeprefix(title)) or "削除" for key in (one.was, one.should_be))
        for one in sorted(findings, key=lambda one: bool(one.should_be))
        if one.was != one.should_be
    ]
    why = f"（{'、'.join(moves[:_MOST_MOVES])}{' ほか' * (len(moves) > _MOST_MOVES)}）" if moves else ""
    fault, wording = findings[0].fault, findings[0].wording
    if fault == "split":
        return f"引用先の一部がほかの規定に移りました。移った先も引用するか確かめてください{why}"
    if wording == findings[0].words:
        return f"先に立つ引用を改めれば、このままで構いません{why}"
    advice = f"「{wording}」に改めてください{why}" if wording else f"書き直しが必要です{why}"
    return f"ずれている可能性があります。改正前の条文を指しているなら、{advice}" if fault == "unsure" else advice


def _print_summary(result: "Check") -> None:
    checked = [(result.law, result.references, ""), *((one.law, one.references, one.basis) for one in result.rules)]
    for law, count, basis in checked:
        own = [one for one in result.findings if one.law is law]
        # What another mending puts right needs no attention of its own.
        places = {(one.provision, one.position) if one.was else one for one in own if one.wording != one.words}
        clear = "問題がないかどうかは判断できません" if result.in_doubt else "問題は見つかりませんでした"
        found = f"要確認は{len(places) or len(own):,}件です" if own else clear
        say(f"{law.title}: 引用{count:,}件を調べました。{found}。", bold=True)
        if basis and count:
            say(f"  {_BASES[basis]}")
    if result.in_doubt:
        say(_IN_DOUBT, bold=True)
    if result.unchecked:
        rest = len(result.unchecked) - _MOST_NAMED
        names = "、".join(result.unchecked[:_MOST_NAMED]) + (f" ほか{rest}件" if rest > 0 else "")
        say(f"次の法令は未収録のため、引用先を確認していません: {names}")
