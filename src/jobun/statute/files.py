"""Streams the files of a path, folder or archive. Nothing is written to disk, so no name in an archive can do harm."""

import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from jobun.errors import SourceError
from jobun.statute import limits

UNPACKING_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)

_ARCHIVES = (".zip", ".tar", ".tgz", ".txz", ".tbz2", ".gz", ".xz", ".bz2")
_DOCUMENTS = (".xml", ".json", ".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".docx", ".pdf")
# Passed on so that they are refused by name, not overlooked.
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt", ".jtd", ".mht", ".mhtml", ".tex", ".rst", ".adoc", ".7z", ".rar", ".lzh")


@dataclass(frozen=True, slots=True)
class Source:
    """One file. `name` is its path; inside an archive, the archive's path and then its own."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file, or the rest of an archive, that could not be had."""

    name: str
    reason: str

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


def iter_sources(path: Path | str) -> Iterator[Source | Unreadable]:
    """Never raises. In a folder or archive, hidden files and those that are no documents are passed over."""
    path = Path(path)
    found = False
    for source in _folder(path) if os.path.isdir(path) else _file(path):  # noqa: PTH112 (Path.is_dir can raise)
        found = True
        yield source
    if not found:
        yield Unreadable(str(path), "it holds no statute files (XML, JSON, text, Markdown, HTML, Word or PDF)")


def _folder(folder: Path) -> Iterator[Source | Unreadable]:
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = sorted(name for name in folders if not _is_side_folder(name))
        for name in sorted(filter(_is_wanted, names)):
            if Path(parent, name).is_fifo():
                continue
            yield from _file(Path(parent, name))
    yield from (Unreadable(str(error.filename), _reason(error)) for error in closed)


def _file(path: Path) -> Iterator[Source | Unreadable]:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if not path.name.lower().endswith(_ARCHIVES):
                limits.check_file_size(size)
                yield Source(str(path), _read(file))
            elif path.suffix.lower() == ".zip":
                yield from _zip(path, file, size)
            else:
                yield from _tar(path, file, size)
    except (SourceError, tarfile.TarError, *UNPACKING_ERRORS) as error:
        yield Unreadable(str(path), _reason(error))


def _zip(path: Path, file: IO[bytes], size: int) -> Iterator[Source | Unreadable]:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        limits.check_expansion(sum(member.file_size for member in members), size, len(members))
        for member in members:
            name = _zip_name(member)
            if member.is_dir() or not _is_wanted(name):
                continue
            try:
                _check_member(name, member.file_size)
                if member.flag_bits & 1:
                    raise SourceError("it is protected by a password; unpack the archive first")
                with archive.open(member) as content:
                    yield Source(f"{path}/{name}", _read(content))
            except (SourceError, *UNPACKING_ERRORS) as error:
                yield Unreadable(f"{path}/{name}", _reason(error))


def _tar(path: Path, file: IO[bytes], size: int) -> Iterator[Source | Unreadable]:
    unpacked = 0
    # Members are read in order, so the seekable mode unpacks once, and it is faster than the stream mode.
    with tarfile.open(fileobj=file, mode="r:*") as archive:
        for count, member in enumerate(archive, 1):
            unpacked += member.size + tarfile.BLOCKSIZE
            limits.check_expansion(unpacked, size, count)
            name = _japanese_name(os.fsencode(member.name))
            if member.isfile() and _is_wanted(name) and (content := archive.extractfile(member)):
                try:
                    _check_member(name, member.size)
                    yield Source(f"{path}/{name}", content.read())
                except SourceError as error:
                    yield Unreadable(f"{path}/{name}", str(error))


def _read(file: IO[bytes]) -> bytes:
    """In pieces, since a pipe or a forged header does not tell its true size."""
    pieces, size = [], 0
    while piece := file.read(4 * limits.MEGABYTE):
        pieces.append(piece)
        size += len(piece)
        limits.check_file_size(size)
    return b"".join(pieces)


def _check_member(name: str, size: int) -> None:
    limits.check_file_size(size)
    if name.lower().endswith(_ARCHIVES):
        raise SourceError("it is an archive inside an archive; unpack the outer one first")


def _zip_name(member: zipfile.ZipInfo) -> str:
    declared_utf8 = member.flag_bits & 0x800
    name = member.filename if declared_utf8 else _japanese_name(member.filename.encode("cp437", "replace"))
    return name.replace("\\", "/")


def _japanese_name(raw: bytes) -> str:
    """Windows writes names in archives as Shift_JIS, macOS as UTF-8, and neither says so."""
    with suppress(UnicodeError):
        return raw.decode()
    return raw.decode("cp932", "replace")


def _is_wanted(name: str) -> bool:
    *folders, own = PurePosixPath(name).parts or ("",)
    return (
        own.lower().endswith(_DOCUMENTS + _OTHER_DOCUMENTS + _ARCHIVES)
        and not own.startswith((".", "~$"))
        and not any(map(_is_side_folder, folders))
    )


def _is_side_folder(name: str) -> bool:
    """Hidden folders, e-Gov's pictures, and what a browser saves beside a page."""
    return (name.startswith(".") and name != "..") or name in ("__MACOSX", "pict") or name.endswith("_files")


def _reason(error: Exception) -> str:
    if isinstance(error, SourceError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "the archive is damaged, cut short or not in zip or tar format"
