"""The spelling in which phrases are compared: one width of each character, one size of kana, one kind of space."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from jobun.japanese.span import Span

FOLD_VERSION = 1
"""Raise it whenever the same text would fold otherwise; phrase indexes are then made again."""

_LARGE = dict(
    zip(
        "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ",
        "あいうえおつやゆよわかけアイウエオツヤユヨワカケ",
        strict=True,
    )
)
_OTHERS = dict.fromkeys("\t\n\v\f\r\xa0\u2002\u2003\u2009\u3000", " ") | {"〜": "~", "−": "-"}
"""Spaces, and the two keys that Windows and macOS type differently."""
_ATTACHED = "\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef"
"""Voicing marks and variation selectors, which belong to the character before them."""
_ATTACHMENT = re.compile(f"[{_ATTACHED}]")
_CLUSTER = re.compile(f"[^{_ATTACHED}][{_ATTACHED}]*|[{_ATTACHED}]+")


def folded(text: str) -> str:
    plain = _one_for_one(text)
    return "".join(map(_joined, _CLUSTER.findall(plain))) if _ATTACHMENT.search(plain) else plain


def occurrences(text: str, phrases: Iterable[str]) -> list[list[Span]]:
    """For each folded phrase, where it stands in the original text. Its occurrences may overlap."""
    plain = _one_for_one(text)
    if not _ATTACHMENT.search(plain):
        return [_find(plain, phrase) for phrase in phrases]
    clusters = [(_joined(found[0]), found.span()) for found in _CLUSTER.finditer(plain)]
    origins = [span for joined, span in clusters for _ in joined]
    plain = "".join(joined for joined, _ in clusters)
    return [[Span(origins[start][0], origins[end - 1][1]) for start, end in _find(plain, one)] for one in phrases]


def _one_for_one(text: str) -> str:
    pattern, folds = _folds()
    return pattern.sub(lambda found: folds[found[0]], text)


@cache
def _folds() -> tuple[re.Pattern[str], dict[str, str]]:
    """Of NFKC, by which 10³ would be 103, it takes only the half- and full-width forms and the duplicated kanji."""
    forms = {
        char: _LARGE.get(plain, plain)
        for char in map(chr, (*range(0xFF01, 0xFFE7), *range(0xF900, 0xFADA)))
        if len(plain := unicodedata.normalize("NFKC", char)) == 1 and plain != char
    }
    folds = forms | _LARGE | _OTHERS
    return re.compile(f"[{''.join(folds)}]"), folds


def _joined(cluster: str) -> str:
    """ｶﾞ is ガ; a selector only picks a glyph."""
    if len(cluster) == 1:
        return cluster
    return unicodedata.normalize("NFC", cluster[0] + "".join(mark for mark in cluster[1:] if mark in "\u3099\u309a"))


def _find(text: str, phrase: str) -> list[Span]:
    spans, start = [], text.find(phrase)
    while start >= 0:
        spans.append(Span(start, start + len(phrase)))
        start = text.find(phrase, start + 1)
    return spans
