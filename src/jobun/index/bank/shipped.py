"""The rows that ship: for paragraphs of national laws, for kinds of clause in own rules, and for what is no law."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jobun.index.bank.rows import BankRow, parse_rows
from jobun.japanese.data_files import DATA, rows
from jobun.statute.identity import lasting_id

BANK = DATA / "bank"


@dataclass(frozen=True, slots=True)
class Clause:
    """A kind of clause that work rules, 管理規約, 学則, terms of use or ordinances repeat."""

    captions: tuple[str, ...]
    wordings: tuple[str, ...]
    row: BankRow

    @property
    def examples(self) -> list[str]:
        """As `passage_text` would give a paragraph of this kind."""
        return [f"{self.captions[place % len(self.captions)]}。{one}" for place, one in enumerate(self.wordings)]


@cache
def law_files() -> dict[str, Path]:
    """By `lasting_id`. Each is named for the id that e-Gov has today."""
    return {lasting_id(path.stem): path for path in sorted((BANK / "laws").glob("*.tsv"))}


def law_title(law_id: str) -> str:
    with law_files()[law_id].open(encoding="utf-8") as file:
        return file.readline().strip("# \n")


def law_rows(law_id: str) -> list[BankRow]:
    return parse_rows(law_files()[law_id].read_text("utf-8"))


def clauses() -> list[Clause]:
    return [
        Clause(_listed(captions), _listed(wordings), BankRow("", _listed(questions), weight=int(weight)))
        for _, weight, captions, wordings, questions in rows("clauses.tsv", BANK)
    ]


def outside_rows() -> list[BankRow]:
    return [BankRow("", _listed(questions), weight=int(weight)) for weight, questions in rows("outside.tsv", BANK)]


@cache
def bank_checksum() -> str:
    checksum = 0
    for path in (*law_files().values(), BANK / "clauses.tsv", BANK / "outside.tsv"):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(one.strip() for one in cell.split("|") if one.strip())
