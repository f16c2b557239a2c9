"""What a volume was built with. Links and search terms each have a stamp, and only what differs is redone.

Headings are in no volume: the bank has its own index, and its own stamp.
"""

import zlib
from functools import cache
from importlib.metadata import version
from typing import NamedTuple, Self

from jobun.index.storage.store import Volume
from jobun.japanese.data_files import LEXICON, MODELS
from jobun.japanese.parts import STATUTE_MODEL

LINKS_VERSION = 2
"""Raise it whenever the same text would give other links."""
TERMS_VERSION = 4
"""Raise it whenever the same text would give other segments."""
_FIRST_RELEASE = "3/"
"""How the single stamp of the first release starts. Its links are those of version 1."""


class Stamps(NamedTuple):
    links: str = ""
    terms: str = ""

    def __str__(self) -> str:
        return " ".join(self)

    @classmethod
    def parse(cls, stamp: str) -> Self:
        """What an unknown stamp stands for is all redone."""
        fields = stamp.split(" ")
        return cls(*fields) if len(fields) == 2 else cls(links="1" if stamp.startswith(_FIRST_RELEASE) else "")


def current_stamps() -> Stamps:
    return Stamps(str(LINKS_VERSION), f"{TERMS_VERSION}/{_terms_checksum()}")


@cache
def _terms_checksum() -> str:
    checksum = zlib.crc32((LEXICON / "stop-words.tsv").read_bytes() + (MODELS / STATUTE_MODEL).read_bytes())
    return f"{version('sudachidict-core')}/{checksum:08x}"


def is_current(volume: Volume) -> bool:
    return volume.stamp == str(current_stamps())
