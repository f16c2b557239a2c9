"""Reads the `Law` element of e-Gov's XML schema."""

import re

from lxml import etree

from jobun.statute import marks
from jobun.statute.builder import COLUMN_GAP, LawBuilder, TextBuilder
from jobun.statute.cells import Cell, span_count, unnested
from jobun.statute.model import Law, LawInfo
from jobun.statute.numbering import law_number, numbered, subitem_label
from jobun.statute.readers.markup import Element

_DIVISIONS = {"Part": "編", "Chapter": "章", "Section": "節", "Subsection": "款", "Division": "目"}
_APPENDICES = {
    "AppdxTable": "別表",
    "AppdxNote": "別記",
    "AppdxStyle": "様式",
    "AppdxFormat": "書式",
    "AppdxFig": "別図",
    "Appdx": "付録",
    "SupplProvisionAppdxTable": "別表",
    "SupplProvisionAppdxStyle": "様式",
    "SupplProvisionAppdx": "付録",
}
_ITEM_DEPTHS = {"Item": 0} | {f"Subitem{depth}": depth for depth in range(1, 11)}
_PICTURED = {"ArithFormula": marks.FORMULA, "Style": marks.FORM, "Format": marks.FORM}
_LAYOUT = re.compile(r"(?<![ \t])[ \t]*+[\r\n]\s*")


def read_law_element(root: Element, law_id: str) -> Law:
    """The law, undated. `root` is changed: it loses its ruby readings and gains our marks."""
    etree.strip_elements(root, "Rt", with_tail=False)
    _write_marks(root)
    law = LawBuilder()
    for part in root.iterfind("LawBody/*"):
        law.close_supplements()
        if part.tag == "SupplProvision":
            law.open_supplement(part.get("AmendLawNum", ""), excerpt=part.get("Extract") == "true")
        if part.tag in ("MainProvision", "SupplProvision"):
            _read_structure(part, law)
        elif part.tag in _APPENDICES:
            _read_appendix(part, law)
        elif part.tag == "Preamble":
            text = TextBuilder()
            text.add_lead("\n".join(filter(None, map(_words, part.iterfind("Paragraph/*")))))
            law.add_appendix("", text, "前文")
    title = root.find("LawBody/LawTitle")
    short_titles = tuple(filter(None, ("" if title is None else title.get("Abbrev", "")).split(",")))
    info = LawInfo(law_id, _words(title), law_number(_words(root.find("LawNum"))), short_titles=short_titles)
    return law.build(info, "\n".join(map(_words, root.iterfind("LawBody/EnactStatement"))))


def _write_marks(root: Element) -> None:
    # Innermost first, for an exponent may have an index.
    for element in reversed(list(root.iter("Sup", "Sub"))):
        words = "".join(map(str, element.itertext()))
        del element[:]
        element.text = marks.superscript(words) if element.tag == "Sup" else marks.subscript(words)
    for figure in root.iter("Fig"):
        before = figure.getprevious()
        # The pages of one form are one omission.
        if before is None or before.tag != "Fig" or (before.tail or "").strip():
            figure.text = _PICTURED.get(next(figure.iterancestors()).tag, marks.FIGURE) + _words(figure)
    for element in root.iter(*_PICTURED):
        if not _words(element) and not _is_in_deleted_form(element):
            element.text = _PICTURED[element.tag]


def _is_in_deleted_form(element: Element) -> bool:
    return any(_words(appendix).endswith("削除") for appendix in element.iterancestors(*_APPENDICES))


def _read_structure(parent: Element, law: LawBuilder) -> None:
    for place, child in enumerate(parent.iterchildren(etree.Element), 1):
        if child.tag in _DIVISIONS:
            title = re.sub(r"^第\S+\s+", "", _words(child.find(f"{child.tag}Title")))
            law.open_division(_keys(child, _DIVISIONS[child.tag], place)[0], title)
            _read_structure(child, law)
        elif child.tag == "Article":
            article, through = _keys(child, "条", place)
            caption = _caption(child.find("ArticleCaption"))
            paragraphs = child.findall("Paragraph")
            for paragraph in paragraphs[-1:]:
                # 道路交通法 notes the penalties after each article.
                paragraph.extend(child.findall("SupplNote"))
            for count, paragraph in enumerate(paragraphs, 1):
                _read_paragraph(paragraph, count, law, article, caption, through)
        elif child.tag == "Paragraph":
            _read_paragraph(child, place, law, "", "", "")
        elif child.tag in _APPENDICES:
            _read_appendix(child, law)


