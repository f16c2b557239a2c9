"""CoNLL-U with CorefUD's Entity attribute. Only the entity's id is read: its other fields give the answer away."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from jobun.japanese.span import Span
from jobun.resolver.coreference.documents import Document, Word, group
from jobun.resolver.coreference.formats.brackets import Brackets, fault
from jobun.resolver.coreference.formats.tags import tagged

_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
_BRACKET = re.compile(r"\(([^()-]+)[^()]*(\)?)|([^()]+)\)")
_PIECE = re.compile(r"(.*)\[(\d+)/(\d+)\]")
_Line = tuple[int, str]


def read_conllu(lines: list[str], path: Path) -> list[Document]:
    numbered = list(enumerate(lines, 1))
    starts = [index for index, line in enumerate(lines) if line.startswith("# newdoc")]
    documents = (_document(numbered[start:end], path) for start, end in pairwise([0, *starts, len(lines)]) if end)
    return [document for document in documents if document.words]


def _document(lines: list[_Line], path: Path) -> Document:
    words: list[Word] = []
    brackets = Brackets(path)
    name, paragraph = path.stem, 0
    for sentence, (comments, rows) in enumerate(_sentences(lines, path)):
        name = comments.get("newdoc id", name)
        paragraph += "newpar" in comments or "newpar id" in comments
        indices = {cells[0]: index for index, (_, cells) in enumerate(rows, len(words))}
        for line, cells in rows:
            _read_brackets(cells[9], brackets, len(words), line, path)
            # An empty node has its head among the enhanced dependencies only.
            head, relation = cells[6:8] if cells[6] != "_" else cells[8].split("|")[0].partition(":")[::2]
            word = Word(cells[1], sentence, line, head=indices.get(head, -1), relation=relation, paragraph=paragraph)
            words.append(tagged(word._replace(speaker=comments.get("speaker", "")), cells[2], cells[3], cells[5]))
    return Document(name, tuple(words), group(_joined(brackets.mentions())), origin=f"{path}, line {lines[0][0]}")


def _sentences(lines: list[_Line], path: Path) -> Iterator[tuple[dict[str, str], list[tuple[int, list[str]]]]]:
    comments: dict[str, str] = {}
    rows: list[tuple[int, list[str]]] = []
    for number, line in [*lines, (0, "")]:
        if line.startswith("#"):
            name, _, value = line[1:].partition("=")
            comments[name.strip()] = value.strip()
        elif line.strip():
            cells = line.strip().split("\t")
            if len(cells) != 10:
                raise fault(path, number, "neither ten columns of CoNLL-U nor CoNLL after a #begin document line")
            if "-" not in cells[0]:
                rows.append((number, cells))
        elif rows:
            yield comments, rows
            comments, rows = {}, []


def _read_brackets(misc: str, brackets: Brackets, word: int, line: int, path: Path) -> None:
    value = found[1] if (found := _ENTITY.search(misc)) else ""
    if _BRACKET.sub("", value):
        raise fault(path, line, f"Entity should be brackets such as (e1 or e1), not {value[:40]!r}")
    for opened, closes_too, closed in _BRACKET.findall(value):
        if opened:
            brackets.open(opened, word, line)
        if closes_too or closed:
            brackets.close(opened or closed, word, line)


def _joined(mentions: list[tuple[str, Span]]) -> Iterator[tuple[str, Span]]:
    """A mention in pieces, e1[1/2] and e1[2/2], runs from its first piece to its last."""
    starts: dict[str, int] = {}
    for label, span in sorted(mentions, key=lambda mention: mention[1]):
        if not (piece := _PIECE.fullmatch(label)):
            yield label, span
            continue
        starts.setdefault(piece[1], span.start)
        if piece[2] == piece[3]:
            yield piece[1], Span(starts.pop(piece[1]), span.end)
