"""Word files (.docx), with the numbers that Word prints but does not store. Tracked changes count as accepted."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO

from lxml import etree

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.files import UNPACKING_ERRORS
from jobun.statute.model import Law
from jobun.statute.readers.counters import counter
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.lines import Break, Line, row_of
from jobun.statute.readers.markup import Element, parse_xml

_BODY = "word/document.xml"
_UNPRINTED = (
    "{*}del",
    "{*}moveFrom",
    "{*}rt",
    "{*}Fallback",
    "{*}pPrChange",
    "{*}rPrChange",
    "{*}tabs",
    "{*}txbxContent",
)
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LEVELS = 9


def read_word(data: bytes) -> Law:
    try:
        with zipfile.ZipFile(BytesIO(data)) as package:
            if _BODY not in package.namelist():
                raise SourceError("it is a zip or Office file but no Word document; name an archive .zip")
            body, styles, numbering = (
                _part(package, name, len(data)) for name in (_BODY, "word/styles.xml", "word/numbering.xml")
            )
    except UNPACKING_ERRORS:
        raise SourceError("it is a damaged Word file") from None
    return read_lines(_Document(styles, numbering).lines(body))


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
        self._styles = {_attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._lists = {_attribute(entry, "numId"): entry for entry in numbering.iterfind("{*}num")}
        self._schemes = {_attribute(entry, "abstractNumId"): entry for entry in numbering.iterfind("{*}abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def lines(self, root: Element) -> Iterator[Line]:
        for paragraph in root.xpath("//*[local-name()='pPr']/*/*[local-name()='del' or local-name()='moveFrom']/../.."):  # type: ignore[union-attr]
            paragraph.clear()  # type: ignore[union-attr]
        etree.strip_elements(root, *_UNPRINTED)
        return self._blocks(root)

    def _blocks(self, parent: Element) -> Iterator[Line]:
        for block in parent:
            if _name(block) == "p":
                yield from self._paragraph(block)
            elif _name(block) == "tr":
                cells = (cell for cell in block.iter("{*}tc") if next(cell.iterancestors("{*}tr")) is block)
                yield row_of([[line.text for line in self._blocks(cell)] for cell in cells])
            else:
                yield from self._blocks(block)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        formats = self._formats(paragraph)
        style = " ".join(_value(entry, "name") for entry in formats[1:2]).lower()
        if style.startswith("toc"):
            return
        label, level = self._label(formats)
        first, *others = "".join(map(_run_text, paragraph.iter("{*}r"))).split("\n")
        text = COLUMN_GAP.join(filter(None, (label, first.strip())))
        is_bullet = label is None
        yield Line(text, indent=level, level=level if is_bullet else None, heading=style.startswith("heading"))
        yield from (Line(other, Break.LOOSE, level) for other in others)

    def _formats(self, paragraph: Element) -> list[Element]:
        """The paragraph, its style, and the styles that one is based on."""
        formats, name = [paragraph], _value(paragraph, "pPr/pStyle")
        while name in self._styles and self._styles[name] not in formats:
            formats.append(self._styles[name])
            name = _value(formats[-1], "basedOn")
        return formats

    def _label(self, formats: list[Element]) -> tuple[str | None, int]:
        """Counts the paragraph in its list. The label is None for a bullet and empty outside a list."""
        list_id = _inherited(formats, "pPr/numPr/numId")
        scheme = self._scheme(list_id)
        if scheme is None:
            return "", 0
        levels = {_integer(_attribute(entry, "ilvl")): entry for entry in scheme.iterfind("{*}lvl")}
        styled = (
            at for at, entry in levels.items() if _value(entry, "pStyle") == (_value(formats[0], "pPr/pStyle") or None)
        )
        level = _integer(_inherited(formats, "pPr/numPr/ilvl"), next(styled, 0))
        # Lists of one scheme count on together, unless one says where it starts.
        counts = self._counts.setdefault(scheme, {})
        for override in self._lists[list_id].iterfind("{*}lvlOverride"):
            at = _integer(_attribute(override, "ilvl"))
            if (replacement := override.find("{*}lvl")) is not None:
                levels[at] = replacement
            if at == level and (list_id, at) not in self._begun and (start := _value(override, "startOverride")):
                counts[at] = _integer(start) - 1
        self._begun.add((list_id, level))
        if level not in levels:
            return "", 0
        _count(counts, levels, level)
        if _value(levels[level], "numFmt") == "bullet":
            return None, level
        return re.sub(
            "%([1-9])", lambda at: _shown(counts, levels, int(at[1]) - 1), _value(levels[level], "lvlText")[:100]
        ), level

    def _scheme(self, list_id: str) -> Element | None:
        scheme = self._schemes.get(_value(self._lists[list_id], "abstractNumId")) if list_id in self._lists else None
        if scheme is not None and (link := _value(scheme, "numStyleLink")):
            return next((other for other in self._schemes.values() if _value(other, "styleLink") == link), None)
        return scheme


def _count(counts: dict[int, int], levels: dict[int, Element], level: int) -> None:
    counts[level] = counts.get(level, _integer(_value(levels[level], "start")) - 1) + 1
    for deeper in range(level + 1, _LEVELS):
        # Articles run on through the chapters by naming no level to restart after.
        if deeper in levels and level < _integer(_value(levels[deeper], "lvlRestart"), deeper):
            counts.pop(deeper, None)


def _shown(counts: dict[int, int], levels: dict[int, Element], level: int) -> str:
    if level not in levels:
        return ""
    return counter(counts.get(level, _integer(_value(levels[level], "start"))), _value(levels[level], "numFmt"))


def _run_text(run: Element) -> str:
    if run.find("{*}rPr/{*}vanish") is not None and _value(run, "rPr/vanish") not in ("0", "false"):
        return ""
    return "".join((child.text or "") if _name(child) == "t" else _SIGNS.get(_name(child), "") for child in run)


def _inherited(formats: list[Element], path: str) -> str:
    return next(filter(None, (_value(entry, path) for entry in formats)), "")


def _value(element: Element, path: str) -> str:
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    """Whatever its namespace, which differs between Word's two dialects."""
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), "")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _integer(text: str, default: int = 0) -> int:
    return int(text) if re.fullmatch("[0-9]{1,5}", text) else default
