"""Characters that steer a terminal or reorder a line. Text from a file or a server must do neither."""

import json
import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    """Each becomes U+FFFD, so that the reader sees that something stood there. Tabs and line feeds stay."""
    return _CONTROLS.sub("\ufffd", text)


def json_text(value: object, indent: int | None = None) -> str:
    """JSON in which Japanese is readable and the controls are escaped, so that it parses to the same text."""
    return with_controls_escaped(json.dumps(value, ensure_ascii=False, indent=indent))


def with_controls_escaped(json_source: str) -> str:
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", json_source)
