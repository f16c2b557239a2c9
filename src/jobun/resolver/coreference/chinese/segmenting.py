"""Words and parts of speech for corpora that give one character a token."""

import logging
import warnings
from dataclasses import replace
from functools import cache
from itertools import accumulate, groupby
from typing import Any

from jobun.errors import InputError
from jobun.japanese.span import Span
from jobun.resolver.coreference.documents import Document, Word
from jobun.resolver.coreference.formats.tags import as_pronoun

_NAMES = {"nr": "person", "nrt": "person", "nrfg": "person", "ns": "place", "nt": "organization", "nz": "", "eng": ""}


def segmented(document: Document) -> Document:
    """The same mentions in the same order, over words. A document that is already tagged stays as it is."""
    words = document.words
    if all(word.pos for word in words):
        return document
    edges = {edge for span in document.mentions for edge in span}
    piece_of = accumulate(at in edges or words[at].sentence != words[at - 1].sentence for at in range(len(words)))
    joined: list[Word] = []
    moved = {}
    for _, run in groupby(enumerate(piece_of), key=lambda pair: pair[1]):
        indices = [index for index, _ in run]
        moved[indices[0]] = len(joined)
        for form, tag in _cut("".join(words[index].form for index in indices)):
            pos = "name" if tag in _NAMES else "mark" if tag == "x" and not form.isalnum() else tag
            word = words[indices[0]]._replace(form=form, pos=pos, semantic_class=_NAMES.get(tag, ""))
            joined.append(as_pronoun(word._replace(gender="", number="", person="", head=-1)))
    moved[len(words)] = len(joined)
    entities = tuple(tuple(Span(moved[start], moved[end]) for start, end in entity) for entity in document.entities)
    return replace(document, words=tuple(joined), entities=entities)


def _cut(text: str) -> list[tuple[str, str]]:
    return [(pair.word, pair.flag) for pair in _tagger().cut(text)] or [(text, "x")]


@cache
def _tagger() -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            import jieba.posseg
    except ImportError as error:
        raise InputError("segmenting Chinese needs jieba: pip install 'jobun[chinese]'") from error
    jieba.setLogLevel(logging.WARNING)
    return jieba.posseg
