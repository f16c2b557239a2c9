"""Writes a 新旧対照表 as a web page and as a Word file."""

import io
import re
import zipfile
from functools import cache
from typing import TYPE_CHECKING

from jobun.index.browsing.drafting.table_rows import ComparisonTable
from jobun.plumbing.controls import without_controls

if TYPE_CHECKING:
    from jinja2 import Environment

WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_WORD_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package.rels.xml",
    "word/_rels/document.xml.rels": "document.rels.xml",
    "word/document.xml": "document.xml",
    "word/styles.xml": "styles.xml",
    "word/settings.xml": "settings.xml",
    "word/footer.xml": "footer.xml",
}
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def html_file(table: ComparisonTable) -> str:
    return _render("table.html", table)


def word_file(table: ComparisonTable) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, template in _WORD_PARTS.items():
            archive.writestr(name, re.sub(r">\n\s*<", "><", _render(f"word/{template}", table)))
    return packed.getvalue()


def _render(template: str, table: ComparisonTable) -> str:
    return _NOT_IN_XML.sub("\ufffd", without_controls(_templates().get_template(template).render(table=table)))


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True)
