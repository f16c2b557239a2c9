"""A user's file of headings, as an editor or a spreadsheet saves it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from jobun.errors import InputError, SourceError
from jobun.eval.answers.tables import Columns, Row, read_rows
from jobun.index.bank.fingerprints import fingerprint
from jobun.index.bank.rows import BankRow, format_rows, row_of
from jobun.index.browsing.lookup import find_provision
from jobun.index.shelf import Shelf
from jobun.plumbing.controls import without_controls
from jobun.plumbing.spreadsheets import as_text_cell, from_text_cell

_NAMES = {
    "provision": "provisions 条文 条項 条 条番号 条文番号",
    "headings": "heading question questions 見出し 質問",
    "fingerprint": "指紋",
    "weight": "重み",
}
# One name is not enough for a header, since a heading may itself be the word 条文.
_COLUMNS = Columns("headings", "provision", _NAMES, least=2)


def read_headings(path: Path, shelf: Shelf, law_id: str) -> list[BankRow]:
    """At least one row, each tied to its paragraph's text."""
    rows = []
    for line, cells in read_rows(path, headless=list(_NAMES), columns=_COLUMNS):
        key, written, print_, weight = (_text(cells, name) for name in _NAMES)
        if key.startswith(("#", "※")) or not (key or written):
            continue
        try:
            row = row_of(key, from_text_cell(written), print_, weight)
            if not row.fingerprint:
                provision = find_provision(shelf, key, law_id)[1][0].provision
                row = replace(row, provision=provision.key, fingerprint=fingerprint(provision))
        except InputError as error:
            raise SourceError(f"{path}, line {line}: {error}") from None
        rows.append(row)
    if not rows:
        raise InputError(f"{path} holds no headings, so nothing was changed; `jobun headings clear` drops a law's own")
    return rows


def headings_text(rows: Iterable[BankRow]) -> str:
    """What `read_headings` reads back, and neither a terminal nor a spreadsheet takes for more than text."""
    cells = [replace(row, questions=(_quoted(as_text_cell("|".join(row.questions))),)) for row in rows]
    return without_controls(format_rows(cells))


def _quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if cell.startswith('"') else cell


def _text(cells: Row, name: str) -> str:
    """The lines of one cell, like the members of a JSON list, are separate headings."""
    cell = cells.get(name)
    members = cell if isinstance(cell, list) else [] if cell is None else [cell]
    return "|".join(re.sub("\t+", " ", line) for one in members for line in str(one).strip().splitlines())
