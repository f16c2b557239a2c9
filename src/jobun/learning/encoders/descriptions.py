"""The two pretrained models: where each comes from, its size, its licence, and where it is installed."""

import os
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

WEIGHTS, VOCABULARY = "model.safetensors", "sentencepiece.bpe.model"
VOCABULARY_SHA256 = "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"
"""Both models use XLM-RoBERTa's."""
WIDTH, LAYERS, HEADS = 384, 12, 12
_CONVERSION_VERSION = 1
_ADAPTERS = Path(__file__).parents[2] / "data" / "models"


@dataclass(frozen=True, slots=True)
class Description:
    name: str
    repository: str
    licence: str
    megabytes: int
    """To download. Converted, it takes a quarter of that."""
    sha256: str
    prefix: str
    """Of the transformer's weights in the file."""
    first_position: int
    epsilon: float
    adapter: Path
    """Our own weights, which are added to the model's on conversion."""

    @property
    def stamp(self) -> str:
        """Changes whenever the installed model would."""
        return f"{self.name}-{_CONVERSION_VERSION}-{self.sha256[:8]}-{_checksum(self.adapter)}"

    @property
    def folder(self) -> Path:
        return models_folder() / self.stamp


SENTENCE_ENCODER = Description(
    name="sentence-encoder",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    licence="Apache-2.0",
    megabytes=476,
    sha256="eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    prefix="",
    first_position=0,
    epsilon=1e-12,
    adapter=_ADAPTERS / "encoder-adapter.npz",
)
CROSS_ENCODER = Description(
    name="cross-encoder",
    repository="cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    licence="Apache-2.0",
    megabytes=476,
    sha256="5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4",
    prefix="roberta.",
    first_position=2,
    epsilon=1e-5,
    adapter=_ADAPTERS / "cross-encoder-adapter.npz",
)
DESCRIPTIONS = (SENTENCE_ENCODER, CROSS_ENCODER)


def models_folder() -> Path:
    """JOBUN_MODELS, else in the user's data folder."""
    from platformdirs import user_data_path

    return Path(os.environ.get("JOBUN_MODELS") or user_data_path("jobun", appauthor=False) / "models").expanduser()


def are_installed() -> bool:
    return all(one.folder.is_dir() for one in DESCRIPTIONS)


@cache
def _checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"
