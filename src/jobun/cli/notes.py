"""`jobun notes`: an operator's dated notes on provisions, such as this year's amount."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jobun.cli.options import JsonOption, LibraryOption
from jobun.cli.printing import counted, say
from jobun.errors import InputError, SourceError
from jobun.plumbing.controls import json_text

if TYPE_CHECKING:
    from jobun.eval.answers.tables import Columns
    from jobun.index.operator_notes import OperatorNote
    from jobun.index.shelf import Shelf

app = typer.Typer()
_COLUMNS = {
    "law": "法令 法令名 法律 法律名",
    "provision": "条文 条項",
    "text": "note 内容 注記 本文 お知らせ メモ",
    "source": "出典 根拠",
    "since": "from date 開始日 適用日 日付",
    "until": "to expires 終了日 期限 有効期限",
}


@app.command()
def load(
    file: Annotated[Path, typer.Argument(help="CSV, Excel or JSON Lines: law, provision, text, source, since, until.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop all the notes loaded before.")] = False,
    library: LibraryOption = None,
) -> None:
    """Attach notes to provisions, all or none. One for the same provision and first day takes the older one's place."""
    from jobun.eval.answers.tables import Columns, read_rows
    from jobun.index.library import Library

    columns = Columns("notes", "provision", _COLUMNS)
    rows = read_rows(file, columns=columns)
    if not rows:
        raise InputError(f"{file} holds no notes, so nothing was changed; `jobun notes clear` drops them all")
    with Library.open(library) as opened:
        shelf, loaded = opened.shelf(), []
        for line, row in rows:
            try:
                loaded.append(_note(row, columns, shelf))
            except InputError as error:
                raise SourceError(f"{file}, line {line}: {error}") from None
        notes = {law_id: [] if replace else its for law_id, its in opened.notes().items()}
        renewed = {(law_id, note.provision, note.since) for law_id, note in loaded}
        notes = {
            law_id: [one for one in its if (law_id, one.provision, one.since) not in renewed]
            for law_id, its in notes.items()
        }
        for law_id, note in dict.fromkeys(loaded):
            notes.setdefault(law_id, []).append(note)
        opened.set_notes(notes)
    expired = sum(note.until < shelf.day for _, note in loaded)
    print(f"Loaded {len(loaded)} notes" + (f"; {expired} have expired, and will not be shown" if expired else ""))


@app.command()
def clear(library: LibraryOption = None) -> None:
    """Drop all the notes."""
    from jobun.index.library import Library

    with Library.open(library) as opened:
        notes = opened.notes()
        opened.set_notes(dict.fromkeys(notes, ()))
    print(f"Dropped {counted(sum(map(len, notes.values())), 'note')}")


@app.command("list")
def list_notes(as_json: JsonOption = False, library: LibraryOption = None) -> None:
    """Print every note, the expired ones too. With --json, in a form that `load` reads."""
    from jobun.index.library import Library
    from jobun.statute.citation import display

    with Library.open(library) as opened:
        shelf = opened.shelf()
        for law_id, notes in opened.notes().items():
            title = shelf.stored(law_id)[-1].title
            for note in notes:
                state = "expired" if note.until < shelf.day else "coming" if note.since > shelf.day else "shown"
                row = {"law": title, "law_id": law_id, "provision": note.provision, **note.to_json(), "state": state}
                line = f"{state:8}{title}{display(note.provision)}  {note.shown}"
                say(json_text(row) if as_json else line)


def _note(row: dict[str, Any], columns: "Columns", shelf: "Shelf") -> tuple[str, "OperatorNote"]:
    """A note on an article goes with its first paragraph."""
    from jobun.index.browsing.lookup import find_provision
    from jobun.index.operator_notes import LONGEST_NOTE, OperatorNote
    from jobun.statute.dates import parse_date

    cells = {name: _text(row.get(name)) for name in (*_COLUMNS, "law_id")}
    for name in ("provision", "text", "source", "since", "until"):
        if not cells[name]:
            raise InputError(f"it has no {columns.label(name)}")
        if len(cells[name]) > LONGEST_NOTE:
            raise InputError(f"its `{name}` is longer than the limit of {LONGEST_NOTE} characters")
    since, until = parse_date(cells["since"]), parse_date(cells["until"])
    if until < since:
        raise InputError(f"it ends on {until}, before it starts on {since}")
    entry = find_provision(shelf, cells["provision"], cells["law_id"] or cells["law"])[1][0]
    return entry.law.law_id, OperatorNote(entry.provision.key, cells["text"], cells["source"], since, until)


def _text(cell: object) -> str:
    """Excel gives a date as a moment."""
    written = cell.isoformat()[:10] if isinstance(cell, date) else "" if cell is None else str(cell)
    return "".join(letter for letter in " ".join(written.split()) if letter.isprintable())
