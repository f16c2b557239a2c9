"""What a volume was built with. Links, search terms and headings each have a stamp, and only what differs is redone."""

import zlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, Self

from jobun.index.building.headings import shipped_heading_files
from jobun.index.storage.store import Volume
from jobun.japanese.data_files import LEXICON, MODELS
from jobun.japanese.parts import STATUTE_MODEL

LINKS_VERSION = 1
"""Raise it whenever the same text would give other links."""
TERMS_VERSION = 4
"""Raise it whenever the same text would give other segments."""
HEADINGS_VERSION = 1
"""Raise it whenever the same headings would bind or be analysed otherwise."""
_FIRST_RELEASE = "3/"
"""How the single stamp of the first release starts. Its links are those of version 1."""


class Stamps(NamedTuple):
    links: str = ""
    terms: str = ""
    headings: str = ""

    def __str__(self) -> str:
        return " ".join(self)

    @classmethod
    def parse(cls, stamp: str) -> Self:
        """What an unknown stamp stands for is all redone."""
        fields = stamp.split(" ")
        return cls(*fields) if len(fields) == 3 else cls(links="1" if stamp.startswith(_FIRST_RELEASE) else "")


def current_stamps(law_id: str) -> Stamps:
    """A change to one law's shipped headings touches that law alone."""
    headings = _heading_checksums().get(law_id, "none")
    return Stamps(str(LINKS_VERSION), f"{TERMS_VERSION}/{_terms_checksum()}", f"{HEADINGS_VERSION}/{headings}")


def is_current(volume: Volume) -> bool:
    return volume.stamp == str(current_stamps(volume.info.law_id))


@cache
def _terms_checksum() -> str:
    return f"{version('sudachidict-core')}/{_checksum([LEXICON / 'stop-words.tsv', MODELS / STATUTE_MODEL])}"


@cache
def _heading_checksums() -> dict[str, str]:
    lists = [LEXICON / "everyday-words.tsv", LEXICON / "slots.tsv"]
    return {law_id: _checksum([*lists, path]) for law_id, path in shipped_heading_files().items()}


def _checksum(paths: Iterable[Path]) -> str:
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in paths)):08x}"
