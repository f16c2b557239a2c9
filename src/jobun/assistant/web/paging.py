"""One page of a long list."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import request

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    members: Sequence[T]
    number: int
    last: int
    total: int


def page_asked() -> int:
    return max(request.args.get("page", 1, type=int), 1)


def paged(members: Sequence[T], size: int) -> Page[T]:
    last = max(1, math.ceil(len(members) / size))
    number = min(page_asked(), last)
    return Page(members[(number - 1) * size : number * size], number, last, len(members))
