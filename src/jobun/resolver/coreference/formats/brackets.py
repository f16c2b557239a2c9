"""Mentions written as brackets that open at one word and close at another."""

from pathlib import Path

from jobun.errors import SourceError
from jobun.japanese.span import Span


def fault(path: Path, line: int, problem: str) -> SourceError:
    return SourceError(f"{path}, line {line}: {problem}")


class Brackets:
    """The brackets of one document."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open: dict[str, list[tuple[int, int]]] = {}
        self._closed: dict[str, list[Span]] = {}

    def open(self, label: str, word: int, line: int) -> None:
        self._open.setdefault(label, []).append((word, line))
        self._closed.setdefault(label, [])

    def close(self, label: str, word: int, line: int) -> None:
        if not self._open.get(label):
            raise fault(self._path, line, f"a mention of entity {label} closes but was never opened")
        self._closed[label].append(Span(self._open[label].pop()[0], word + 1))

    def mentions(self) -> list[tuple[str, Span]]:
        """By entity, in the order that the entities first opened."""
        if unclosed := [(line, label) for label, stack in self._open.items() for _, line in stack]:
            line, label = min(unclosed)
            raise fault(self._path, line, f"a mention of entity {label} opens but is never closed")
        return [(label, span) for label, spans in self._closed.items() for span in spans]
