"""What `jobun check` and `jobun diff` share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from jobun.cli.printing import say
from jobun.errors import LibraryError

if TYPE_CHECKING:
    from jobun.index.shelf import Shelf


@contextmanager
def shelf_if_any(library: str | None, as_of: str | None, texts: Iterable[str]) -> Iterator["Shelf | None"]:
    """Files alone need no library, unless one is named."""
    from jobun.index.browsing.drafting.texts import is_file
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    day = None if as_of is None else parse_date(as_of)
    try:
        opened = Library.open(library)
    except LibraryError:
        if library or not all(map(is_file, texts)):
            raise
        opened = None
    if opened is None:
        yield None
        return
    with opened:
        yield opened.shelf(day)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"warning: {warning}", err=True)
