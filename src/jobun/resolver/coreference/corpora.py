"""The public corpora that are measured, and how each is split."""

import re
import tarfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from jobun.errors import InputError, SourceError
from jobun.resolver.coreference.documents import Document
from jobun.resolver.coreference.formats import read, read_all
from jobun.resolver.coreference.metrics import paired


@dataclass(frozen=True, slots=True)
class Split:
    training: Sequence[Document]
    development: Sequence[Document]
    test: Sequence[Document]


def hold_out(documents: Sequence[Document], every: int = 10) -> tuple[list[Document], list[Document]]:
    """The rest, and every tenth document."""
    if len(documents) < 2:
        raise InputError("one document cannot be split for training and tuning: give more, or give --dev")
    return [each for index, each in enumerate(documents) if index % every], list(documents[::every])


def with_mentions(documents: Sequence[Document], key: Sequence[Document]) -> list[Document]:
    """The key's documents and entities, with the fuller annotation of the same words from another file."""
    wanted = {(document.name, document.part) for document in key}
    annotated = [document for document in documents if (document.name, document.part) in wanted]
    return [words.with_entities(gold.entities) for gold, words in paired(key, annotated)]


@contextmanager
def unpacked(folder: Path, archive: str, member: str) -> Iterator[Path]:
    """A folder that holds `member`: the given one, or else a temporary one with the archive's content."""
    if (folder / member).is_dir():
        yield folder
        return
    if not (path := folder / f"{archive}.tar.xz").is_file():
        raise SourceError(f"{folder} holds neither {path.name} nor {member}/")
    with TemporaryDirectory() as temporary:
        try:
            with tarfile.open(path) as tar:
                tar.extractall(temporary, filter="data")
        except (tarfile.TarError, EOFError) as error:
            raise SourceError(f"{path} cannot be unpacked: it is damaged or not a tar archive") from error
        yield Path(temporary)


def spanish(root: Path) -> Split:
    """All 168 test documents of SemEval-2010 stay out of training, as does any other copy of their text."""
    documents = read_all(sorted(root.glob("CESS-*")))
    names = {name.replace("/", "_") for name in (root / "semeval2010/test.ids").read_text("utf-8").split()}
    texts = {_opening(document) for document in documents if document.name in names}
    rest = [each for each in documents if _opening(each) not in texts and len(each.entities) < len(each.mentions)]
    return Split(*hold_out(rest), with_mentions(documents, read(root / "semeval2010/test.rebuilt.key.conll")))


def english(root: Path) -> Split:
    sections = re.findall(r"^## (\w+)\n([^#]*)", (root / "splits.md").read_text("utf-8"), re.MULTILINE)
    files = {part: [root / f"dep/{name}.conllu" for name in re.findall(r"\* (\S+)", body)] for part, body in sections}
    # The Reddit texts are not distributed.
    return Split(*(read_all(filter(Path.exists, files[part])) for part in ("train", "dev", "test")))


def german(root: Path) -> Split:
    """The corpus has no split of its own: every fifth document by name is for testing."""
    rest, test = hold_out(sorted(read(root / "ParZuParses"), key=lambda document: document.name), every=5)
    return Split(*hold_out(rest, every=5), test)


def japanese(root: Path) -> Split:
    documents = read(root / "knp")
    parts = (set((root / f"id/{part}.id").read_text("utf-8").split()) for part in ("train", "dev", "test"))
    return Split(*([document for document in documents if document.name in names] for names in parts))


def chinese(root: Path) -> Split:
    """Only the development and test parts are public, so the first is trained on."""
    training, test = (read(root / f"mmc_zh_corrected/{part}.chinese.v4_gold_conll") for part in ("dev", "test"))
    return Split(training, [], test)


def _opening(document: Document) -> tuple[str, ...]:
    return tuple(word.form for word in document.words[:30])


CORPORA: dict[str, tuple[str, str, Callable[[Path], Split]]] = {
    "es": ("es_ancora", "es_ancora", spanish),
    "en": ("en_gum", "en_gum", english),
    "de": ("de_pcc", "de_pcc", german),
    "ja": ("ja_wac", "ja_wac", japanese),
    "zh": ("zh", "zh_mmc", chinese),
}
"""By language: the archive, the folder in it, and its reader."""
