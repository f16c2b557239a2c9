"""The bank's one file format, for the rows that ship and for a user's headings alike."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from jobun.errors import InputError
from jobun.index.bank.fingerprints import FINGERPRINT

LONGEST_HEADING = 200
USERS_WEIGHT = 2
"""Whoever writes a heading expects the matter to come up."""


@dataclass(frozen=True, slots=True)
class BankRow:
    provision: str
    questions: tuple[str, ...]
    """The first is the heading that labels the paragraph; the others are ways of asking for it."""
    fingerprint: str = ""
    """Without one, the row belongs to whatever text has that key."""
    weight: int = USERS_WEIGHT
    """How often the matter comes up: 3 daily, 2 often, 1 sometimes, 0 seldom."""


def parse_rows(text: str) -> list[BankRow]:
    """Lines of a provision, a tab and questions parted by |; then, optionally, the fingerprint and the weight."""
    found = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        key, written, print_, weight, *_ = [cell.strip() for cell in line.split("\t")] + ["", "", ""]
        try:
            found.append(row_of(key, written, print_, weight))
        except InputError as error:
            raise InputError(f"headings, line {number}: {error}") from None
    return found


def row_of(key: str, written: str, print_: str, weight: str) -> BankRow:
    questions = tuple(filter(None, (one.strip() for one in re.split("[|｜]", written))))
    if not key or not questions:
        raise InputError("expected a provision, a tab and a heading")
    if max(map(len, questions)) > LONGEST_HEADING:
        raise InputError(f"a heading is longer than {LONGEST_HEADING} characters")
    if print_ and not FINGERPRINT.fullmatch(print_):
        raise InputError("the third column is not a fingerprint; part headings with |")
    # A released file may have a note of its own in the fourth column.
    return BankRow(key, questions, print_, int(weight) if weight in tuple("0123") else USERS_WEIGHT)


def format_rows(rows: Iterable[BankRow], *, weights: bool = False) -> str:
    return "".join(
        "\t".join([row.provision, "|".join(row.questions), row.fingerprint, *[str(row.weight)] * weights]) + "\n"
        for row in rows
    )
