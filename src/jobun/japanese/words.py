"""Words, by SudachiPy."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

from jobun.japanese.span import Span
from jobun.japanese.spelling import modernised

# Sudachi refuses input of about 49,000 bytes, and normalising can lengthen it.
_PIECE = re.compile(r"[^。\n]{1,1000}[。\n]?|[。\n]")
_HIRAGANA = re.compile("[ぁ-ん]")
_KANJI = re.compile("[一-龥]")
_local = threading.local()


class Token(NamedTuple):
    start: int
    end: int
    surface: str
    """In modern kana; the original is at `start` to `end`."""
    lemma: str
    """Sudachi's normalised form."""
    pos: str
    """名詞, 動詞, 助詞…"""
    detail: str
    """普通名詞, 数詞, 格助詞, 非自立可能, 読点…"""
    form: str
    """The inflection, such as 連体形-一般, or *."""
    synonym_groups: tuple[int, ...]


@cache
def dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary()


def tokenizer() -> Any:
    """This thread's tokenizer: one cannot be shared."""
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = dictionary().tokenizer(mode="C")
    return _local.tokenizer


@cache
def part_of_speech(pos_id: int) -> tuple[str, ...]:
    return tuple(dictionary().pos_of(pos_id))


def tokenize(text: str, within: Span | None = None) -> list[Token]:
    """The long-unit words of the text, or of a span of it, with offsets into the whole text."""
    start, end = within or (0, len(text))
    tokens = []
    for piece in _PIECE.finditer(modernised(text[start:end])):
        offset = start + piece.start()
        for word in tokenizer().tokenize(piece[0]):
            if surface := word.surface():
                pos = part_of_speech(word.part_of_speech_id())
                begin, groups = offset + word.begin(), tuple(word.synonym_group_ids())
                lemma = word.normalized_form()
                tokens.append(Token(begin, begin + len(surface), surface, lemma, pos[0], pos[1], pos[5], groups))
    return tokens


def stem(lemma: str) -> str:
    """A word without its kana endings, which joins a verb to its noun: 届け出る, 届け出 and 届出 are all 届出."""
    return _HIRAGANA.sub("", lemma) if _KANJI.search(lemma) else lemma.lower()
