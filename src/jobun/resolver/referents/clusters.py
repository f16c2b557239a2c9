"""Brown word clusters, which let a rare word share what was learned of words that are used alike."""

from collections.abc import Mapping
from pathlib import Path

Clusters = Mapping[str, str]
"""Each word's path from the root of the hierarchy, as bits. The shorter a prefix, the coarser its cluster."""


def read_clusters(path: Path) -> Clusters:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return {word: bits for bits, *words in rows for word in words}


def write_clusters(clusters: Clusters, path: Path) -> None:
    """A line a cluster: its bits, then its words."""
    members: dict[str, list[str]] = {bits: [] for bits in sorted(clusters.values())}
    for word, bits in clusters.items():
        members[bits].append(word)
    path.write_text("".join("\t".join([bits, *words]) + "\n" for bits, words in members.items()), "utf-8")


def cluster_features(word: str, clusters: Clusters) -> list[str]:
    """The thesis's depths of 4 and 6 bits, and the whole path."""
    bits = clusters.get(word)
    return [f"c4={bits[:4]}", f"c6={bits[:6]}", f"c={bits}"] if bits else []
