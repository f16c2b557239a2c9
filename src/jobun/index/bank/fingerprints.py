"""Ties a row to the paragraph that it was written for, through renumbering and changed figures but not a new matter.

A fingerprint is `y` or `n` for whether the first sentence denies, a hash of the caption, and the 16 smallest hashes of
the text's runs of four characters, without numbers of any kind.
"""

import re
import zlib
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from jobun.japanese.sentences import masked
from jobun.japanese.spelling import modernised, tidied
from jobun.statute.model import MAIN, Provision

BY_CAPTION = "caption:"
"""For a law whose text the writer lacked: a word that the article's caption holds."""
FINGERPRINT = re.compile(rf"[yn]?[0-9a-f]{{4}}(?:[0-9a-f]{{4}}){{1,16}}|{BY_CAPTION}\S+")

_N = "[〇一二三四五六七八九十百千0-9]+"
_POSITIONS = re.compile(
    f"第{_N}[編章節款条項号](?:の{_N})*|[前次同](?:{_N}|各)?[条項号]|^{_N} |[\\s、。]", re.MULTILINE
)
_FIGURES = re.compile("[〇一二三四五六七八九十百千万億0-9][〇一二三四五六七八九十百千万億0-9・,.]*")
_DENIES = re.compile("(?<!なければなら)ない$")
_SKETCH_SIZE = 16
_LONGEST_READ = 1000
_IN_PLACE, _IN_ARTICLE, _ANYWHERE = 0.3, 0.5, 0.75
"""The least likeness, by where the paragraph now stands."""
_CAPTION_WORTH = 0.2
_MOST_COMPARED = 12


class _Print(NamedTuple):
    polarity: str
    """Empty in a fingerprint of the first release, whose hashes cover the figures and the whole text."""
    caption: str
    hashes: frozenset[str]


def fingerprint(provision: Provision) -> str:
    denies = _DENIES.search(masked(provision.text[:_LONGEST_READ]).partition("。")[0])
    hashes = _hashes(_FIGURES.sub("#", _plain(provision.text[:_LONGEST_READ])))
    return ("n" if denies else "y") + _hash(provision.caption) + "".join(hashes)


class Binder:
    """Finds the paragraphs of rows in one revision of a law."""

    def __init__(self, provisions: list[Provision]) -> None:
        self._provisions = provisions
        self._places = {provision.key: place for place, provision in enumerate(provisions)}
        self._prints: dict[tuple[int, bool], _Print] = {}

    def place_of(self, key: str, written: str) -> int | None:
        """The index of the provision that a row with this key and fingerprint belongs to."""
        here = self._places.get(key)
        if not written:
            return here
        if written.startswith(BY_CAPTION):
            return self._by_caption(here, written.removeprefix(BY_CAPTION))
        wanted = _parsed(written)
        if here is not None and self._likeness(wanted, here) >= _ANYWHERE + _CAPTION_WORTH:
            return here
        article, scope = re.sub(r"第\d+項$", "", key), "".join(key.partition("附則")[:2]) if "附則" in key else MAIN
        least = dict.fromkeys(self._alike(wanted, scope), _ANYWHERE)
        least |= dict.fromkeys(self._articles.get(article, ()), _IN_ARTICLE) | (
            {} if here is None else {here: _IN_PLACE}
        )
        # Of twins (基金 and 連合会), the one that stands nearest wins.
        fits = [
            (self._likeness(wanted, place) - bar / 2, place)
            for place, bar in least.items()
            if self._likeness(wanted, place) >= bar
        ]
        return max(fits, key=lambda fit: fit[0])[1] if fits else None

    def _by_caption(self, here: int | None, word: str) -> int | None:
        places = [*([] if here is None else [here]), *range(len(self._provisions))]
        return next(
            (one for one in places if word in self._provisions[one].caption and not self._provisions[one].scope), None
        )

    def _likeness(self, wanted: _Print, place: int) -> float:
        found = self._print(place, is_first_release=not wanted.polarity)
        smallest = sorted(wanted.hashes | found.hashes)[:_SKETCH_SIZE]
        shared = sum(one in wanted.hashes and one in found.hashes for one in smallest) / len(smallest)
        same_caption = bool(self._provisions[place].caption) and wanted.caption == found.caption
        return 0.0 if wanted.polarity != found.polarity else shared + _CAPTION_WORTH * (same_caption or shared == 1)

    def _print(self, place: int, *, is_first_release: bool) -> _Print:
        if (place, is_first_release) not in self._prints:
            provision = self._provisions[place]
            written = "----" + "".join(_hashes(_plain(provision.text))) if is_first_release else fingerprint(provision)
            self._prints[place, is_first_release] = _parsed(written)
        return self._prints[place, is_first_release]

    def _alike(self, wanted: _Print, scope: str) -> list[int]:
        prints = {place: self._print(place, is_first_release=not wanted.polarity) for place in self._scopes[scope]}
        shared = Counter({place: len(wanted.hashes & found.hashes) for place, found in prints.items()})
        return [place for place, _ in shared.most_common(_MOST_COMPARED)]

    @cached_property
    def _articles(self) -> dict[str, list[int]]:
        return _grouped([provision.article_key for provision in self._provisions])

    @cached_property
    def _scopes(self) -> dict[str, list[int]]:
        return _grouped([provision.scope for provision in self._provisions])


def _grouped(names: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(names):
        places[name].append(place)
    return places


def _parsed(written: str) -> _Print:
    polarity, digits = written[: len(written) % 4], written[len(written) % 4 :]
    return _Print(polarity, digits[:4], frozenset(digits[start : start + 4] for start in range(4, len(digits), 4)))


def _plain(text: str) -> str:
    return _POSITIONS.sub("", "\n".join(map(tidied, modernised(text).splitlines())))


def _hashes(plain: str) -> list[str]:
    runs = {zlib.crc32(plain[start : start + 4].encode()) & 0xFFFF for start in range(max(1, len(plain) - 3))}
    return [f"{value:04x}" for value in sorted(runs)[:_SKETCH_SIZE]]


def _hash(text: str) -> str:
    return f"{zlib.crc32(text.encode()) & 0xFFFF:04x}"
