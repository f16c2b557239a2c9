"""Rows of a file of questions or notes, whatever it was saved as: JSON Lines, a JSON array, delimited text or Excel."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from jobun.errors import SourceError
from jobun.japanese.spelling import tidied
from jobun.statute.limits import check_expansion, check_file_size
from jobun.statute.readers.formats import decode

Row = dict[str, Any]
Numbered = tuple[int, Row]
_Cells = tuple[int, Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Columns:
    contents: str
    needed: str
    """A header row has this column."""
    aliases: Mapping[str, str]
    """For each column, its other names, parted by spaces."""
    least: int = 1
    """A header row has so many of the columns."""

    def name(self, cell: object) -> str:
        written = tidied(str(cell or "")).lower()
        bare = "id" if written == "#" else _DECORATION.sub("", written)
        return next((name for name, others in self.aliases.items() if bare in (name, *others.split())), written)

    def count_in(self, cells: Sequence[Any]) -> int:
        """0 for a row that is no header."""
        names = {self.name(cell) for cell in cells} & self.aliases.keys()
        return len(names) if self.needed in names and len(names) >= self.least else 0

    def label(self, name: str) -> str:
        """With its Japanese name, for a message."""
        return f"`{name}` ({next(one for one in self.aliases[name].split() if not one.isascii())})"

    def no_header(self) -> SourceError:
        return SourceError(f"it has no header row with a {self.label(self.needed)} column")


_NAMES = {
    "id": "no number 番号 質問番号 問番号 項番",
    "question": "questions 質問 質問文 質問内容 問い 問 問題",
    "law": "法令 法令名 法律 法律名",
    "provisions": "provision 条文 条項 正解条文 正解の条文 根拠条文",
    "evidence": "参照条文 関連条文",
    "keys": "key keywords キー キーワード 必須語",
    "answer": "answers goldanswer goldanswers 答え 回答 正解 正答",
    "answer_length": "answerlength 答えの長さ",
    "class": "category 分類 種別",
    "history": "履歴 前の質問",
    "other_labels": "otherlabels",
}
QUESTION_COLUMNS = Columns("questions", "question", _NAMES)
_DECORATION = re.compile(r"\(.*\)|[\s_\-.:*\"'#]")
_DELIMITERS = "\t,;|，"
_MOST_TITLE_ROWS = 50
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|^(?:#|//).*)*", re.MULTILINE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_OPENS_JSON = re.compile(r"\{|\[\s*(?:[{\]]|$)")


def decoded(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16, Shift_JIS or EUC-JP."""
    try:
        return decode(data)
    except SourceError as error:
        raise SourceError(f"{name}: {error}") from None


def read_rows(path: Path, *, headless: Sequence[str] = (), columns: Columns = QUESTION_COLUMNS) -> list[Numbered]:
    """Each row with its line, under the English column names. `headless` names the columns of a table without any."""
    if not path.exists() or path.is_dir():
        raise SourceError(f"{path}: {'it is a folder, not a file' if path.is_dir() else 'there is no such file'}")
    try:
        check_file_size(path.stat().st_size)
        return list(_rows(path.read_bytes(), headless, columns))
    except SourceError as error:
        raise SourceError(f"{path}{',' if str(error).startswith('line') else ':'} {error}") from None


