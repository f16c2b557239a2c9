"""What a search gives, and its JSON and CSV."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any, TextIO

from jobun.index.browsing.search.phrases import Phrases
from jobun.index.browsing.search.snippets import Snippet
from jobun.index.browsing.unsearched import Unsearched
from jobun.japanese.span import Span
from jobun.plumbing.spreadsheets import write_csv_rows
from jobun.statute.force import repeal_label
from jobun.statute.kinds import kind_of
from jobun.statute.model import LawInfo
from jobun.statute.places_json import law_json, place_json

_COLUMNS = ("law", "law_id", "revision", "repeal", "provision", "item", "caption", "snippet", "text", "url")
_NO_CAPTIONS = "Captions and titles are not searched; a question that holds the words may find the article."
_LONGEST_CELL = 30_000
"""Excel breaks a row whose cell has more than 32,767 characters."""


@dataclass(frozen=True, slots=True)
class SearchHit:
    """A paragraph with its items and tables, or an appendix."""

    law: LawInfo
    provision: str
    item: str | None
    """The full key of the item in which the first mark stands: 第7条第1項第2号イ."""
    caption: str
    text: str
    marks: tuple[Span, ...]
    """Every stretch of `text` that is one of the phrases, in order and apart."""
    snippet: Snippet
    url: str | None
    """Its page at e-Gov."""
    entry: int
    """Its id on the shelf that was searched."""

    def to_json(self) -> dict[str, Any]:
        return place_json(self.law, self.provision) | {
            "item": self.item,
            "caption": self.caption,
            "snippet": self.snippet.text,
            "marks": [list(mark) for mark in self.snippet.marks],
            "url": self.url,
        }


@dataclass(frozen=True, slots=True)
class LawCount:
    law: LawInfo
    count: int

    def to_json(self) -> dict[str, Any]:
        return law_json(self.law) | {"kind": kind_of(self.law).value, "count": self.count}


@dataclass(frozen=True, slots=True)
class SearchResult:
    """One page of hits, with the counts of them all."""

    phrases: Phrases
    day: date
    total: int
    laws: tuple[LawCount, ...]
    """In the order of the hits."""
    hits: tuple[SearchHit, ...]
    page: int
    """From 1."""
    per_page: int
    in_kanji: Phrases | None = None
    """The same search with its numbers and months as laws spell them, where that finds something too."""
    unsearched: Unsearched | None = None

    @property
    def pages(self) -> int:
        return -(-self.total // self.per_page)

    @property
    def next_page(self) -> int | None:
        return self.page + 1 if self.page < self.pages else None

    @property
    def summary(self) -> str:
        """For a citizen, as a whole sentence."""
        if not self.total:
            return f"{self.phrases.in_japanese}条文は、見つかりませんでした。"
        where = self.laws[0].law.title if len(self.laws) == 1 else f"{len(self.laws):,}法令"
        return f"{self.phrases.in_japanese}条文は、{where}に{self.total:,}件あります。"

    @property
    def advice(self) -> str:
        """For a citizen: all that was not searched. Mostly empty."""
        return (self.unsearched.in_japanese if self.unsearched else "") + self.spelling_advice + self.caption_advice

    @property
    def spelling_advice(self) -> str:
        if not self.in_kanji:
            return ""
        return f"漢数字など、別の表記の条文は含まれていません。{self.in_kanji.in_japanese}条文もあります。"

    @property
    def caption_advice(self) -> str:
        return (
            ""
            if self.total
            else "条の見出しや章の名前は検索しません。見出しの言葉は、質問にすると見つかることがあります。"
        )

    def to_json(self, most_laws: int | None = None) -> dict[str, Any]:
        """`most_laws` cuts the counts by law; `law_count` tells how many there are."""
        return {
            "query": self.phrases.query,
            "phrases": [list(group) for group in self.phrases.groups],
            "excluded": list(self.phrases.excluded),
            "as_of": self.day.isoformat(),
            "total": self.total,
            "page": self.page,
            "pages": self.pages,
            "next_page": self.next_page,
            "hits": [hit.to_json() for hit in self.hits],
            "law_count": len(self.laws),
            "laws": [one.to_json() for one in self.laws[:most_laws]],
            "in_kanji": self.in_kanji and self.in_kanji.query,
            "caveat": None if self.total else _NO_CAPTIONS,
            "unsearched": self.unsearched and self.unsearched.to_json(),
        }


def write_csv(hits: Iterable[SearchHit], out: TextIO) -> int:
    """Gives the number of hits."""
    return write_csv_rows(chain([_COLUMNS], map(_row, hits)), out) - 1


def _row(hit: SearchHit) -> tuple[str, ...]:
    law, text = hit.law, hit.text[:_LONGEST_CELL] + "…" * (len(hit.text) > _LONGEST_CELL)
    named = (law.title, law.law_id, str(law.revision or ""), repeal_label(law), hit.provision, hit.item or "")
    return (*named, hit.caption, hit.snippet.bracketed, text, hit.url or "")
