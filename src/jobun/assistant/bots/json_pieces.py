"""Cuts JSON that is too long into pieces of the same shape, and loses nothing."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

_LABEL = 150
"""A field this short says what the rest is about (the law, the provision), and is repeated in every piece."""


def size_of(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False))


def pieces_of(value: Any, room: int) -> list[Any]:
    """Each of at most `room` characters. A list or a text goes on in the next piece.

    An object that is cut names, under `continues`, its fields of which later pieces hold more.
    """
    if size_of(value) <= room:
        return [value]
    if isinstance(value, str):
        return list(_text_pieces(value, room))
    if isinstance(value, dict):
        return _object_pieces(value, room)
    return list(_packed((piece for one in value for piece in pieces_of(one, room - 2)), room))


def _text_pieces(text: str, room: int) -> Iterator[str]:
    """Ends at a line or a sentence where one is near."""
    while text:
        end = room
        while (over := size_of(text[:end]) - room) > 0:
            end -= max(1, over // 6)
        if end < len(text):
            end = max(text.rfind(mark, end // 2, end) + 1 for mark in "\n。") or end
        yield text[:end]
        text = text[end:]


def _object_pieces(whole: dict[str, Any], room: int) -> list[dict[str, Any]]:
    """The shortest fields go first, so that cautions come before a long text."""
    labels = {name: one for name, one in whole.items() if size_of(one) <= _LABEL and not isinstance(one, list | dict)}
    rest = sorted((name for name in whole if name not in labels), key=lambda name: size_of(whole[name]))
    room -= size_of(labels | {"continues": [name for name in rest if whole[name]]})
    pieces: list[dict[str, Any]] = [{}]
    for name in rest:
        own = room - size_of({name: 0})
        left = own - size_of(pieces[-1])
        # What must be cut anyway starts in the room that is left.
        for piece in pieces_of(whole[name], left if size_of(whole[name]) > own and left > own // 2 else own):
            if name in pieces[-1] or size_of(pieces[-1] | {name: piece}) > room:
                pieces.append({})
            pieces[-1][name] = piece
    later = [[name for name in rest if any(name in one for one in pieces[index + 1 :])] for index in range(len(pieces))]
    return [
        labels | piece | ({"continues": names} if names else {}) for piece, names in zip(pieces, later, strict=True)
    ]


def _packed(values: Iterable[Any], room: int) -> Iterator[list[Any]]:
    piece: list[Any] = []
    used = 0
    for value in values:
        size = size_of(value) + 2
        if piece and used + size > room:
            yield piece
            piece, used = [], 0
        piece.append(value)
        used += size
    yield piece
