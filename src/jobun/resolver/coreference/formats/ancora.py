"""AnCora's XML, a document a file. Its mentions are the nodes that refer, as in SemEval-2010."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from lxml import etree

from jobun.japanese.span import Span
from jobun.resolver.coreference.documents import ZERO, Document, Word, group
from jobun.resolver.coreference.formats.brackets import fault
from jobun.resolver.coreference.formats.tags import tagged
from jobun.resolver.coreference.formats.trees import Node, attach

_REFERRING = ("ne", "nne", "spec")


def read_ancora(data: bytes, path: Path) -> list[Document]:
    try:
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        raise fault(path, error.lineno or 1, f"not well-formed XML: {error.msg}") from error
    reader = _Reader()
    for sentence, element in enumerate(root.iter("sentence")):
        attach(reader.node(element, sentence), reader.words)
    if not reader.words:
        return []
    # File names repeat from one of AnCora's folders to the next.
    folder = path.resolve().parent.name
    name = f"{folder}_{path.name}" if folder.startswith(("CESS-", "3LB-")) else path.name
    return [Document(name, tuple(reader.words), group(reader.mentions), origin=f"{path}, line 1")]


class _Reader:
    def __init__(self) -> None:
        self.words: list[Word] = []
        self.mentions: list[tuple[Hashable, Span]] = []

    def node(self, element: Any, sentence: int) -> Node:
        start, get = len(self.words), element.get
        node = Node(element.tag, get("func", ""))
        if form := get("wd"):
            morphology = "|".join(f"{name}={get(name)}" for name in ("gen", "num", "person", "postype"))
            word = Word(form, sentence, element.sourceline, semantic_class=get("ne", ""))
            self.words.append(tagged(word, get("lem", ""), element.tag, morphology))
            node.label, node.word = self.words[-1].pos, start
        elif element.tag == "sn" and get("elliptic") == "yes":
            self.words.append(Word(ZERO, sentence, element.sourceline, pos="pronoun"))
            node.word = start
        node.children = [self.node(child, sentence) for child in element.iterchildren("*")]
        if get("entityref") in _REFERRING and len(self.words) > start:
            span = Span(start, len(self.words))
            # A predicate (X is the president) or a clause is tied to an entity without being a mention of it.
            is_identical = get("entity") and get("coreftype", "ident") == "ident"
            self.mentions.append((get("entity") if is_identical else span, span))
        return node
