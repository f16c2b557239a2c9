"""Web pages: e-Gov's old and new ones, municipal 例規集, and whatever else shows a law as a browser would."""

import re
from dataclasses import replace
from itertools import accumulate

from lxml import etree

from jobun.errors import SourceError
from jobun.statute import limits, marks
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.cells import Cell, span_count
from jobun.statute.numbering import appendix_key
from jobun.statute.readers.counters import counter
from jobun.statute.readers.cues import is_appendix, is_listed, is_quantity
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.formulas import mathml_text
from jobun.statute.readers.lines import Break, Line, row_of
from jobun.statute.readers.markup import Element
from jobun.statute.readers.reading import Reading
from jobun.statute.readers.text import text_lines

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    "address", "article", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset",
    "figcaption", "figure", "form", "header", "hr", "li", "main", "ol", "p", "section", "summary", "table", "td",
    "th", "tr", "ul",
}  # fmt: skip
_UNSEEN = {
    "aside", "button", "del", "footer", "head", "iframe", "nav", "noscript", "rp", "rt", "s", "script", "select",
    "strike", "style", "template",
}  # fmt: skip
_SITE_PARTS = {"secondary", "sidebar", "side", "footer", "breadcrumb", "breadcrumbs", "menu", "navi", "pagetop"}
_HIDDEN = re.compile(r"display\s*:\s*none|text-decoration(-line)?\s*:[^;]*line-through")
_ICON = re.compile("icon|ico_|spacer|blank|arrow|bullet|btn|button|logo|banner|emoji", re.IGNORECASE)
_LARGEST_ICON = 12
_LIST_TYPES = {"a": "lowerLetter", "A": "lowerLetter", "i": "lowerRoman", "I": "lowerRoman"}
# A line break in the source is no space between Japanese letters.
_SOURCE_BREAK = re.compile(r"(?<=[!-~])[ \t]*[\r\n][ \t\r\n]*(?=[!-~])|([ \t]*[\r\n][ \t\r\n]*)|[ \t]{2,}|\t")


def read_html(text: str) -> list[Reading]:
    page = parse_html(text)
    return read_lines(page_lines(page), " ".join(page.findtext(".//title", "").split()))


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(text.encode(errors="replace") + b"<p></p>", parser)
    # The parser stops at its limits without raising, which would lose the rest of the law.
    for error in parser.error_log:
        if error.level == etree.ErrorLevels.FATAL:
            deep = "depth" in error.message
            raise SourceError(
                limits.TOO_DEEP if deep else f"it is broken HTML: {' '.join(error.message.split())[:100]}"
            )
    if page is None:
        raise SourceError("it is a web page without text")
    return page


def page_lines(page: Element) -> list[Line]:
    flow = _Flow()
    flow.visit(page)
    flow.end_line()
    lines = flow.lines[: flow.last_words]
    # A form is often nothing but its heading, as a link to a file.
    headed = {appendix_key(line.text) for line in lines if is_appendix(line)}
    forms = {appendix_key(line.text): line for line in flow.lines[flow.last_words :] if is_appendix(line)}
    linked = (line for key, line in forms.items() if key not in headed)
    return lines + [line for heading in linked for line in (heading, Line(marks.FORM, place=heading.place))]


