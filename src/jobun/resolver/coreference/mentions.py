"""What can be said of one mention, from its words alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from jobun.errors import InputError
from jobun.japanese.span import Span
from jobun.resolver.coreference.columns import Column, Indices, Sets
from jobun.resolver.coreference.documents import ZERO, Document, Word

MAX_MENTIONS = 10_000
PRONOUNS = ("zero", "relative", "possessive", "pronoun", "participant")
_SUBJECTS = re.compile("suj|subj|sbj|^が$|^は$|^とは$", re.IGNORECASE)
_CONTENT = ("noun", "name", "adjective", "number", "")
_NOWHERE = Word("", -1)


class EntityMention(NamedTuple):
    document: int
    start: int
    end: int
    head_at: int
    governor_at: int
    sentence: int
    paragraph: int
    kind: str
    """One of PRONOUNS (a participant is I or you), name or noun."""
    text: str
    head: str
    gender: str
    number: str
    person: str
    semantic_class: str
    speaker: str
    relation: str
    subject: bool
    nested: bool
    first: str
    before: str
    after: str
    governor: str
    governor_relation: str
    content: tuple[str, ...]
    names: tuple[str, ...]
    numbers: tuple[str, ...]


class Mentions:
    """The mentions of many documents as one table, in reading order."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.rows = [mention for index, document in enumerate(documents) for mention in _describe(document, index)]
        self._columns: dict[str, Column] = {}
        self._numbers: dict[str, Indices] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, field: str) -> Column:
        if field not in self._columns:
            self._columns[field] = Column.of(getattr(row, field) for row in self.rows)
        return self._columns[field]

    def numbers(self, field: str) -> Indices:
        if field not in self._numbers:
            self._numbers[field] = np.array([getattr(row, field) for row in self.rows], np.int32)
        return self._numbers[field]

    @cached_property
    def position(self) -> Indices:
        """How many mentions come before each in its document."""
        document = self.numbers("document")
        return np.arange(len(self)) - np.searchsorted(document, document)

    @cached_property
    def entity(self) -> Indices:
        """The gold entity of each: for grades only, never for a feature."""
        owners = [{span: n for n, entity in enumerate(each.entities) for span in entity} for each in self.documents]
        return np.array([owners[row.document][Span(row.start, row.end)] for row in self.rows], np.int32)

    @cached_property
    def content(self) -> Sets:
        return Sets(row.content for row in self.rows)

    @cached_property
    def names(self) -> Sets:
        return Sets(row.names for row in self.rows)

    @cached_property
    def numerals(self) -> Sets:
        return Sets(row.numbers for row in self.rows)

    @cached_property
    def keys(self) -> Sets:
        """What a distant antecedent has to share: the head, a name or its initials."""
        return Sets(_keys(row) for row in self.rows)

    @cached_property
    def head_grams(self) -> Sets:
        return Sets(_grams(row.head) for row in self.rows)

    @cached_property
    def repeats(self) -> tuple[Indices, Indices]:
        """How often each one's head occurs in its document before it, and after it."""
        seen = Counter[tuple[int, str]]()
        earlier = []
        for row in self.rows:
            earlier.append(seen[row.document, row.head])
            seen[row.document, row.head] += 1
        totals = np.array([seen[row.document, row.head] for row in self.rows])
        return np.array(earlier), totals - earlier - 1


def head_of(words: Sequence[Word], span: Span) -> int:
    """The word that depends on nothing in the span; without a parse, the last word."""
    roots = [index for index in range(*span) if not span.start <= words[index].head < span.end]
    nominal = [index for index in roots if words[index].pos not in ("mark", "adposition")] or roots or [span.start]
    if any(words[index].head >= 0 for index in range(*span)):
        return next((index for index in nominal if words[index].pos in ("noun", "name")), nominal[0])
    return nominal[-1]


def _describe(document: Document, index: int) -> Iterator[EntityMention]:
    spans, words, reach = document.mentions, document.words, 0
    if len(spans) > MAX_MENTIONS:
        raise InputError(f"{document.origin}: {len(spans)} mentions in one document; the limit is {MAX_MENTIONS}")
    for span in spans:
        at = head_of(words, span)
        head, inside = words[at], [word for word in words[span.start : span.end] if word.pos != "mark"] or [words[at]]
        governor = words[head.head] if head.head >= 0 else _NOWHERE
        gender, number, person = _agreement(head, inside, governor)
        kind = _kind(head, person)
        yield EntityMention(
            *(index, span.start, span.end, at, head.head, head.sentence, head.paragraph, kind),
            text=" ".join(word.form for word in inside).lower(),
            head=(head.form if kind in PRONOUNS else head.lemma or head.form).lower(),
            gender=gender,
            number=number,
            person=person,
            semantic_class=head.semantic_class,
            speaker=head.speaker,
            relation=head.relation,
            subject=bool(_SUBJECTS.search(head.relation)),
            nested=span.end <= reach,
            first=inside[0].form.lower(),
            before=_neighbour(words, span.start - 1, head),
            after=_neighbour(words, span.end, head),
            governor=governor.lemma or governor.form,
            governor_relation=governor.relation,
            content=_parts(word for word in inside if word.pos in _CONTENT),
            names=_parts(word for word in inside if word.pos == "name"),
            numbers=_parts(word for word in inside if word.pos == "number"),
        )
        reach = max(reach, span.end)


def _kind(head: Word, person: str) -> str:
    if head.form == ZERO:
        return "zero"
    if head.pos in ("pronoun", "possessive") and person in ("1", "2"):
        return "participant"
    if head.pos == "determiner":
        return "pronoun"
    return head.pos if head.pos in (*PRONOUNS, "name") else "noun"


def _agreement(head: Word, inside: list[Word], governor: Word) -> tuple[str, str, str]:
    if head.form == ZERO:
        return "", governor.number, governor.person
    if head.pos == "possessive" and not head.relation.endswith("poss") and head.relation:
        # Spanish su and German seine inflect for the thing owned.
        return "", "", head.person
    article = inside[0] if inside[0].pos == "determiner" else _NOWHERE
    number = head.number or article.number or (governor.number if _SUBJECTS.search(head.relation) else "")
    return head.gender or article.gender, number, head.person or ("" if head.pos in PRONOUNS else "3")


def _neighbour(words: Sequence[Word], index: int, head: Word) -> str:
    return words[index].form.lower() if 0 <= index < len(words) and words[index].sentence == head.sentence else ""


def _parts(words: Iterator[Word]) -> tuple[str, ...]:
    """AnCora writes a name as one word, Banco_de_España, whose small words tell nothing."""
    parts = []
    for word in words:
        pieces = (word.form if word.pos == "name" else word.lemma or word.form).split("_")
        parts += [piece.lower() for piece in pieces if piece and (len(pieces) == 1 or not piece.islower())]
    return tuple(parts)


def _keys(mention: EntityMention) -> list[str]:
    if mention.kind in ("zero", "relative"):
        return []
    initials = ["".join(name[0] for name in mention.names)] if len(mention.names) > 1 else []
    return [mention.head, *mention.names[:6], *initials]


def _grams(word: str) -> list[str]:
    """Ideographs carry meaning one by one, letters only in runs."""
    size = 1 if word and unicodedata.east_asian_width(word[0]) == "W" else 3
    return [word[start : start + size] for start in range(max(len(word) - size + 1, 1))]
