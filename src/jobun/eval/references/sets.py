"""Labelled references, as JSON Lines: a paragraph a line, its spans either quoted or given as offsets."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from jobun.errors import InputError
from jobun.eval.references.statutes import Statutes, parse_target
from jobun.japanese.data_files import DEVELOPMENT_SETS, TRAINING_SETS
from jobun.japanese.span import Span
from jobun.resolver.model import Reference
from jobun.resolver.referents import Referent
from jobun.statute.model import Provision

TRAINING_LABELS = TRAINING_SETS / "mentions.jsonl"
TEST_SET = DEVELOPMENT_SETS / "references.jsonl"


class Place(msgspec.Struct, frozen=True):
    """A span of a paragraph of the first target."""

    provision: str
    span: Span
    crc: int


class Label(msgspec.Struct, frozen=True, omit_defaults=True):
    position: str | Span
    mention: str | Span
    targets: tuple[str, ...]
    referent: str | Place | None = None
    part: str = ""


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    law: str
    provision: str
    references: tuple[Label, ...]
    crc: int | None = None
    """Of the text that the offsets were taken in, so that another revision is noticed."""


@dataclass(frozen=True, slots=True)
class Example:
    """One labelled mention, with all that `explain` is given."""

    law: str
    source: Provision
    reference: Reference
    target: Sequence[Provision]
    mention: Span
    referent: Referent | None


def checksum(provision: Provision) -> int:
    return zlib.crc32(provision.text.encode())


def read_set(path: Path) -> list[Row]:
    rows = []
    for number, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        try:
            if line.strip():
                rows.append(msgspec.json.decode(line, type=Row))
        except (msgspec.DecodeError, UnicodeError) as error:
            raise InputError(f"{path}, line {number}: not a paragraph's references in UTF-8 JSON: {error}") from error
    if not rows:
        raise InputError(f"{path}: it holds no labels")
    return rows


def labelled_provision(statutes: Statutes, law: str, key: str, crc: int | None) -> Provision:
    provision = statutes.provision(law, key)
    if crc not in (None, checksum(provision)):
        raise InputError(f"{law}{key} is not the text that was labelled: docs/referents.md names the revisions")
    return provision


def referent_text(row: Row, label: Label, statutes: Statutes) -> str:
    """Empty where the whole target is meant."""
    if not isinstance(label.referent, Place):
        return label.referent or ""
    law = parse_target(label.targets[0]).law or row.law
    return label.referent.span.of(labelled_provision(statutes, law, label.referent.provision, label.referent.crc).text)


def read_examples(path: Path, statutes: Statutes) -> list[Example]:
    examples = []
    for row in read_set(path):
        source = labelled_provision(statutes, row.law, row.provision, row.crc)
        for label in row.references:
            if isinstance(label.position, str) or isinstance(label.mention, str) or isinstance(label.referent, str):
                raise InputError(f"{path}: training needs offsets, and {row.law}{row.provision} has quotations")
            if not label.targets:
                continue
            target = parse_target(label.targets[0], label.part)
            referent = None
            if place := label.referent:
                labelled_provision(statutes, target.law or row.law, place.provision, place.crc)
                referent = Referent(place.provision, place.span)
            reference, paragraphs = Reference(label.position, (target,)), statutes.paragraphs(row.law, target)
            examples.append(Example(row.law, source, reference, paragraphs, label.mention, referent))
    return examples
