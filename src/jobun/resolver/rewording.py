"""A provision as a 読替え makes it read. No law prints the result, so each piece says where it is from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from jobun.japanese.span import Span
from jobun.resolver.model import Rewording
from jobun.resolver.target_spans import span_of_target
from jobun.statute.model import Provision


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    span: Span
    """Where the words stand: in the reworded provision or, if `derived`, in the one that rewords it."""
    derived: bool = False
    replaces: str = ""


def rewordings_of(provision: Provision, rewordings: Iterable[Rewording], law: str = "") -> list[Rewording]:
    """Those that bear on a provision. `law` is its law's title if that is not the law that rewords."""
    return [each for each in rewordings if each.target.law == law and _reaches(each.target.provision, provision)]


def reworded(provision: Provision, source: Provision, rewordings: Iterable[Rewording]) -> tuple[Piece, ...]:
    """The text of `provision` with the swaps that `source` orders for it, all made at once and the longest first.

    Nothing is returned if none of the old words stand in it.
    """
    text = provision.text
    swaps: list[tuple[Span, Span]] = []
    for rewording in rewordings:
        if old := rewording.old.of(source.text):
            within = span_of_target(provision, rewording.target)
            swaps += [(Span(*found.span()), rewording.new) for found in _pattern(old).finditer(text, *within)]
    pieces, done = [], 0
    for old_span, new in sorted(swaps, key=lambda swap: (swap[0].start, -swap[0].end)):
        if old_span.start >= done:
            pieces.append(Piece(text[done : old_span.start], Span(done, old_span.start)))
            pieces.append(Piece(new.of(source.text), new, derived=True, replaces=old_span.of(text)))
            done = old_span.end
    if not pieces:
        return ()
    pieces.append(Piece(text[done:], Span(done, len(text))))
    return tuple(piece for piece in pieces if piece.text or piece.derived)


def _pattern(old: str) -> re.Pattern[str]:
    """第五条 is not the start of 第五条の二."""
    return re.compile(re.escape(old) + ("(?!の[二三四五六七八九十])" if old[-1] in "条号" else ""))


def _reaches(key: str, provision: Provision) -> bool:
    if key in (provision.key, provision.article_key) or key.startswith(provision.key + "第"):
        return True
    return bool(key) and (provision.division == key or provision.division.startswith(key + "第"))
