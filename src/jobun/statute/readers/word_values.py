"""Reads the settings that Word stores as attributes."""

import re

from jobun.statute.readers.markup import Element


def inherited(formats: list[Element], path: str) -> str:
    return next(filter(None, (value_of(entry, path) for entry in formats)), "")


def value_of(element: Element, path: str) -> str:
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else attribute_of(found, "val")


def attribute_of(element: Element, name: str) -> str:
    """Whatever its namespace, which differs between Word's two dialects."""
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), "")


def integer(text: str, default: int = 0) -> int:
    return int(text) if re.fullmatch("[0-9]{1,5}", text) else default
