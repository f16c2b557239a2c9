"""Word files (.docx), with the numbers that Word prints but does not store. Tracked changes count as accepted."""

import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby

from lxml import etree

from jobun.errors import SourceError
from jobun.statute import limits, marks
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.cells import Cell, span_count, unnested
from jobun.statute.files import UNPACKING_ERRORS
from jobun.statute.readers.cues import is_listed
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.formulas import field_text, omml_text
from jobun.statute.readers.lines import Break, Line, cell_of, row_of
from jobun.statute.readers.markup import Element, local_name, own_parts, parse_xml
from jobun.statute.readers.reading import Reading, listed, quoted
from jobun.statute.readers.word_lists import Lists
from jobun.statute.readers.word_shifts import shift_of
from jobun.statute.readers.word_values import attribute_of, integer, value_of

_UNPRINTED = (
    "{*}del",
    "{*}moveFrom",
    "{*}rt",
    "{*}Fallback",
    "{*}pPrChange",
    "{*}rPrChange",
    "{*}tabs",
)
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The letters of the Symbol font that rules use, by their codes.
_SYMBOLS = {
    "B4": "×",
    "B8": "÷",
    "B1": "±",
    "A3": "≦",
    "B3": "≧",
    "2B": "+",
    "2D": "−",
    "3D": "=",
    "B0": "°",
    "B7": "・",
}
_UNSEEN = ("vanish", "strike", "dstrike")
_LEFT_OUT = {
    "txbxContent": "text boxes left out",
    "footnoteReference": "footnotes left out",
    "endnoteReference": "endnotes left out",
    "altChunk": "embedded documents left out",
}


def read_word(data: bytes) -> list[Reading]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as package:
            names = _part_names(_part(package, "[Content_Types].xml", len(data)))
            if names[0] not in package.namelist():
                raise SourceError("it is a zip or Office file but no Word document; name an archive .zip")
            body, styles, numbering = (_part(package, name, len(data)) for name in names)
    except UNPACKING_ERRORS:
        raise SourceError("it is a damaged Word file") from None
    document = _Document(styles, numbering)
    lines = list(document.lines(body))
    return read_lines(lines, "", [warning for found in document.left_out.items() for warning in listed(*found)])


def _part_names(types: Element) -> list[str]:
    """Of the text, the styles and the numbering. Word on the web saves them as document2.xml and the like."""
    parts = [(entry.get("ContentType", ""), entry.get("PartName", "").lstrip("/")) for entry in types]
    own = [(kind, name) for kind, name in parts if "word" in kind and name and "glossary" not in name]
    return [
        next((name for kind, name in own if kind.endswith(f".{ending}+xml")), f"word/{usual}.xml")
        for ending, usual in (("main", "document"), ("styles", "styles"), ("numbering", "numbering"))
    ]


def _part(package: zipfile.ZipFile, name: str, packed: int) -> Element:
    if name not in package.namelist():
        return etree.Element("missing")
    size = package.getinfo(name).file_size
    limits.check_file_size(size)
    limits.check_expansion(size, packed)
    with package.open(name) as part:
        return parse_xml(part.read(size), None)


