"""How each law on the shelf defines a term."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from jobun.errors import InputError
from jobun.index.browsing.linked_json import Json
from jobun.index.browsing.lookups.pages import PER_PAGE, Paged, page_of
from jobun.index.browsing.pointing import fetch_lazily, key_holding
from jobun.index.browsing.search import Filters, LawCount, Phrases, every_hit
from jobun.index.browsing.unsearched import Unsearched, unsearched
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.folding import folded
from jobun.japanese.sentences import brackets, split_sentences
from jobun.japanese.span import Span
from jobun.resolver.model import Definition
from jobun.statute.model import MAIN, LawInfo
from jobun.statute.places_json import place_json

LONGEST_TERM = 60
CAVEAT = (
    "Only the usual forms of definition are found. A law may fix a term's meaning in other words, or leave it to "
    "another law or to the courts, so an empty list does not show that it has none; search for the term too."
)
_STATED, _CLASSED, _QUALIFIED, _SHORT_NAME = _FORMS = ("stated", "classed", "qualified", "short_name")
_CALLED = re.compile("(?:」[^「」。]{0,4}「[^「」]*)*」[とト](?:い|総称|略称|称|謂)")


@dataclass(frozen=True, slots=True)
class DefinedTerm:
    law: LawInfo
    provision: str
    """The very item, where it is one."""
    term: str
    form: str
    """stated: 「A」とは…, or an item of a glossary; classed: …は、Aとする; qualified: A（…をいう。）;
    short_name: …（以下「A」という。）"""
    meaning: str
    """The words that the term names."""
    text: str
    """The defining words whole: the sentence or item, or the words with their parenthesis."""
    scope: tuple[str, ...]
    """The provisions within which it holds; empty for the rest of the law."""
    excluded: tuple[str, ...]

    def to_json(self) -> Json:
        return place_json(self.law, self.provision) | {
            "term": self.term,
            "form": self.form,
            "meaning": self.meaning,
            "text": self.text,
            "scope": list(self.scope),
            "excluded": list(self.excluded),
        }


@dataclass(frozen=True, slots=True)
class Definitions(Paged):
    term: str
    definitions: tuple[DefinedTerm, ...]
    laws: tuple[LawCount, ...]
    """Over all pages."""
    unsearched: Unsearched | None = None

    def to_json(self) -> Json:
        return {
            "term": self.term,
            **self.page_json(),
            "definitions": [one.to_json() for one in self.definitions],
            "law_count": len(self.laws),
            "laws": [one.to_json() for one in self.laws],
            "caveat": CAVEAT,
            "unsearched": self.unsearched and self.unsearched.to_json(),
        }


def find_definitions(
    shelf: Shelf, term: str, laws: Collection[LawInfo] = (), *, page: int = 1, per_page: int | None = PER_PAGE
) -> Definitions:
    """Those of the main provisions first, and of them the stated ones; then Acts before orders."""
    term = term.strip().removeprefix("「").removesuffix("」")
    if not 0 < len(term) <= LONGEST_TERM:
        raise InputError(f"a term has from 1 to {LONGEST_TERM} characters, such as 労働者")
    found = [
        (entry.provision.scope != MAIN, _defined(entry, definition))
        for entry in _candidates(shelf, term, Filters(tuple(laws)))
        for definition in entry.links.definitions
        if folded(definition.term) == folded(term)
    ]
    found += _classed(shelf, term, Filters(tuple(laws)))
    rows = list(dict.fromkeys(one for _, one in sorted(found, key=lambda row: (row[0], _FORMS.index(row[1].form)))))
    counts = tuple(LawCount(*row) for row in Counter(one.law for one in rows).items())
    passed_over = None if laws else unsearched(shelf)
    return Definitions(len(rows), page, per_page, term, page_of(rows, page, per_page), counts, passed_over)


def _candidates(shelf: Shelf, term: str, filters: Filters) -> Iterator[Entry]:
    """One search for each way of writing a definition that resolver/definitions.py reads."""
    searches = (
        Phrases(((f"「{term}」", f"{term}とは、"),)),
        Phrases(((f"{term}（",), ("をいう。）", "同じ。）", "同じ）"))),
        Phrases(((term,), ("用語の意義", "用語の定義", "用語の意味", "用語は"))),
    )
    ids = list(dict.fromkeys(hit.entry for phrases in searches for hit in every_hit(shelf, phrases, filters)))
    return fetch_lazily(shelf, ids)


def _classed(shelf: Shelf, term: str, filters: Filters) -> Iterator[tuple[bool, DefinedTerm]]:
    """…は、不動産とする。 defines only under a caption that is the term: …は、無効とする。 gives an effect."""
    name = re.escape(folded(term))
    caption = re.compile(f"(?:.*(?:及び|並びに|、))?{name}(?:の(?:範囲|定義|意義))?(?:(?:及び|並びに|、).*)?")
    form = re.compile(f"([^、]+?)(?<!とき)(?<!場合)(?<![にて])(?:は、(?:すべて|全て)?|を、?)({name})とする。")
    hits = every_hit(shelf, Phrases.of(f"{term}とする。"), filters)
    for entry in fetch_lazily(shelf, [hit.entry for hit in hits if caption.fullmatch(folded(hit.caption))]):
        provision = entry.provision
        for sentence in provision.sentences[:1]:
            if found := form.fullmatch(folded(words := sentence.of(provision.text))):
                meaning, written = words[: found.end(1)], words[found.start(2) : found.end(2)]
                defined = DefinedTerm(entry.law, provision.key, written, _CLASSED, meaning, provision.text, (), ())
                yield provision.scope != MAIN, defined


def _defined(entry: Entry, definition: Definition) -> DefinedTerm:
    text, term, phrase = entry.provision.text, definition.span, definition.phrase
    around = [one for one in brackets(text) if text[one.start] in "（(" and one.start <= term.end < one.end]
    if around:
        words = Span(min(phrase.start, term.start, around[-1].start), around[-1].end)
        if phrase.start > around[-1].start < term.start:  # 事業者（…をいう。以下「A」という。）
            words = around[-1]
    else:
        sentences = [one for one in split_sentences(text) if one.overlaps(term) or one.overlaps(phrase)]
        words = Span(sentences[0].start, f"{text}\n".index("\n", sentences[-1].end))  # with any ただし書
    form = _SHORT_NAME if _CALLED.match(text, term.end) else _QUALIFIED if around else _STATED
    place = key_holding(entry.provision, term)
    meaning = phrase.of(text)
    return DefinedTerm(
        entry.law, place, definition.term, form, meaning, words.of(text), definition.scope, definition.excluded
    )
