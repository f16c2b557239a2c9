"""Corpus files, recognised by their content."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from jobun.errors import SourceError
from jobun.resolver.coreference.documents import Document
from jobun.resolver.coreference.formats.ancora import read_ancora
from jobun.resolver.coreference.formats.conll import read_conll, write_conll
from jobun.resolver.coreference.formats.conllu import read_conllu
from jobun.resolver.coreference.formats.knp import read_knp

__all__ = ["read", "read_all", "write_conll"]

MAX_BYTES = 256 * 2**20
_ENDINGS = ("conll", ".conllu", ".knp", ".xml")


def read_all(paths: Iterable[Path]) -> list[Document]:
    return [document for path in paths for document in read(path)]


def read(path: Path) -> list[Document]:
    """The documents of a file, or of the corpus files in a folder."""
    if not path.exists():
        raise SourceError(f"{path}: no such file or folder")
    if path.is_dir():
        files = [file for file in sorted(path.rglob("[!.]*")) if file.name.lower().endswith(_ENDINGS)]
        documents = [_named(document, file) for file in files if file.is_file() for document in read(file)]
    else:
        documents = _read_file(path)
    if not documents:
        raise SourceError(f"{path}: no document in CoNLL-2012, SemEval-2010, CoNLL-U, KNP or AnCora XML")
    return documents


def _named(document: Document, file: Path) -> Document:
    """Corpora with a file a document often leave the name blank."""
    return document if document.name.strip("_") else replace(document, name=file.stem)


def _read_file(path: Path) -> list[Document]:
    if path.stat().st_size > MAX_BYTES:
        raise SourceError(f"{path}: larger than {MAX_BYTES >> 20} MiB; split it")
    data = path.read_bytes()
    if data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<"):
        return read_ancora(data, path)
    text = _decode(data, path)
    lines = re.split(r"\r\n?|\n", text)
    if re.search(r"^# S-ID:", text, re.MULTILINE):
        return read_knp(lines, path)
    if re.search(r"^# ?(begin|end) document", text, re.MULTILINE):
        return read_conll(lines, path)
    return read_conllu(lines, path)


def _decode(data: bytes, path: Path) -> str:
    try:
        return data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SourceError(f"{path}, line {line}: not UTF-8 text; unpack it or save it as UTF-8") from error
