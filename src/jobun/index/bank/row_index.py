"""Rows made searchable in three ways: by their characters, their words and their sounds."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from msgspec import msgpack

from jobun.index.bank.cache_files import Arrays
from jobun.index.bank.rows import BankRow
from jobun.index.bank.text_index import TextIndex, character_runs, word_keys
from jobun.japanese.kana import sounded_words
from jobun.japanese.spelling import tidied
from jobun.japanese.terms import sketch, terms
from jobun.learning.vectoriser import Floats

VIEWS = ("characters", "words", "sounds")
_CHARACTER_RUNS, _SOUND_RUNS = (1, 2, 3), (3, 4)
_PUNCTUATION = re.compile(r"[^\w ]")
_ENGLISH_WORD = re.compile("[a-z]{3,}")
_JAPANESE = re.compile("[ぁ-龥]")


class RowIndex:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.characters, self.words, self.sounds = (TextIndex.from_arrays(view, arrays) for view in VIEWS)
        self.weights, self.sizes, self.checksums = arrays["weights"], arrays["sizes"], arrays["checksums"]

    @classmethod
    def build(cls, rows: Sequence[BankRow], like: Self | None = None) -> Self:
        """With `like`, the rows are scored as that index's are."""
        texts = [normalised(question) for row in rows for question in row.questions]
        owners = np.repeat(np.arange(len(rows)), [len(row.questions) for row in rows]).astype(int)
        words, sounded = [_words(text) for text in texts], [_sounded(text) for text in texts]
        features = (
            character_runs([text if _JAPANESE.search(text) else "" for text in texts], _CHARACTER_RUNS),
            (word_keys(one for some in words for one in some), np.repeat(np.arange(len(texts)), list(map(len, words)))),
            character_runs(["".join(sound for _, sound in some) for some in sounded], _SOUND_RUNS),
        )
        arrays: Arrays = {}
        for view, (keys, places) in zip(VIEWS, features, strict=True):
            arrays |= TextIndex.build(keys, owners[places], len(rows), getattr(like, view, None)).to_arrays(view)
        spellings = Counter(word for some in sounded for word in some if word[1])
        total = spellings.total()
        packed = [msgpack.encode(row) for row in rows]
        return cls(
            arrays
            | {
                "weights": np.array([row.weight for row in rows], np.int8),
                "sizes": np.array([len(row.questions) for row in rows], np.int32),
                "checksums": np.array([checksum_of(row) for row in rows], np.uint32),
                "rows": np.frombuffer(b"".join(packed), np.uint8),
                "row_ends": np.cumsum([0, *map(len, packed)]),
                "spellings": _packed(
                    {sound: (word, math.log(total / count)) for (word, sound), count in spellings.most_common()[::-1]}
                ),
            }
        )

    def __len__(self) -> int:
        return len(self.weights)

    def row(self, number: int) -> BankRow:
        start, end = self.arrays["row_ends"][number : number + 2]
        return msgpack.decode(self.arrays["rows"][start:end].tobytes(), type=BankRow)

    def scores(self, question: str) -> Floats:
        """A row for each row, and a column for each of `VIEWS`."""
        text = normalised(question)
        return np.column_stack(
            [
                self.characters.scores(character_runs([text if _JAPANESE.search(text) else ""], _CHARACTER_RUNS)[0]),
                self.words.scores(word_keys(_words(text))),
                self.sounds.scores(character_runs(["".join(sound for _, sound in _sounded(text))], _SOUND_RUNS)[0]),
            ]
        )

    @cached_property
    def spellings(self) -> dict[str, tuple[str, float]]:
        """For each sound, the commonest word of the questions that has it, and the log of its rarity."""
        return msgpack.decode(self.arrays["spellings"].tobytes(), type=dict[str, tuple[str, float]])


def normalised(text: str) -> str:
    return " ".join(_PUNCTUATION.sub(" ", tidied(text).lower()).split())


def checksum_of(row: BankRow) -> int:
    return zlib.crc32("|".join(row.questions).encode())


def _words(text: str) -> list[str]:
    """An English word's first five letters stand in for its stem."""
    return terms(sketch(text)) if _JAPANESE.search(text) else [word[:5] for word in _ENGLISH_WORD.findall(text)]


def _sounded(text: str) -> list[tuple[str, str]]:
    return sounded_words(text) if _JAPANESE.search(text) else []


def _packed(value: object) -> np.typing.NDArray[np.uint8]:
    return np.frombuffer(msgpack.encode(value), np.uint8)
