"""Rows of a question file, whatever it was saved as: JSON Lines, a JSON array, delimited text or Excel."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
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
_COLUMNS = {alias: column for column, aliases in _NAMES.items() for alias in (column, *aliases.split())}
_DECORATION = re.compile(r"\(.*\)|[\s_\-.:*\"'#]")
_DELIMITERS = "\t,;|，"
_MOST_TITLE_ROWS = 50
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|^(?:#|//).*)*", re.MULTILINE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_OPENS_JSON = re.compile(r"\{|\[\s*(?:[{\]]|$)")
_NO_HEADER = "it has no header row with a `question` (質問) column"


def decoded(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16, Shift_JIS or EUC-JP."""
    try:
        return decode(data)
    except SourceError as error:
        raise SourceError(f"{name}: {error}") from None


def read_rows(path: Path, *, headless: Sequence[str] = ()) -> list[Numbered]:
    """Each row with its line, under the English column names. `headless` names the columns of a table without any."""
    if not path.exists() or path.is_dir():
        raise SourceError(f"{path}: {'it is a folder, not a file' if path.is_dir() else 'there is no such file'}")
    try:
        check_file_size(path.stat().st_size)
        return list(_rows(path.read_bytes(), headless))
    except SourceError as error:
        raise SourceError(f"{path}{',' if str(error).startswith('line') else ':'} {error}") from None


def _rows(data: bytes, headless: Sequence[str]) -> Iterable[Numbered]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise SourceError("it is an old or password-protected Excel file; save it as .xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data)
    text = _CODE_FENCE.sub("", re.sub("\r+\n?", "\n", decode(data)).rstrip("\x1a"))
    start = _skip_between(text, 0)
    if start == len(text):
        return ()
    return _json_rows(text, start) if _OPENS_JSON.match(text, start) else _delimited_rows(text, headless)


def _column(name: object) -> str:
    written = tidied(str(name or "")).lower()
    return "id" if written == "#" else _COLUMNS.get(_DECORATION.sub("", written), written)


def _skip_between(text: str, at: int) -> int:
    gap = _BETWEEN_OBJECTS.match(text, at)
    return gap.end() if gap else at


def _json_rows(text: str, at: int) -> Iterator[Numbered]:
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
            raise SourceError(f'line {line}: it must be an object, as in {{"question": "…", "provisions": ["…"]}}')
        yield line, {_column(name): cell for name, cell in row.items()}
        at = _skip_between(text, end)
    if is_array:
        raise SourceError("its JSON array is not closed; the file may have been cut short")


def _delimited_rows(text: str, headless: Sequence[str]) -> Iterable[Numbered]:
    """The delimiter is the one that parts some early line into the most known column names."""
    lines = io.StringIO(text).readlines()
    known, line, delimiter = max(
        (_known_columns(next(csv.reader([written[:10_000]], delimiter=delimiter), [])), -index, delimiter)
        for index, written in enumerate(lines[:_MOST_TITLE_ROWS])
        for delimiter in _DELIMITERS
    )
    if known:
        return _under_header(_records(lines, -line, delimiter))
    if not headless:
        raise SourceError(_NO_HEADER)
    cells = (written.rstrip("\n").split("\t") for written in lines)
    return [(number, dict(zip(headless, some, strict=False))) for number, some in enumerate(cells, 1)]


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


def _known_columns(cells: Sequence[Any]) -> int:
    """0 for a row that is no header."""
    names = {_column(cell) for cell in cells} & _NAMES.keys()
    return len(names) if "question" in names else 0


def _under_header(records: Iterator[_Cells]) -> Iterator[Numbered]:
    line, cells = next(records)
    header = [_column(cell) for cell in cells]
    if twice := [name for name in _NAMES if header.count(name) > 1]:
        raise SourceError(f"line {line}: two columns both mean `{twice[0]}`; rename or remove one")
    for line, cells in records:
        filled = [index for index, cell in enumerate(cells) if cell is not None and tidied(str(cell))]
        is_comment = filled == [0] and str(cells[0]).startswith(("#", "※"))
        if not filled or is_comment or _known_columns(cells) > 1:
            continue
        if filled[-1] >= len(header):
            raise SourceError(f"line {line}: it has more cells than the header; quote a cell that holds the delimiter")
        yield line, {name: cells[index] if index in filled else None for index, name in enumerate(header)}


def _workbook_rows(data: bytes) -> Iterable[Numbered]:
    """The one visible sheet that holds questions."""
    found = {}
    for title, records in _sheets(data).items():
        known = [_known_columns(cells) for _, cells in islice(records, _MOST_TITLE_ROWS)]
        if any(known):
            found[title] = records[known.index(max(known)) :]
    if len(found) > 1:
        raise SourceError(f"several sheets hold questions ({', '.join(found)}); keep one, or hide the others")
    if not found:
        raise SourceError(_NO_HEADER)
    return _under_header(iter(*found.values()))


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
