"""The pieces of an answer: its points, with their citations and cautions, and the provisions that came next."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from jobun.index.operator_notes import OperatorNote
from jobun.japanese.logic import Part
from jobun.japanese.span import Span
from jobun.statute.cells import spelled_out
from jobun.statute.model import LawInfo, Table
from jobun.statute.places_json import place_json

NOTES_LABEL = "運営者からの補足（法令の文言ではありません）"
UNSURE_POINT = "近いと思われる条文です。ご質問とは別のことを定めているかもしれません。"
_LONGEST_RULE = 800


@dataclass(frozen=True, slots=True)
class Hop:
    """How a piece of evidence joins the chain."""

    citation: int
    """The index of the earlier citation that it is linked with."""
    kind: str
    """cites, applies, overrides, rewords, fills or uses_term."""
    words: str
    """The words that make the link: 前項, or the defined term."""
    incoming: bool = False
    """True where the evidence points to that citation, and not that citation to it."""


@dataclass(frozen=True, slots=True)
class Citation:
    """A provision that an answer rests on. Every span is a span of `text`."""

    law: LawInfo
    provision: str
    caption: str
    text: str
    """The whole paragraph."""
    span: Span
    """The sentences that matter."""
    entry: int
    """Its id on the shelf that answered."""
    marks: tuple[Span, ...] = ()
    """The pieces of the answer that stand here."""
    focus: Span | None = None
    parts: tuple[Part, ...] = ()
    """Topic, requisite, effectuation and exception; for the main provision."""
    hop: Hop | None = None
    """None for the main provision."""
    url: str | None = None
    tables: tuple[Table, ...] = ()

    @property
    def quote(self) -> str:
        return self.span.of(self.text)

    @property
    def plain_quote(self) -> str:
        """For a face that draws no tables: each row names the merged cells that it stands under."""
        return spelled_out(self.text, self.tables, self.span)

    @property
    def role(self) -> str:
        return "evidence" if self.hop else "main"

    def to_json(self) -> dict[str, Any]:
        hop = self.hop
        return {
            **place_json(self.law, self.provision),
            "role": self.role,
            "caption": self.caption,
            "quote": self.quote,
            "parts": [{"role": role.value, "words": span.of(self.text)} for role, span in self.parts],
            "link": hop and {"citation": hop.citation, "kind": hop.kind, "words": hop.words, "incoming": hop.incoming},
            "url": self.url,
        }


@dataclass(frozen=True, slots=True)
class Caution:
    """A note of our own, in Japanese, with the provision behind it. Notes on the question itself have none."""

    kind: str
    message: str
    law: LawInfo | None = None
    provision: str | None = None
    url: str | None = None
    """The page at e-Gov, where the note sends the reader to the original."""

    def to_json(self) -> dict[str, Any]:
        place = place_json(self.law, self.provision)
        return {"kind": self.kind, "message": self.message, **place} | ({"url": self.url} if self.url else {})


@dataclass(frozen=True, slots=True)
class Alternative:
    law: LawInfo
    provision: str
    caption: str
    heading: str
    """An everyday label for a link to it, if it has one. Never show it as law."""
    opening: str = ""
    """The first words of its text."""

    @property
    def choice(self) -> str:
        """What to ask again with, as `provision`, to make it the answer."""
        return f"{self.law.law_id} {self.provision}"

    @property
    def topic(self) -> str:
        """The heading's first question, else the caption."""
        first = self.heading.partition("、")[0]
        return first if first.endswith("か") else self.heading or self.caption

    def to_json(self) -> dict[str, Any]:
        return place_json(self.law, self.provision) | {
            "caption": self.caption,
            "heading": self.heading,
            "choice": self.choice,
        }


@dataclass(frozen=True, slots=True)
class Gloss:
    """Help with some words of the answer: 十四日 is 14日; これ is 届出."""

    words: str
    meaning: str


class PointRole(StrEnum):
    RULE = "rule"
    EXCEPTION = "exception"
    AMOUNT = "amount"
    PROCEDURE = "procedure"
    DETAIL = "detail"  # what an order fills in
    PENALTY = "penalty"
    EMPLOYER_PENALTY = "employer_penalty"  # 両罰規定
    STATUTE = "statute"  # beside a user's own rule


ROLE_LABELS = {
    PointRole.RULE: "決まり",
    PointRole.EXCEPTION: "例外",
    PointRole.AMOUNT: "金額",
    PointRole.PROCEDURE: "手続・期限",
    PointRole.DETAIL: "詳しい定め",
    PointRole.PENALTY: "罰則",
    PointRole.EMPLOYER_PENALTY: "会社などへの罰則",
    PointRole.STATUTE: "法律の定め",
}


@dataclass(frozen=True, slots=True)
class Point:
    """One provision that answers the question or a side of it, with all that is shown beside it."""

    role: PointRole
    citations: tuple[Citation, ...]
    """The provision itself, then its evidence in order of need."""
    answer: str
    """The statute's own words; separate pieces are joined by …"""
    focus: str = ""
    exceptions: tuple[str, ...] = ()
    cautions: tuple[Caution, ...] = ()
    numbers: tuple[Gloss, ...] = ()
    pronouns: tuple[Gloss, ...] = ()
    lead: str | None = None
    """The statute's words that are safe to read alone. Without any, a face shows the whole rule."""
    notes: tuple[OperatorNote, ...] = ()
    """The operator's, never the law's."""
    is_sure: bool = True
    """False for a point that is only the nearest provision to its part of the question."""

    @property
    def shows_whole_rule(self) -> bool:
        """Without a lead a face shows the paragraph, unless that is too long to read; then `answer`."""
        return not self.lead and len(self.main.text) <= _LONGEST_RULE

    @property
    def headline(self) -> str:
        """What a face without marks shows first."""
        if not self.shows_whole_rule:
            return self.lead or self.answer
        return "\n".join(one.plain_quote for one in self.sources)

    @property
    def sources(self) -> list[Citation]:
        """The provisions whose words are in the answer."""
        return [one for one in self.citations if one is self.main or one.marks]

    @property
    def main(self) -> Citation:
        return self.citations[0]

    def to_json(self) -> dict[str, Any]:
        return place_json(self.main.law, self.main.provision) | {
            "role": self.role.value,
            "answer": self.answer,
            "lead": self.lead,
            "sure": self.is_sure,
            "quote": self.main.quote,
            "notes": [note.to_json() for note in self.notes],
        }
