"""Fetches the models from the hub or takes them from a folder, checks them, and converts them."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from jobun.errors import JobunError, SourceError
from jobun.learning.encoders.descriptions import (
    CROSS_ENCODER,
    DESCRIPTIONS,
    SENTENCE_ENCODER,
    VOCABULARY,
    VOCABULARY_SHA256,
    WEIGHTS,
    Description,
    models_folder,
)
from jobun.learning.encoders.runtime import CrossEncoder, SentenceEncoder

_CHECKSUMS = "SHA256SUMS"
_QUESTION = "委員の任期は何年ですか"
_ANSWER, _STRANGER = "委員の任期は、三年とする。", "掛金の月額は、四千二百円とする。"


def install(source: Path | None, say: Callable[[str], None]) -> None:
    """`source` holds each repository's files, at any depth. A model that is installed and whole is left alone."""
    from jobun.learning.encoders.conversion import convert

    models_folder().mkdir(parents=True, exist_ok=True)
    for model in (one for one in DESCRIPTIONS if not is_whole(one)):
        say(f"{'Reading' if source else 'Fetching'} {model.repository} ({model.megabytes} MB, {model.licence})")
        weights = published_file(model, WEIGHTS, source)
        vocabulary = published_file(model, VOCABULARY, source)
        with tempfile.TemporaryDirectory(dir=models_folder()) as scratch:
            made = Path(scratch, model.stamp)
            made.mkdir()
            convert(model, weights, made)
            shutil.copyfile(vocabulary, made / VOCABULARY)
            (made / _CHECKSUMS).write_bytes(_checksums(made).encode())
            for earlier in models_folder().glob(f"{model.name}-*"):
                shutil.rmtree(earlier)
            made.rename(model.folder)
    _try_out()


def is_whole(model: Description) -> bool:
    listed = model.folder / _CHECKSUMS
    return listed.is_file() and listed.read_bytes() == _checksums(model.folder).encode()


def published_file(model: Description, name: str, source: Path | None = None) -> Path:
    """Only the very file that our adapter and rankers were fitted with will do."""
    wanted = model.sha256 if name == WEIGHTS else VOCABULARY_SHA256
    if source and not source.is_dir():
        raise SourceError(f"there is no folder {source}")
    found = sorted(source.rglob(name)) if source else [_downloaded(model, name)]
    if right := next((path for path in found if path.is_file() and _sha256(path) == wanted), None):
        return right
    raise SourceError(f"{source or 'the hub'} has no {name} of {model.repository} with the SHA-256 {wanted[:12]}…")


def _downloaded(model: Description, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model.repository, name))
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise SourceError(
            f"cannot fetch {model.repository} ({cause[:200]}); download it elsewhere and give --from FOLDER"
        ) from error


def _try_out() -> None:
    encoder = SentenceEncoder(SENTENCE_ENCODER.folder)
    question, answer, stranger = encoder.encode([_QUESTION, _ANSWER, _STRANGER])
    right, wrong = CrossEncoder(CROSS_ENCODER.folder, encoder).score(_QUESTION, [_ANSWER, _STRANGER])
    if question @ answer <= question @ stranger or right <= wrong:
        raise JobunError("the models run wrongly on this machine; answer with --light")


def _checksums(folder: Path) -> str:
    return "".join(f"{_sha256(path)}  {path.name}\n" for path in sorted(folder.iterdir()) if path.name != _CHECKSUMS)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