class _Document:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {attribute_of(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._lists = Lists(numbering)
        self._paragraphs = 0
        self.left_out: dict[str, list[str]] = {}
        """What the document shows and the lines lack, with the place of each, by its kind."""

    def lines(self, root: Element) -> Iterator[Line]:
        for paragraph in root.xpath("//*[local-name()='pPr']/*/*[local-name()='del' or local-name()='moveFrom']/../.."):  # type: ignore[union-attr]
            paragraph.clear()  # type: ignore[union-attr]
        etree.strip_elements(root, *_UNPRINTED)
        return self._blocks(root)

    def _blocks(self, parent: Element) -> Iterator[Line]:
        for block in parent:
            if local_name(block) == "p":
                yield from self._paragraph(block)
            elif local_name(block) == "tbl":
                yield from self._table(block)
            elif local_name(block) in _LEFT_OUT:
                self._leave_out(block)
            else:
                yield from self._blocks(block)

    def _table(self, table: Element) -> list[Line]:
        rows, places, inside = [], [], list[Line]()
        for row in own_parts(table, "{*}tr"):
            skipped = integer(value_of(row, "trPr/gridBefore"))
            rows.append([Cell("", columns=skipped)] * bool(skipped))
            for cell in own_parts(row, "{*}tc"):
                lines = list(self._blocks(cell))
                continues = cell.find("{*}tcPr/{*}vMerge") is not None and value_of(cell, "tcPr/vMerge") != "restart"
                rows[-1].append(cell_of(lines, 1, span_count(value_of(cell, "tcPr/gridSpan")), continues=continues))
                inside += lines
            places += [self._place] * len(unnested(rows[-1:]))
        is_frame = all(len(row) == 1 for row in rows) or any(line.label("条") and is_listed(line) for line in inside)
        if is_frame and any(line.cells for line in inside):
            return inside
        return list(map(row_of, unnested(rows), places))

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        self._paragraphs += 1
        formats = self._formats(paragraph, "pPr/pStyle")
        style = " ".join(value_of(entry, "name") for entry in formats[1:2]).lower()
        if style.startswith("toc"):
            return
        label, level = self._lists.label(formats)
        first, *others = _with_fields(self._pieces(paragraph, formats[1:])).split("\n")
        if not first.strip() and not others and self._is_unseen(paragraph.find("{*}pPr"), formats[1:]):
            return  # struck out with its number
        text = COLUMN_GAP.join(filter(None, (label, first.strip())))
        is_bullet = label is None
        yield Line(
            text, Break.FIRM, level, level if is_bullet else None, style.startswith("heading"), place=self._place
        )
        yield from (Line(other, Break.LOOSE, level, place=self._place) for other in others)

    @property
    def _place(self) -> str:
        """A Word file does not say where its pages end."""
        return f"paragraph {self._paragraphs}"

    def _pieces(self, parent: Element, styles: list[Element]) -> Iterator[tuple[str, str]]:
        """The kind and the words of each thing that is printed, or that is part of a field."""
        for child in parent:
            name = local_name(child)
            if name in _LEFT_OUT:
                self._leave_out(child)
            elif name == "oMath":
                yield "t", omml_text(child)
            elif name == "t":
                yield shift_of(self._formats(parent, "rPr/rStyle"), child.text or "") or "t", child.text or ""
            elif name in ("drawing", "pict", "object"):
                yield from self._picture(child)
            elif name == "instrText":
                yield name, child.text or ""
            elif name == "fldChar":
                yield attribute_of(child, "fldCharType"), ""
            elif name == "fldSimple" and (shown := field_text(attribute_of(child, "instr"))):
                yield "t", shown
            elif name == "sym":
                is_symbol = attribute_of(child, "font") == "Symbol"
                yield "t", _SYMBOLS.get(attribute_of(child, "char")[-2:].upper() * is_symbol, "\ufffd")
            elif name in _SIGNS:
                yield "t", _SIGNS[name]
            elif name not in ("pPr", "rPr") and not (name == "r" and self._is_unseen(child, styles)):
                yield from self._pieces(child, styles)

    def _picture(self, frame: Element) -> Iterator[tuple[str, str]]:
        """Lines and boxes that show nothing else are ornament."""
        for box in frame.iter("{*}txbxContent"):
            self._leave_out(box)
        if next(frame.iter("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds"), None) is not None:
            is_formula = any("Equation" in one.get("ProgID", "") for one in frame.iter("{*}OLEObject"))
            yield "t" if frame.find("{*}anchor") is None else "floating", marks.FORMULA if is_formula else marks.FIGURE

    def _is_unseen(self, run: Element | None, styles: list[Element]) -> bool:
        """Hidden or struck out, by the nearest format that says either way."""
        formats = [*(self._formats(run, "rPr/rStyle") if run is not None else ()), *styles]
        for effect in _UNSEEN:
            said = (found for entry in formats if (found := entry.find("{*}rPr/{*}" + effect)) is not None)
            if (nearest := next(said, None)) is not None and attribute_of(nearest, "val") not in ("0", "false", "off"):
                return True
        return False

    def _leave_out(self, element: Element) -> None:
        words = "".join(found.text or "" for found in element.iter("{*}t")).strip()
        if words or local_name(element) != "txbxContent":
            where = f"{quoted(words)} ({self._place})" if words else self._place
            self.left_out.setdefault(_LEFT_OUT[local_name(element)], []).append(where)

    def _formats(self, element: Element, style: str) -> list[Element]:
        """The paragraph or run, its style, and the styles that one is based on."""
        formats, name = [element], value_of(element, style)
        while name in self._styles and self._styles[name] not in formats:
            formats.append(self._styles[name])
            name = value_of(formats[-1], "basedOn")
        return formats


def _with_fields(pieces: Iterator[tuple[str, str]]) -> str:
    """A field stores what it shows after its instruction, except an EQ field, which is drawn from the instruction."""
    printed: list[str] = []
    fields: list[tuple[int, list[str]]] = []
    floating = ""
    for kind, words in _with_runs_joined(pieces):
        if kind in ("t", "baseline"):
            printed.append(words)
        elif kind in ("superscript", "subscript"):
            printed.append(marks.superscript(words) if kind == "superscript" else marks.subscript(words))
        elif kind == "floating":
            floating = words
        elif kind == "begin":
            fields.append((len(printed), []))
        elif kind == "instrText" and fields:
            fields[-1][1].append(words)
        elif kind == "end" and fields:
            start, instruction = fields.pop()
            if shown := field_text("".join(instruction)):
                printed[start:] = [shown]
    return "".join(printed) + floating


def _with_runs_joined(pieces: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Word splits runs at will, and an exponent is one however it is split."""
    for kind, run in groupby(pieces, lambda piece: piece[0]):
        texts = [words for _, words in run]
        yield from ((kind, words) for words in (["".join(texts)] if kind.endswith("script") else texts))
