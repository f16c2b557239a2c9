"""Annotated documents, whatever format they came from. Spans here count words, not characters."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from jobun.japanese.span import Span

Entities = tuple[tuple[Span, ...], ...]
ZERO = "_"
"""The form of a word that is left unsaid, such as a Spanish subject."""


class Word(NamedTuple):
    """A field is empty where the corpus does not give it."""

    form: str
    sentence: int
    line: int = 0
    lemma: str = ""
    pos: str = ""
    """noun, name, pronoun, possessive, relative, determiner, verb, adjective, number, adposition, mark or other."""
    head: int = -1
    """The index in the document of the word it depends on."""
    relation: str = ""
    """In the corpus's own terms."""
    gender: str = ""
    number: str = ""
    person: str = ""
    semantic_class: str = ""
    """From a named-entity layer, never from the coreference labels."""
    speaker: str = ""
    paragraph: int = 0


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    words: tuple[Word, ...]
    entities: Entities
    part: int = 0
    origin: str = ""
    """The file and line where it starts, for messages."""

    @property
    def mentions(self) -> list[Span]:
        """In reading order, the outer of two first. The order says nothing of the entities."""
        return sorted((span for entity in self.entities for span in entity), key=lambda span: (span.start, -span.end))

    def with_entities(self, entities: Entities) -> "Document":
        return replace(self, entities=entities)


def group(labelled: Iterable[tuple[Hashable, Span]]) -> Entities:
    """Entities from labelled mentions. A span that is given twice stays where it was first."""
    entities: dict[Hashable, list[Span]] = {}
    seen = set()
    for label, span in labelled:
        if span not in seen:
            seen.add(span)
            entities.setdefault(label, []).append(span)
    return tuple(sorted(tuple(sorted(spans)) for spans in entities.values()))
