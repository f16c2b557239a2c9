"""Web pages: e-Gov's old and new ones, municipal 例規集, and whatever else shows a law as a browser would."""

import re
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from lxml import etree

from jobun.errors import SourceError
from jobun.statute import limits, marks
from jobun.statute.builder import COLUMN_GAP
from jobun.statute.cells import Cell, span_count, unnested
from jobun.statute.numbering import appendix_key
from jobun.statute.readers.counters import counter
from jobun.statute.readers.cues import is_appendix, is_listed, is_quantity
from jobun.statute.readers.document import read_lines
from jobun.statute.readers.formulas import fraction, mathml_text
from jobun.statute.readers.lines import Break, Line, cell_of, row_of
from jobun.statute.readers.markup import Element, own_parts
from jobun.statute.readers.page_accounting import account_for_page, line_number
from jobun.statute.readers.reading import Reading
from jobun.statute.readers.styles import apply_sheets, is_unseen, shown_as, stacked_terms, words_of
from jobun.statute.readers.text import text_lines

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    "address", "article", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset",
    "figcaption", "figure", "form", "header", "hr", "li", "main", "ol", "p", "section", "summary", "table", "td",
    "th", "tr", "ul",
}  # fmt: skip
_ICON = re.compile("icon|ico_|spacer|blank|arrow|bullet|btn|button|logo|banner|emoji", re.IGNORECASE)
_LARGEST_ICON = 12
_LIST_TYPES = {"a": "lowerLetter", "A": "lowerLetter", "i": "lowerRoman", "I": "lowerRoman"}
# A line break in the source is no space between Japanese letters.
_SOURCE_BREAK = re.compile(r"(?<=[!-~])[ \t]*[\r\n][ \t\r\n]*(?=[!-~])|([ \t]*[\r\n][ \t\r\n]*)|[ \t]{2,}|\t")


def read_html(text: str) -> list[Reading]:
    page = parse_html(text)
    lines, warnings = page_lines(page)
    return read_lines(lines, " ".join(page.findtext(".//title", "").split()), warnings)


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


def page_lines(page: Element) -> tuple[list[Line], list[str]]:
    """With warnings of the words that they lack."""
    try:
        apply_sheets(page)
    except RecursionError:
        raise SourceError("its style sheet is nested too deeply") from None
    flow = _Flow()
    flow.visit(page)
    flow.end_line()
    lines = flow.lines[: flow.last_words]
    # A form is often nothing but its heading, as a link to a file.
    headed = {appendix_key(line.text) for line in lines if is_appendix(line)}
    forms = {appendix_key(line.text): line for line in flow.lines[flow.last_words :] if is_appendix(line)}
    linked = (line for key, line in forms.items() if key not in headed)
    lines += [line for heading in linked for line in (heading, Line(marks.FORM, place=heading.place))]
    return lines, account_for_page(page, flow.lines)


