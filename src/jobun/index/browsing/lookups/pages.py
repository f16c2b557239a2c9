"""A long list, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from jobun.errors import InputError
from jobun.index.browsing.linked_json import Json
from jobun.index.model import ROWS_PER_PAGE

PER_PAGE = ROWS_PER_PAGE
MOST_PER_PAGE = 1000

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Paged:
    total: int
    """The rows of all pages."""
    page: int
    """From 1."""
    per_page: int | None
    """None where one page holds them all."""

    @property
    def pages(self) -> int:
        return -(-self.total // (self.per_page or self.total or 1))

    @property
    def next_page(self) -> int | None:
        return self.page + 1 if self.page < self.pages else None

    def page_json(self) -> Json:
        return {"total": self.total, "page": self.page, "pages": self.pages, "next_page": self.next_page}


def page_of(rows: Sequence[T], page: int, per_page: int | None) -> tuple[T, ...]:
    """A page past the last is empty."""
    if page < 1 or not (per_page is None or 1 <= per_page <= MOST_PER_PAGE):
        raise InputError(f"pages count from 1, and hold from 1 to {MOST_PER_PAGE:,} rows")
    size = per_page or len(rows)
    return tuple(rows[(page - 1) * size : page * size])
