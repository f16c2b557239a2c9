"""Tells a file's format from its content and hands it to its reader, which is imported only then."""

import re

from jobun.errors import SourceError
from jobun.statute.readers.reading import Reading

_SAVE_AS = "save it as .docx, PDF or text"
_REFUSED = {
    b"\xd0\xcf\x11\xe0": f"it is an old or password-protected Office or Ichitaro file; {_SAVE_AS}",
    b"{\\rtf": f"it is an RTF file; {_SAVE_AS}",
    b"\x89PNG": "it is a picture; Jobun needs text",
    b"\xff\xd8\xff": "it is a picture; Jobun needs text",
    b"7z\xbc\xaf": "it is a 7z archive; unpack it first",
    b"Rar!": "it is a RAR archive; unpack it first",
    b"From: <Saved by": "it is a single-file web archive; save the page as HTML",
}
_MARKUP = {".tex": "LaTeX", ".rst": "reStructuredText", ".adoc": "AsciiDoc", ".org": "Org", ".typ": "Typst"}
_LATEX = re.compile(r"^\s*\\(documentclass|usepackage|item\b|(begin|chapter|(sub)*section)\*?\{)", re.MULTILINE)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "euc_jp", "euc_jis_2004"]
_JAPANESE_IN_UTF8 = re.compile(rb"(?:[\xe3-\xe9][\x80-\xbf]{2}){8}")
_HTML = re.compile(r"<(!doctype\s+html|html|head|body|meta|div|p|h1|table|section|main)[\s>]", re.IGNORECASE)
_EGOV = re.compile(r"<(Law|law_data_response|DataRoot)[\s>]")
_MARKDOWN = re.compile(r"^(#{1,6} +\S|\*\*第)", re.MULTILINE)


def read_bytes(data: bytes, suffix: str = "") -> list[Reading]:
    """Each law in the file, with as much of its identity as the content gives."""
    for magic, reason in _REFUSED.items():
        if data.startswith(magic):
            raise SourceError(reason)
    if data.startswith(b"%PDF-"):
        from jobun.statute.readers.pdf import read_pdf

        return read_pdf(data)
    if data.startswith(b"PK\x03\x04"):
        from jobun.statute.readers.word import read_word

        return read_word(data)
    return _read_characters(decode(data), suffix)


def _read_characters(text: str, suffix: str) -> list[Reading]:
    head = text[:4000].lstrip()
    if not head:
        raise SourceError("it is empty")
    if markup := _MARKUP.get(suffix) or ("LaTeX" if _LATEX.search(head) else ""):
        raise SourceError(f"it is {markup} source, whose commands would be quoted as its text; {_SAVE_AS}")
    is_markdown = suffix in (".md", ".markdown")
    if head.startswith("<") and (_EGOV.search(head) or not (is_markdown or _HTML.search(head) or "htm" in suffix)):
        from jobun.statute.readers.egov_response import read_xml

        return [Reading(read_xml(text))]
    if head.startswith("{") or suffix == ".json":
        from jobun.statute.readers.egov_response import read_json

        return [Reading(read_json(text))]
    if is_markdown or (not head.startswith("<") and _MARKDOWN.search(head)):
        from jobun.statute.readers.markdown import read_markdown

        return read_markdown(text)
    if head.startswith("<"):
        from jobun.statute.readers.html import read_html

        return read_html(text)
    from jobun.statute.readers.text import read_text

    return read_text(text)


def decode(data: bytes) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        # No other encoding passes for UTF-8 this long, and guessing one would garble the whole file.
        if _JAPANESE_IN_UTF8.search(data, 0, error.start):
            line = data.count(b"\n", 0, error.start) + 1
            raise SourceError(f"it is UTF-8, but damaged or cut short at line {line}") from None
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
        if match is None:
            raise SourceError("it is not text in UTF-8, UTF-16, Shift_JIS or EUC-JP, or it is damaged") from None
        text = str(match)
    return text.lstrip("\ufeff")