class _Flow:
    """Lays elements out as lines."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.last_words = 0
        """How many lines there are up to the last that is more than links, such as ページの先頭へ."""
        self._pieces: list[str] = []
        self._next = Line("")
        self._marker = ""
        self._count = 0
        self._line_number = 1
        self._lists = 0
        self._links = 0
        self._has_words = False

    def visit(self, element: Element) -> None:
        tag = element.tag
        if _is_unseen(element):
            return
        if tag in _BLOCKS or tag == "pre":
            self.end_line()
            self._line_number = _line_number(element)
        if tag == "br":
            self.end_line(Break.LOOSE)
            self._line_number = max(self._line_number, _line_number(element)) + bool(
                element.tail and element.tail[0] == "\n"
            )
        elif tag in ("sup", "sub"):
            words = "".join(map(str, element.itertext()))
            self._write(marks.superscript(words) if tag == "sup" else marks.subscript(words))
        elif tag in ("img", "svg"):
            self._draw(element)
        elif tag == "math":
            self._write(mathml_text(element))
        elif tag == "pre":
            self._add(text_lines("".join(map(str, element.itertext())), self._line_number))
        elif tag == "table" and element.find(".//table") is None:
            self._add([replace(row, level=self._lists or None) for row in _rows(element)])
        elif tag in _BLOCKS:
            self._next = replace(self._next, heading=tag in _HEADINGS)
            self._lists += tag in ("ol", "ul")
            self._visit_children(element)
            self._lists -= tag in ("ol", "ul")
            self.end_line()
        else:
            is_link = tag == "a" and element.get("href") is not None
            self._links += is_link
            self._visit_children(element)
            self._links -= is_link

    def end_line(self, break_: Break = Break.FIRM) -> None:
        text = _SOURCE_BREAK.sub(lambda found: "" if found[1] else " ", "".join(self._pieces)).strip()
        self._pieces.clear()
        if not text:
            self._next = replace(self._next, break_=Break.FIRM)
            return
        line = replace(self._next, text=text, place=f"line {self._line_number}")
        if line.level is not None and self._has_own_label(line):
            line = replace(line, level=None, indent=line.level)
        elif self._marker:
            line = replace(line, text=self._marker + COLUMN_GAP + text)
        self.lines.append(line)
        if self._has_words:
            self.last_words = len(self.lines)
        self._next, self._marker, self._has_words = Line("", break_), "", False

    def _has_own_label(self, line: Line) -> bool:
        """A list whose markers a style sheet hides has its numbers typed. The 45 of 45 日以内に is none of those."""
        if not is_listed(line):
            return False
        label = line.labels[0]
        # Paragraphs are numbered from the second.
        in_turn = label.numbers[0] - self._count in (0, 1)
        return label.style != "1" or not (is_quantity(label, in_turn=in_turn) or (self._marker and not in_turn))

    def _visit_children(self, element: Element) -> None:
        self._write(element.text)
        number = _number(element.get("start"), 1) - 1
        for child in element:
            if child.tag == "li":
                self.end_line()
                number = _number(child.get("value"), number + 1)
                self._count = number
                style = _LIST_TYPES.get(element.get("type", ""), "decimal")
                self._marker = counter(number, style) + "." if element.tag == "ol" else ""
                self._next = Line("", level=max(0, self._lists - 1))
            self.visit(child)
            if child.tag == "li":
                self._next, self._marker = Line(""), ""
            self._write(child.tail)

    def _write(self, text: str | None) -> None:
        if text:
            self._pieces.append(text)
            self._has_words |= not self._links and bool(text.strip(" \t\r\n\u3000|｜/[]"))

    def _draw(self, picture: Element) -> None:
        """A letter that fonts lack is set as a picture with the letter as its `alt`; a form, with its heading."""
        letter = picture.get("alt", "").strip()
        sizes = (_number(picture.get(side), _LARGEST_ICON + 1) for side in ("width", "height"))
        names = picture.get("src", "")[:200].rpartition("/")[2] + picture.get("class", "")
        if len(letter) == 1 and letter.isalpha() and letter != "図":
            self._write(letter)
        elif is_appendix(Line(letter)) and not (self.lines and self.lines[-1].text.startswith(letter)):
            self._pieces.append(letter)
        elif not (self._links or min(sizes) <= _LARGEST_ICON or _ICON.search(names) or picture.get("aria-hidden")):
            # One that ends the page is the site's, unless the law has announced it.
            before = self.lines[-1] if self.lines else Line("")
            self._has_words |= is_appendix(before) or bool(re.search("[図式]|次の", before.text))
            self._pieces.append(marks.FIGURE)

    def _add(self, lines: list[Line]) -> None:
        self.end_line()
        self.lines += lines
        self.last_words = len(self.lines)


def _line_number(element: Element) -> int:
    """In the Markdown that the page was made from, if it was."""
    typed = next((at.get("data-line") for at in (element, *element.iterancestors()) if at.get("data-line")), None)
    return _number(typed, element.sourceline or 1)  # type: ignore[arg-type]


def _rows(table: Element) -> list[Line]:
    rows = [[caption] for caption in table.iter("caption")]
    rows += [list(row.iter("td", "th")) for row in table.iter("tr") if not _is_unseen(row)]
    texts = [list(map(_cell_text, row)) for row in rows]
    # Rows without words are dropped, so a merged cell must not count them.
    filled = [0, *accumulate(map(any, texts))]
    lines = []
    for at, row in enumerate(rows):
        ends = (filled[min(len(rows), at + span_count(cell.get("rowspan")))] for cell in row)
        spans = zip(texts[at], ends, (span_count(cell.get("colspan")) for cell in row), strict=True)
        if any(texts[at]):
            cells = [Cell(text, end - filled[at], columns) for text, end, columns in spans]
            lines.append(row_of(cells, f"line {_line_number(row[0])}"))
    return lines


def _cell_text(cell: Element) -> str:
    flow = _Flow()
    flow.visit(cell)
    return "\n".join(line.text for line in flow.lines)


def _is_unseen(element: Element) -> bool:
    if element.tag in _UNSEEN or element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return True
    names = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    return element.tag != "body" and not _SITE_PARTS.isdisjoint(names)


def _number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch("[0-9]{1,7}", attribute) else default
