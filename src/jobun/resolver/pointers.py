"""A law's positions as the resolver read them, step by step: what is needed to follow them into another text."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from jobun.japanese.span import Span
from jobun.resolver.lists import Pointer
from jobun.resolver.outline import Outline
from jobun.resolver.pipeline import LinkReader
from jobun.statute.model import Law, Provision


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """A provision's text, or its caption, with the positions in it."""

    index: int
    """Of the provision in its law."""
    provision: Provision
    """For a caption, a copy that has the caption as its text."""
    is_caption: bool
    pointers: tuple[Pointer, ...]
    follows: Mapping[Pointer, Pointer]
    """For 同条, or the 第三項 of 第五条第一項及び第三項: the position that it goes on from."""


def find_passages(law: Law, keys: Container[str] | None = None) -> tuple[Outline, list[Passage]]:
    """The passages that hold a position; with `keys`, only the texts of those provisions, and the captions."""
    reader, passages = LinkReader(law), []
    for index, provision in enumerate(law.provisions):
        # 別表第一（第三条関係）. Each paragraph carries its article's caption.
        if provision.caption and (provision.number <= 1 or not provision.article):
            words = provision.caption
            caption = replace(provision, text=words, lead=Span(0, len(words)), items=(), tables=(), amendments=())
            passages.append(_passage(index, caption, reader.pointers(caption), is_caption=True))
        if keys is None or provision.key in keys:
            passages.append(_passage(index, provision, reader.pointers(provision), is_caption=False))
        else:
            reader.skim(provision)
    return reader.outline, [passage for passage in passages if passage.pointers]


def _passage(index: int, provision: Provision, pointers: list[Pointer], *, is_caption: bool) -> Passage:
    """A position starts from the very place that an earlier one reached, so identity tells which."""
    reached: dict[int, Pointer] = {}
    follows = {}
    for pointer in pointers:
        if earlier := reached.get(id(pointer.origin)):
            follows[pointer] = earlier
        if pointer.places and pointer.places[-1] is not pointer.origin:
            reached[id(pointer.places[-1])] = pointer
    return Passage(index, provision, is_caption, tuple(pointers), follows)
