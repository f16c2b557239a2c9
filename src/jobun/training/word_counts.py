"""Word lists that are counted from statutes: which synonyms statutes use, and how often each law is cited."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from jobun.japanese.words import tokenize
from jobun.resolver.pipeline import resolve
from jobun.statute.model import MAIN, Law

_LEAST_USES = 8
_MOST_SYNONYMS = 4
_LEAST_CITING = 3
_CHARACTERS_A_LAW = 30_000


def count_statutes(laws: Iterable[Law], folder: Path) -> None:
    """Writes synonyms.tsv and law-prominence.tsv from the main provisions of the Acts among `laws`."""
    groups: dict[int, Counter[str]] = defaultdict(Counter)
    citing: Counter[str] = Counter()
    for law in laws:
        if "法律" not in law.info.number:
            continue
        main = tuple(provision for provision in law.provisions if provision.scope == MAIN and provision.number)
        links = resolve(Law(law.info, main, law.divisions))
        citing.update({target.law for one in links for reference in one.references for target in reference.targets})
        for token in tokenize("\n".join(provision.text for provision in main)[:_CHARACTERS_A_LAW]):
            for group in token.synonym_groups:
                groups[group][token.lemma] += 1
    common = {
        group: [word for word, uses in words.most_common(_MOST_SYNONYMS) if uses >= _LEAST_USES]
        for group, words in sorted(groups.items())
    }
    _write(
        folder / "synonyms.tsv",
        "SudachiDict's synonym groups (Works Applications, Apache-2.0), each with the members that statutes use",
        [(str(group), " ".join(words)) for group, words in common.items() if words],
    )
    _write(
        folder / "law-prominence.tsv",
        "How many Acts cite each law",
        [(title, str(count)) for title, count in sorted(citing.items()) if title and count >= _LEAST_CITING],
    )


def _write(path: Path, about: str, rows: list[tuple[str, str]]) -> None:
    header = f"# {about}. Rebuilt by `jobun train words`.\n"
    path.write_text(header + "".join("\t".join(row) + "\n" for row in rows), "utf-8")
