"""Column files with coreference last: CoNLL-2012, SemEval-2010, CoNLL-X and barer ones."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from jobun.resolver.coreference.documents import ZERO, Document, Word, group
from jobun.resolver.coreference.formats.brackets import Brackets, fault
from jobun.resolver.coreference.formats.tags import as_pronoun, tagged
from jobun.resolver.coreference.formats.trees import attach_parse_bits

_BEGIN = re.compile(r"# ?begin document\s*(?:\((?P<name>.*)\);?|(?P<bare>[^;]*);?)\s*(?:part (?P<part>\d{1,9}))?")
_END = re.compile("# ?end document")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_NAME_BRACKET = re.compile(r"\(([\w-]+)|\)")
_Row = tuple[int, list[str]]


def read_conll(lines: list[str], path: Path) -> list[Document]:
    documents = []
    header, first = None, 0
    sentences: list[list[_Row]] = []
    for number, line in enumerate((line.strip() for line in lines), 1):
        if begun := _BEGIN.match(line):
            if header:
                raise fault(path, number, f"a document begins before the one at line {first} has ended")
            header, first, sentences = begun, number, [[]]
        elif _END.match(line):
            if not header:
                raise fault(path, number, "a document ends that never began")
            documents.append(_document(header, first, [rows for rows in sentences if rows], path))
            header = None
        elif not line:
            sentences.append([])
        elif not line.startswith("#"):
            if not header:
                raise fault(path, number, "a word stands outside #begin document and #end document")
            cells = line.split("\t") if "\t" in line else line.split()
            sentences[-1].append((number, [cell.strip() for cell in cells if cell.strip()]))
    if header:
        raise fault(path, first, "this document has no #end document")
    return documents


def _document(header: re.Match[str], line: int, sentences: list[list[_Row]], path: Path) -> Document:
    words: list[Word] = []
    brackets = Brackets(path)
    for sentence, rows in enumerate(sentences):
        for index, (number, cells) in enumerate(rows, len(words)):
            _read_brackets(cells[-1], brackets, index, number, path)
        _add_sentence(rows, sentence, words)
    name = (header["name"] or header["bare"] or "").strip()
    return Document(name, tuple(words), group(brackets.mentions()), int(header["part"] or 0), f"{path}, line {line}")


def _read_brackets(cell: str, brackets: Brackets, word: int, line: int, path: Path) -> None:
    if _BRACKET.sub("", cell).strip("|-_*"):
        raise fault(path, line, f"the last column should be brackets such as (12 or -, not {cell[:40]!r}")
    # A number without a bracket only says that a mention goes on.
    for opens, label, closes in _BRACKET.findall(cell):
        if opens:
            brackets.open(label, word, line)
        if closes:
            brackets.close(label, word, line)


def _add_sentence(rows: list[_Row], sentence: int, words: list[Word]) -> None:
    start, width, first = len(words), min(len(cells) for _, cells in rows), rows[0][1]
    if width >= 17 and first[0] == "1" and (first[8].isdecimal() or first[9].isdecimal()):
        for line, cells in rows:
            # Each gold column has a predicted one beside it.
            best = [gold if gold != "_" else guess for gold, guess in zip(cells[2:14:2], cells[3:14:2], strict=True)]
            words.append(_parsed(Word(cells[1], sentence, line), best[:5], start, len(rows)))
        _mark_names([cells[12] if cells[12] != "_" else cells[13] for _, cells in rows], words)
    elif width == 10 and first[0] == "1" and first[6].isdecimal():
        words += [_parsed(Word(c[1], sentence, line), [c[2], *c[4:8]], start, len(rows)) for line, c in rows]
    elif width >= 12 and first[1].isdecimal() and first[2].isdecimal():
        for line, cells in rows:
            lemma, tag, speaker = ("" if cells[column] in ("-", "na") else cells[column] for column in (6, 4, 9))
            words.append(tagged(Word(cells[3], sentence, line, speaker=speaker), lemma, tag))
        attach_parse_bits([cells[5] for _, cells in rows], words)
        _mark_names([cells[10] for _, cells in rows], words)
    else:
        column = 3 if width >= 5 and first[2].isdecimal() else 1 if width >= 3 and first[0].isdecimal() else 0
        bare = width == 1 or (width < 5 and column == 0 and (width > 2 or first[0].isdecimal()))
        words += [as_pronoun(Word(ZERO if bare else cells[column], sentence, line)) for line, cells in rows]


def _parsed(word: Word, columns: list[str], start: int, length: int) -> Word:
    lemma, tag, morphology, head, relation = columns
    governor = start + int(head) - 1 if head.isdecimal() and len(head) < 9 and 0 < int(head) <= length else -1
    return tagged(word, lemma, tag, morphology)._replace(head=governor, relation=relation)


def _mark_names(cells: list[str], words: list[Word]) -> None:
    """Gives each word of the last sentence the class of the innermost name that it stands in."""
    classes: list[str] = []
    for index, cell in enumerate(cells, len(words) - len(cells)):
        marks = _NAME_BRACKET.findall(cell)
        classes += filter(None, marks)
        if classes:
            words[index] = words[index]._replace(semantic_class=classes[-1].lower())
        del classes[max(len(classes) - marks.count(""), 0) :]


def write_conll(documents: Iterable[Document]) -> Iterator[str]:
    """Lines of document, part, word number, word and coreference, which the reference scorer reads."""
    for document in documents:
        yield f"#begin document ({document.name}); part {document.part:03d}"
        name, cells = "_".join(document.name.lstrip("#").split()) or "-", _coreference_cells(document)
        position = 0
        for index, word in enumerate(document.words):
            if index and word.sentence != document.words[index - 1].sentence:
                position = 0
                yield ""
            form = "_".join(word.form.split()) or ZERO
            yield f"{name}\t{document.part}\t{position}\t{form}\t{'|'.join(cells[index]) or '-'}"
            position += 1
        yield from ("", "#end document")


def _coreference_cells(document: Document) -> dict[int, list[str]]:
    cells: dict[int, list[str]] = defaultdict(list)
    for label, entity in enumerate(document.entities):
        for span in entity:
            if span.length == 1:
                cells[span.start].append(f"({label})")
            else:
                cells[span.start].append(f"({label}")
                # First, so that it cannot close a mention that opens at the same word.
                cells[span.end - 1].insert(0, f"{label})")
    return cells
