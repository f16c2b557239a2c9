"""Which aids answering uses. Training and evaluation switch them off one at a time."""

from dataclasses import dataclass
from zlib import crc32

from jobun.index.model import Entry


@dataclass(frozen=True, slots=True)
class Ablation:
    headings: float = 1.0
    """The share of paragraphs that keep their headings."""
    paraphrases: bool = True
    """Everyday words and synonyms, of the question and of the headings."""
    references: bool = True
    """Referents' words in the search, pairing, and the features of linked paragraphs."""

    def keeps_headings(self, entry: Entry) -> bool:
        return self.headings == 1 or crc32(entry.provision.key.encode()) % 100 < 100 * self.headings


NO_ABLATION = Ablation()
