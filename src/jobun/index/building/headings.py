"""Everyday headings: what a paragraph answers, in a citizen's words. They guide search and are never shown as law.

A row is tied to the text that it was written for by a fingerprint, so it follows renumbering and is dropped when
the wording changes in substance.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jobun.errors import InputError, JobunError
from jobun.japanese.data_files import DATA
from jobun.japanese.spelling import modernised, tidied
from jobun.statute.model import Law, Provision

_N = "[〇一二三四五六七八九十百千0-9]+"
_NOT_SUBSTANCE = re.compile(
    f"第{_N}[編章節款条項号](?:の{_N})*|[前次同](?:{_N}|各)?[条項号]|^{_N} |[\\s、。]", re.MULTILINE
)
_QUANTITY = re.compile(
    "[〇一二三四五六七八九十百千万億0-9・]+(?:分の|円|歳|年|箇?月|週|日|時間|人|パーセント)|ない|できる"
)
_FINGERPRINT = re.compile(r"[0-9a-f]{4}(?:[0-9a-f]{4}){1,16}")
_SKETCH_SIZE = 16
_LEAST_LIKENESS = 0.75
LONGEST_HEADING = 200


@dataclass(frozen=True, slots=True)
class HeadingRow:
    provision: str
    headings: tuple[str, ...]
    fingerprint: str = ""
    """Without one, the row belongs to whatever text has that key."""


def fingerprint(text: str) -> str:
    """Four hex digits for the quantities and negations, then the 16 smallest hashes of its runs of four characters."""
    plain = _NOT_SUBSTANCE.sub("", "\n".join(map(tidied, modernised(text).splitlines())))
    runs = {_hash(plain[start : start + 4]) for start in range(max(1, len(plain) - 3))}
    quantities = _hash(" ".join(sorted(set(_QUANTITY.findall(plain)))))
    return "".join(f"{value:04x}" for value in (quantities, *sorted(runs)[:_SKETCH_SIZE]))


def parse_headings(text: str) -> list[HeadingRow]:
    """Lines of `provision`, a tab, headings parted by |, and optionally a tab and the fingerprint."""
    found = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        key, written, print_, *_ = [cell.strip() for cell in line.split("\t")] + ["", ""]
        headings = tuple(filter(None, (heading.strip() for heading in re.split("[|｜]", written))))
        if not key or not headings:
            raise InputError(f"headings, line {number}: expected a provision, a tab and a heading")
        if max(map(len, headings)) > LONGEST_HEADING:
            raise InputError(f"headings, line {number}: a heading is longer than {LONGEST_HEADING} characters")
        if print_ and not _FINGERPRINT.fullmatch(print_):
            raise InputError(f"headings, line {number}: the third column is not a fingerprint; part headings with |")
        found.append(HeadingRow(key, headings, print_))
    return found


def format_headings(rows: Iterable[HeadingRow]) -> str:
    return "".join(f"{row.provision}\t{'|'.join(row.headings)}\t{row.fingerprint}\n" for row in rows)


@cache
def shipped_heading_files() -> dict[str, Path]:
    return {path.stem: path for path in (DATA / "headings").glob("*.tsv")}


def shipped_headings(law_id: str) -> list[HeadingRow]:
    if not (path := shipped_heading_files().get(law_id)):
        return []
    try:
        return parse_headings(path.read_text("utf-8"))
    except InputError as error:
        raise JobunError(f"{path.name}: {error}") from error


def bind(law: Law, rows: Sequence[HeadingRow]) -> dict[str, tuple[str, ...]]:
    """The headings of each provision that has some, by its key."""
    if not rows:
        return {}
    by_key = {provision.key: provision for provision in law.provisions}
    prints = {provision.key: fingerprint(provision.text) for provision in law.provisions}
    by_quantities: dict[tuple[str, str], list[Provision]] = defaultdict(list)
    for provision in law.provisions:
        by_quantities[provision.scope, prints[provision.key][:4]].append(provision)
    bound: dict[str, tuple[str, ...]] = {}
    for row in rows:
        key: str | None = row.provision
        if row.fingerprint and prints.get(row.provision) != row.fingerprint:
            scope = "".join(row.provision.partition("附則")[:2]) if "附則" in row.provision else ""
            key = _likest(row, by_quantities.get((scope, row.fingerprint[:4]), []), prints)
        if key in by_key:
            bound[key] = tuple(dict.fromkeys(bound.get(key, ()) + row.headings))
    return bound


def _likest(row: HeadingRow, provisions: Sequence[Provision], prints: dict[str, str]) -> str | None:
    """The provision with much the same words. Of twins (基金 and 連合会), only one in the row's own article will do."""
    alike = [(_likeness(row.fingerprint, prints[provision.key]), provision) for provision in provisions]
    alike = [(likeness, provision) for likeness, provision in alike if likeness >= _LEAST_LIKENESS]
    article = re.sub(r"第\d+項$", "", row.provision)
    near = [(likeness, provision.key) for likeness, provision in alike if provision.article_key == article]
    if near:
        return max(near)[1]
    return alike[0][1].key if len(alike) == 1 and alike[0][0] == 1 else None


def _likeness(first: str, second: str) -> float:
    ours, theirs = ({text[start : start + 4] for start in range(4, len(text), 4)} for text in (first, second))
    smallest = sorted(ours | theirs)[:_SKETCH_SIZE]
    return sum(value in ours and value in theirs for value in smallest) / len(smallest)


def _hash(text: str) -> int:
    return zlib.crc32(text.encode()) & 0xFFFF
