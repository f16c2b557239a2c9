"""How much input Jobun takes. Each limit lies well above the largest real law or e-Gov's bulk file."""

from jobun.errors import SourceError

MEGABYTE = 2**20
FILE_BYTES = 100 * MEGABYTE
"""One file, on disk or unpacked."""
ARCHIVE_BYTES = 50_000 * MEGABYTE
"""All of an archive's files, unpacked."""
ARCHIVE_FILES = 2_000_000
EXPANSION = 200
"""How many times its own size an archive may unpack to. Statutes reach about 20."""
NESTING = 256
"""Levels of elements in XML, HTML or JSON. libxml2 holds its parsers to the same figure."""
TEXT_LINES = 1_000_000
SENTENCE_CHARACTERS = 100_000
"""An unbroken run of text outside XML, such as a paragraph's lead."""
PDF_PAGES = 5_000

TOO_DEEP = f"it is nested more than {NESTING} levels deep, which no statute is"


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise SourceError(f"it is larger than the limit of {FILE_BYTES // MEGABYTE} MB for one file")


def check_sentence(text: str) -> None:
    if len(text) > SENTENCE_CHARACTERS:
        raise SourceError(f"its text runs on unbroken past the limit of {SENTENCE_CHARACTERS:,} characters")


def check_expansion(unpacked: int, packed: int, files: int = 1) -> None:
    if files > ARCHIVE_FILES:
        raise SourceError(f"it holds more than the limit of {ARCHIVE_FILES:,} files for one archive")
    if unpacked > ARCHIVE_BYTES:
        raise SourceError(f"it unpacks to more than the limit of {ARCHIVE_BYTES // MEGABYTE:,} MB for one archive")
    if unpacked > max(packed * EXPANSION, 10 * MEGABYTE):
        raise SourceError(f"it unpacks to more than the limit of {EXPANSION} times its own size")
