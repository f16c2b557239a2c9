"""Which messages have been taken up, shared among processes as empty files."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

KEPT_SECONDS = 3600
"""Slack's last retry comes after about five minutes."""
_SWEEP_SECONDS = 60


class Seen:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._swept = 0.0

    def claim(self, key: str) -> bool:
        """True for the one caller, in any process, that comes first with this key."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._sweep()
        try:
            (self._folder / hashlib.sha256(key.encode()).hexdigest()).touch(exist_ok=False)
        except FileExistsError:
            return False
        return True

    def _sweep(self) -> None:
        now = time.time()
        if now - self._swept < _SWEEP_SECONDS:
            return
        self._swept = now
        for path in self._folder.iterdir():
            # Another process may be sweeping too.
            with suppress(OSError):
                if now - path.stat().st_mtime > KEPT_SECONDS:
                    path.unlink()
