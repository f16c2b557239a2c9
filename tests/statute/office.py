"""Small Word and PDF files, made the way those formats store a law."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(files):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def word_file(body, numbering="", styles=""):
    parts = {"document": f"<w:body>{body}</w:body>", "numbering": numbering, "styles": styles}
    return zipped({f"word/{name}.xml": f"<w:{name} {NAMESPACE}>{xml}</w:{name}>" for name, xml in parts.items()})


def run(text):
    return f"<w:r><w:t>{escape(text)}</w:t></w:r>"


def paragraph(text, level=None, list_id=1):
    number = "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return f"<w:p><w:pPr>{number}</w:pPr>{run(text)}</w:p>"


def table_row(line):
    cells = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in line.split("\t"))
    return f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"


def level(index, style, text, start=1, more=""):
    values = f'<w:start w:val="{start}"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{index}">{values}{more}</w:lvl>'


def pdf_file(lines, header="", *, down=False, width=40, rows=30):
    """Wraps the lines onto numbered pages, in a Japanese font that every reader knows by name."""
    wrapped = [line[start : start + width] for line in lines for start in range(0, len(line), width)]
    pages = [wrapped[start : start + rows] for start in range(0, len(wrapped), rows)] or [[]]
    placed = []
    for number, page in enumerate(pages, 1):
        own = [("V", 540 - 16 * i, 760, row) if down else ("H", 60, 760 - 16 * i, row) for i, row in enumerate(page)]
        placed.append([*own, ("H", 60, 810, header), ("H", 280, 30, f"- {number} -")] if page else [])
    return pdf_pages(placed)


def pdf_pages(pages, drawing=""):
    """Each page is a list of (H or V, x, y, words). `drawing` is PDF's own code, put on every page."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-{}/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
        "/FontDescriptor<</FontBBox[0 -140 1000 860]>>>>]>>"
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    fonts = f"<</Font<</H{font.format('H')}/V{font.format('V')}>>>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/MediaBox[0 0 595 842]/Resources{fonts}>>"]
    for placed in pages:
        content = drawing + "".join(
            f"BT /{f} 10 Tf {x} {y} Td <{row.encode('utf-16-be').hex()}> Tj ET\n" for f, x, y, row in placed
        )
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()
