"""Rows of a question file, whatever it was saved as."""

import json
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def read_text(path: Path) -> str:
    return path.read_text("utf-8-sig")


def read_rows(path: Path) -> list[tuple[int, Row]]:
    return [(number, json.loads(line)) for number, line in enumerate(read_text(path).splitlines(), 1) if line.strip()]


def decoded(data: bytes, name: str) -> str:
    return data.decode("utf-8-sig")
