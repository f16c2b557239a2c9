"""What Tantivy leaves undone for its own files: it reads no checksum, and lets only its user read the list."""

import json
import os
import struct
import time
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

META, MANAGED, READERS_LOCK = "meta.json", ".managed.json", ".tantivy-meta.lock"
_TRAILER = struct.Struct("<II")
"""A segment's file ends in JSON that holds its CRC-32, then that JSON's length and a magic number."""
_BLOCK = 1 << 20
_WATCH_SECONDS = 1.0


def share(folder: Path) -> None:
    """Tantivy writes these two as temporary files, with mode 0600. Only their owner can change that."""
    for path in (folder / META, folder / MANAGED):
        with suppress(OSError):
            if path.stat().st_mode & 0o777 != (mode := folder.stat().st_mode & 0o666):
                path.chmod(mode)


def are_intact(folder: Path, meta: bytes) -> bool:
    """Whether the files of the segments that `meta` lists match their checksums. Others may be half written."""
    try:
        listed = json.loads(meta)["segments"]
        deleted_at = {one["segment_id"].replace("-", ""): (one["deletes"] or {}).get("opstamp") for one in listed}
    except (ValueError, LookupError, TypeError, AttributeError):
        return False
    for path in folder.iterdir():
        segment, _, rest = path.name.partition(".")
        if segment in deleted_at and (rest.isalpha() or rest == f"{deleted_at[segment]}.del"):
            status = path.stat()
            if not _matches_checksum(path, status.st_size, status.st_mtime_ns):
                return False
    return True


class Watch:
    """Over the segments that are open now. They are mapped into memory, so a write over one reaches its readers."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._meta = folder, b""
        self._is_spoilt, self._looked_at = False, -_WATCH_SECONDS
        with suppress(OSError):
            self._meta = (folder / META).read_bytes()

    def is_spoilt(self) -> bool:
        """A file that is only deleted stays whole for those who have it open."""
        if self._meta and not self._is_spoilt and time.monotonic() - self._looked_at >= _WATCH_SECONDS:
            self._looked_at = time.monotonic()
            with suppress(OSError):
                self._is_spoilt = not are_intact(self._folder, self._meta)
        return self._is_spoilt


def forget_checks() -> None:
    """A disk can spoil a file without changing its date."""
    _matches_checksum.cache_clear()


@lru_cache(4096)
def _matches_checksum(path: Path, size: int, _modified: int) -> bool:
    """Remembered, so that after a commit a server reads only the new segments."""
    if size < _TRAILER.size:
        return False
    with path.open("rb") as file:
        file.seek(-_TRAILER.size, os.SEEK_END)
        length, _ = _TRAILER.unpack(file.read())
        body = size - _TRAILER.size - length
        if body < 0:
            return False
        file.seek(0)
        crc = 0
        for start in range(0, body, _BLOCK):
            crc = zlib.crc32(file.read(min(_BLOCK, body - start)), crc)
        try:
            return bool(json.loads(file.read(length))["crc"] == crc)
        except (ValueError, LookupError, TypeError):
            return False
