"""From what a user gave, a file or a law's name, to the text to check or compare."""

import os
from dataclasses import dataclass
from pathlib import Path

from jobun.errors import InputError
from jobun.index.browsing.changes import stored_law
from jobun.index.browsing.lookup import find_law
from jobun.index.shelf import Shelf
from jobun.statute.model import Law, LawInfo
from jobun.statute.sources import NO_TITLE, Source, only_source, read_source

Given = str | Path | Source | LawInfo
"""A string is a file if it looks like one, and else a law's name: a server must pass only the last two."""


@dataclass(frozen=True, slots=True)
class Text:
    law: Law
    is_stored: bool
    warnings: tuple[str, ...] = ()

    @property
    def is_titled(self) -> bool:
        return not any(warning.endswith(NO_TITLE) for warning in self.warnings)


def is_file(given: Given) -> bool:
    """A path that does not exist is still no law's name."""
    if not isinstance(given, str):
        return not isinstance(given, LawInfo)
    suffix = Path(given).suffix
    return os.path.exists(given) or "/" in given or (suffix.isascii() and suffix[1:].isalpha())  # noqa: PTH110 (Path raises)


def text_of(given: Given, shelf: Shelf | None) -> Text:
    if isinstance(given, LawInfo) or (isinstance(given, str) and not is_file(given)):
        if shelf is None:
            raise InputError(f"{given} is no file, and there is no library to find it in")
        return Text(stored_law(shelf, given if isinstance(given, LawInfo) else find_law(shelf, given)), True)
    source = given if isinstance(given, Source) else only_source(given)
    parsed = read_source(source)
    return Text(parsed.law, False, tuple(f"{source.name}: {warning}" for warning in parsed.warnings))