def _rows(data: bytes, headless: Sequence[str], columns: Columns) -> Iterable[Numbered]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise SourceError("it is an old or password-protected Excel file; save it as .xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, columns)
    text = _CODE_FENCE.sub("", re.sub("\r+\n?", "\n", decode(data)).rstrip("\x1a"))
    start = _skip_between(text, 0)
    if start == len(text):
        return ()
    return (
        _json_rows(text, start, columns) if _OPENS_JSON.match(text, start) else _delimited_rows(text, headless, columns)
    )


def _skip_between(text: str, at: int) -> int:
    gap = _BETWEEN_OBJECTS.match(text, at)
    return gap.end() if gap else at


def _json_rows(text: str, at: int, columns: Columns) -> Iterator[Numbered]:
    """Objects one after another, on one line each or on many, with or without an array around them."""
    is_array = text[at] == "["
    line, counted, at = 1, 0, _skip_between(text, at + is_array)
    while at < len(text):
        if is_array and text[at] == "]":
            is_array, at = False, _skip_between(text, at + 1)
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            row, end = json.JSONDecoder().raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise SourceError(f"line {line}: it is not valid JSON ({error})") from None
        if not isinstance(row, dict):
            raise SourceError(f'line {line}: it must be an object, as in {{"{columns.needed}": "…"}}')
        yield line, {columns.name(name): cell for name, cell in row.items()}
        at = _skip_between(text, end)
    if is_array:
        raise SourceError("its JSON array is not closed; the file may have been cut short")


def _delimited_rows(text: str, headless: Sequence[str], columns: Columns) -> Iterable[Numbered]:
    """The delimiter is the one that parts some early line into the most known column names."""
    lines = io.StringIO(text).readlines()
    known, line, delimiter = max(
        (columns.count_in(next(csv.reader([written[:10_000]], delimiter=delimiter), [])), -index, delimiter)
        for index, written in enumerate(lines[:_MOST_TITLE_ROWS])
        for delimiter in _DELIMITERS
    )
    if known:
        return _under_header(_records(lines, -line, delimiter), columns)
    if not headless:
        raise columns.no_header()
    try:
        records = list(_records(lines, 0, "\t"))
    except SourceError:  # typed by hand, with quotation marks that are part of the words
        records = [(number, written.rstrip("\n").split("\t")) for number, written in enumerate(lines, 1)]
    return [(number, dict(zip(headless, cells, strict=False))) for number, cells in records]


def _records(lines: Sequence[str], first: int, delimiter: str) -> Iterator[_Cells]:
    reader = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first + 1
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num + 1
    except csv.Error as error:
        raise SourceError(
            f"line {line}: a quotation mark is stray or not closed, or a cell too long ({error})"
        ) from None


def _under_header(records: Iterator[_Cells], columns: Columns) -> Iterator[Numbered]:
    line, cells = next(records)
    header = [columns.name(cell) for cell in cells]
    if twice := [name for name in columns.aliases if header.count(name) > 1]:
        raise SourceError(f"line {line}: two columns both mean `{twice[0]}`; rename or remove one")
    for line, cells in records:
        filled = [index for index, cell in enumerate(cells) if cell is not None and tidied(str(cell))]
        is_comment = filled == [0] and str(cells[0]).startswith(("#", "※"))
        if not filled or is_comment or columns.count_in(cells) > 1:
            continue
        if filled[-1] >= len(header):
            raise SourceError(f"line {line}: it has more cells than the header; quote a cell that holds the delimiter")
        yield line, {name: cells[index] if index in filled else None for index, name in enumerate(header)}


def _workbook_rows(data: bytes, columns: Columns) -> Iterable[Numbered]:
    """The one visible sheet that has such columns."""
    found = {}
    for title, records in _sheets(data).items():
        known = [columns.count_in(cells) for _, cells in islice(records, _MOST_TITLE_ROWS)]
        if any(known):
            found[title] = records[known.index(max(known)) :]
    if len(found) > 1:
        raise SourceError(f"several sheets hold {columns.contents} ({', '.join(found)}); keep one, or hide the others")
    if not found:
        raise columns.no_header()
    return _under_header(iter(*found.values()), columns)


def _sheets(data: bytes) -> dict[str, list[_Cells]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            check_expansion(sum(member.file_size for member in package.infolist()), len(data))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except SourceError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise SourceError("it is not an Excel workbook, or it is damaged; save it as .xlsx or CSV") from error
    return {sheet.title: _sheet_records(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _sheet_records(sheet: Any) -> list[_Cells]:
    rows = [list(cells) for cells in sheet.iter_rows(values_only=True)]
    # A cell merged downwards (one law for many questions) holds its value in its first row only.
    for merged in sheet.merged_cells.ranges:
        for cells in rows[merged.min_row : merged.max_row]:
            cells[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return list(enumerate(rows, 1))