class _Flow:
    """Lays elements out as lines."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.last_words = 0
        """How many lines there are up to the last that is more than links, such as ページの先頭へ."""
        self._pieces: list[str] = []
        self._next = Line("")
        self._marker = ""
        self._is_typed = False
        self._line_number = 1
        self._lists = 0
        self._links = 0
        self._has_words = False

    def visit(self, element: Element) -> None:
        tag = shown_as(element)
        if is_unseen(element):
            return
        if terms := stacked_terms(element):
            self._write(fraction(*(_cell(term).text for term in terms)))
            return
        if tag in _BLOCKS or tag == "pre":
            self.end_line()
            self._line_number = line_number(element)
        if tag == "br":
            self.end_line(Break.LOOSE)
            self._line_number = max(self._line_number, line_number(element)) + bool(
                element.tail and element.tail[0] == "\n"
            )
        elif tag in ("sup", "sub"):
            words = words_of(element)
            self._write(marks.superscript(words) if tag == "sup" else marks.subscript(words))
        elif tag in ("img", "svg"):
            self._draw(element)
        elif tag == "math":
            self._write(mathml_text(element))
        elif tag == "pre":
            self._add(text_lines("".join(map(str, element.itertext())), self._line_number))
        elif tag == "table" and self._is_data(element):
            self._add([replace(row, level=self._lists or None) for row in _rows(element)])
        elif tag in _BLOCKS:
            self._next = replace(self._next, heading=tag in _HEADINGS)
            self._lists += tag in ("ol", "ul")
            self._visit_children(element)
            self._lists -= tag in ("ol", "ul")
            self.end_line()
        else:
            is_link = tag == "a" and element.get("href") is not None
            if is_link and not self._has_words and is_appendix(Line(words_of(element))):
                self.end_line()  # links to forms may stand side by side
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
        elif line.level is not None and is_listed(line):
            line = replace(line, unnumbered=True)
        self.lines.append(line)
        if self._has_words:
            self.last_words = len(self.lines)
        self._next, self._marker, self._has_words = Line("", break_), "", False

    def _has_own_label(self, line: Line) -> bool:
        """A list whose markers a style sheet hides has its numbers typed. The 45 of 45 日以内に is none of those."""
        if not is_listed(line):
            return False
        label = line.labels[0]
        if label.style != "1":
            return True
        is_spaced_as_label = line.text[len(label.printed) :].startswith(COLUMN_GAP) and not self._marker
        return not is_quantity(label, in_turn=True) and (self._is_typed or is_spaced_as_label)

    def _is_data(self, table: Element) -> bool:
        """Some tables only lay out a page, or its links to forms."""
        links = [words_of(link) for link in table.iterfind(".//a[@href]")]
        if links and is_appendix(Line(links[0])) and words_of(table).startswith(links[0]):
            return False
        if table.find(".//table") is None:
            return True
        is_announced = any(line.text.endswith("。") or is_appendix(line) for line in self.lines[-3:])
        has_columns = any(len(own_parts(row, "td", "th")) > 1 for row in own_parts(table, "tr"))
        starts = (Line(str(words).strip()[:40]) for words in table.itertext())
        return is_announced and has_columns and not any(line.label("条") and is_listed(line) for line in starts)

    def _visit_children(self, element: Element) -> None:
        self._write(element.text)
        number = _number(element.get("start"), 1) - 1
        is_typed = element.tag in ("ol", "ul") and _has_typed_numbers(element)
        for child in element:
            if child.tag == "li":
                self.end_line()
                number = _number(child.get("value"), number + 1)
                self._is_typed = is_typed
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


def _has_typed_numbers(items: Element) -> bool:
    """Whether the figures that start a list's items count them. A first paragraph has none."""
    lines = [Line(words_of(item)[:40].partition("\n")[0]) for item in items.iterfind("li")]
    labels = [line.label("1") if is_listed(line) else None for line in lines]
    typed = [label for label in labels if label]
    if not typed or not all(labels[1:]) or all(is_quantity(label, in_turn=False) for label in typed):
        return False
    return all(later.follows(earlier.through or earlier.numbers) for earlier, later in pairwise(typed)) and (
        len(typed) > 1 or typed[0].numbers <= (2,) or items.tag == "ul"
    )


def _rows(table: Element) -> list[Line]:
    rows = [[caption] for caption in own_parts(table, "caption")]
    nested = [list(map(_cell, row)) for row in rows]
    for part, shown in groupby((row for row in own_parts(table, "tr") if not is_unseen(row)), Element.getparent):
        group = [] if part is not None and is_unseen(part) else [own_parts(row, "td", "th") for row in shown]
        rows += group
        nested += [[_cell(cell, len(group) - index) for cell in row] for index, row in enumerate(group)]
    places = [
        f"line {line_number(row[0] if row else table)}"
        for row, cells in zip(rows, nested, strict=True)
        for _ in unnested([cells])
    ]
    flat = unnested(nested)
    # Rows without words are dropped, so a merged cell must not count them.
    filled = [0, *accumulate(any(cell.text for cell in row) for row in flat)]
    return [
        row_of([cell._replace(rows=filled[at + cell.rows] - filled[at]) for cell in row], places[at])
        for at, row in enumerate(flat)
        if filled[at + 1] > filled[at]
    ]


def _cell(cell: Element, rows_left: int = 1) -> Cell:
    """A rowspan of 0 takes all the rows that are left in its group."""
    flow = _Flow()
    flow.visit(cell)
    flow.end_line()
    rows = rows_left if cell.get("rowspan", "").strip() == "0" else span_count(cell.get("rowspan"))
    return cell_of(flow.lines, rows, span_count(cell.get("colspan")))


def _number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch("[0-9]{1,7}", attribute) else default