def _read_paragraph(paragraph: Element, count: int, law: LawBuilder, article: str, caption: str, through: str) -> None:
    text = TextBuilder()
    for child in paragraph.iterchildren(etree.Element):
        if child.tag == "ParagraphSentence":
            text.add_lead(_words(child))
        elif child.tag == "ParagraphCaption":
            caption = _caption(child)
        elif child.tag != "ParagraphNum":
            text.close_items()
            _read_block(child, text)
    number = re.match(r"[0-9]{1,6}", paragraph.get("Num", ""))
    law.add_paragraph(article, int(number[0]) if number else count, text, caption, through)


def _read_appendix(appendix: Element, law: LawBuilder) -> None:
    text, title = TextBuilder(), ""
    for child in appendix.iterchildren(etree.Element):
        if child.tag in (f"{appendix.tag}Title", "ArithFormulaNum", "RelatedArticleNum"):
            title += _words(child)
        else:
            text.close_items()
            _read_block(child, text)
    law.add_appendix(title, text, _APPENDICES[appendix.tag])


def _read_block(block: Element, text: TextBuilder) -> None:
    tag = block.tag
    if tag in _ITEM_DEPTHS:
        _read_item(block, text)
    elif tag == "Table":
        rows = list(map(_cells, block.iterchildren(etree.Element)))
        text.add_table(rows if block.find(".//Table") is None else unnested(_with_inner_rows(block, rows)))
    elif tag == "AmendProvision":
        text.add_amendment("\n".join(filter(None, map(_words, block.iterchildren(etree.Element)))))
    elif tag == "Remarks" or tag.endswith(("Sentence", "Title")) or len(block) == 0 or _has_own_words(block):
        text.add_line(_words(block))
    else:
        for child in block.iterchildren(etree.Element):
            _read_block(child, text)


def _has_own_words(block: Element) -> bool:
    return any((words or "").strip() for words in (block.text, *(child.tail for child in block)))


def _cells(row: Element) -> list[Cell]:
    """Some tables merge cells by leaving out the rule above one, where the rest of its row has a rule."""
    is_ruled = any(cell.get("BorderTop") != "none" for cell in row)
    return [
        Cell(
            _words(cell),
            span_count(cell.get("rowspan")),
            span_count(cell.get("colspan")),
            continues=is_ruled and cell.get("BorderTop") == "none",
        )
        for cell in row
    ]


def _with_inner_rows(table: Element, rows: list[list[Cell]]) -> list[list[Cell]]:
    for row, cells in zip(table.iterchildren(etree.Element), rows, strict=True):
        for at, element in enumerate(row):
            first, *below = _stacked(element) or [""]
            cells[at] = cells[at]._replace(text=first, below=tuple(below))
    return rows


def _stacked(element: Element) -> list[str]:
    """Its words, with each row of a table in it apart."""
    if element.find(".//TableRow") is None or _has_own_words(element):
        return list(filter(None, [_words(element)]))
    return [words for child in element.iterchildren(etree.Element) for words in _stacked(child)]


def _read_item(item: Element, text: TextBuilder) -> None:
    depth = _ITEM_DEPTHS[item.tag]
    title, body = item.find(f"{item.tag}Title"), item.find(f"{item.tag}Sentence")
    label = _words(title)
    key, through = (subitem_label(label), "") if depth else _keys(item, "号", len(text.items) + 1)
    text.add_item(depth, key or f"({item.get('Num')})", label, _words(body), through)
    for child in item.iterchildren(etree.Element):
        if child is not title and child is not body:
            text.close_items(depth + 1)
            _read_block(child, text)


def _keys(element: Element, unit: str, place: int) -> tuple[str, str]:
    """Its key, and the last key of a range: Num="19:28" is 第19条 and 第28条."""
    ends = [re.findall("[0-9]{1,6}", end[:60]) for end in element.get("Num", "").split(":")]
    return numbered(ends[0] or [str(place)], unit), numbered(ends[-1], unit) if len(ends) > 1 and ends[-1] else ""


def _caption(element: Element | None) -> str:
    caption = _words(element)
    return caption[1:-1] if caption[:1] in "（(〔" and caption[-1:] in "）)〕" else caption


def _words(element: Element | None) -> str:
    """The element's text on one line: sentences run on, and columns and labels are set apart."""
    if element is None:
        return ""
    if len(element) == 0:
        text = element.text or ""
    elif element.tag == "Sentence" or (element.text or "").strip() or element[0].tag in ("Ruby", "Sup", "Sub", "Line"):
        text = "".join(map(str, element.itertext()))
    else:
        text, previous = "", ""
        for child in element.iterchildren(etree.Element):
            if words := _words(child) + (child.tail or "").strip():
                runs_on = not text or (child.tag == previous == "Sentence" and text.endswith("。"))
                text += words if runs_on else COLUMN_GAP + words
                previous = child.tag
    return (_LAYOUT.sub("", text) if "\n" in text or "\r" in text else text).strip()
