"""An `Answer` holds all that a face shows. The terminal, the page, the API and the bots only render it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from jobun.japanese.logic import Part
from jobun.japanese.span import Span
from jobun.statute.model import LawInfo
from jobun.statute.places_json import place_json

SAMPLE_NOTICE = "これは動作確認のために作られた架空の条例です。実在の法令ではありません。"


class Status(StrEnum):
    ANSWERED = "answered"
    UNSURE = "unsure"
    NO_ANSWER = "no_answer"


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

    @property
    def quote(self) -> str:
        return self.span.of(self.text)

    @property
    def role(self) -> str:
        return "evidence" if self.hop else "main"


@dataclass(frozen=True, slots=True)
class Caution:
    """A note of our own, in Japanese, with the provision behind it. Notes on the question itself have none."""

    kind: str
    message: str
    law: LawInfo | None = None
    provision: str | None = None


@dataclass(frozen=True, slots=True)
class Alternative:
    law: LawInfo
    provision: str
    caption: str
    heading: str
    """An everyday label for a link to it, if it has one. Never show it as law."""


@dataclass(frozen=True, slots=True)
class Gloss:
    """Help with some words of the answer: 十四日 is 14日; これ is 届出."""

    words: str
    meaning: str


class PointRole(StrEnum):
    RULE = "rule"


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

    @property
    def main(self) -> Citation:
        return self.citations[0]


@dataclass(frozen=True, slots=True)
class Scored:
    law: LawInfo
    provision: str
    score: float
    features: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """How the question was read, and how the candidates ranked."""

    parts: tuple[tuple[str, str], ...]
    """Each part's role and words."""
    slot: str
    keywords: tuple[tuple[str, tuple[str, ...]], ...]
    """Each search term with its synonyms."""
    candidates: tuple[Scored, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """`answer`, `focus`, `exceptions`, `citations`, `numbers` and `pronouns` are those of the first point."""

    question: str
    status: Status
    confidence: float = 0.0
    """The estimated chance that the main provision is the right one."""
    answer: str = ""
    focus: str = ""
    exceptions: tuple[str, ...] = ()
    cautions: tuple[Caution, ...] = ()
    citations: tuple[Citation, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    numbers: tuple[Gloss, ...] = ()
    pronouns: tuple[Gloss, ...] = ()
    reading: str | None = None
    """The whole question that a follow-up was taken to mean."""
    sample: bool = False
    """True where the library is the invented sample; every face must then show `SAMPLE_NOTICE`."""
    explanation: Explanation | None = None
    points: tuple[Point, ...] = ()
    """The main one first; none where there is no answer."""

    @classmethod
    def of_points(
        cls,
        question: str,
        status: Status,
        points: Sequence[Point],
        *,
        confidence: float = 0.0,
        before: Sequence[Caution] = (),
        after: Sequence[Caution] = (),
        alternatives: Sequence[Alternative] = (),
        reading: str | None = None,
        sample: bool = False,
        explanation: Explanation | None = None,
    ) -> Self:
        """`before` and `after` are cautions on the reply as a whole, which go around those of the points."""
        first = points[0] if points else Point(PointRole.RULE, (), "")
        return cls(
            question,
            status,
            confidence,
            answer=first.answer,
            focus=first.focus,
            exceptions=first.exceptions,
            cautions=(*before, *(caution for point in points for caution in point.cautions), *after),
            citations=first.citations,
            alternatives=tuple(alternatives),
            numbers=first.numbers,
            pronouns=first.pronouns,
            reading=reading,
            sample=sample,
            explanation=explanation,
            points=tuple(points),
        )

    def to_json(self) -> dict[str, Any]:
        """The JSON of `jobun ask --json` and `POST /api/ask`."""
        body = {
            "question": self.question,
            "reading": self.reading,
            "status": self.status.value,
            "confidence": round(self.confidence, 3),
            "answer": self.answer,
            "focus": self.focus,
            "points": [_point_json(point) for point in self.points],
            "exceptions": list(self.exceptions),
            "cautions": [
                {"kind": caution.kind, "message": caution.message, **place_json(caution.law, caution.provision)}
                for caution in self.cautions
            ],
            "citations": [_citation_json(citation) for citation in self.citations],
            "alternatives": [
                {**place_json(other.law, other.provision), "caption": other.caption, "heading": other.heading}
                for other in self.alternatives
            ],
            "numbers": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in self.numbers],
            "pronouns": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in self.pronouns],
            "notice": SAMPLE_NOTICE if self.sample else None,
        }
        return body | ({"explanation": _explanation_json(self.explanation)} if self.explanation else {})


def _point_json(point: Point) -> dict[str, Any]:
    # No short quotation is vouched for as safe to read alone, which is what a null lead says.
    return place_json(point.main.law, point.main.provision) | {
        "role": point.role.value,
        "answer": point.answer,
        "lead": None,
    }


def _citation_json(citation: Citation) -> dict[str, Any]:
    hop = citation.hop
    return {
        **place_json(citation.law, citation.provision),
        "role": citation.role,
        "caption": citation.caption,
        "quote": citation.quote,
        "parts": [{"role": role.value, "words": span.of(citation.text)} for role, span in citation.parts],
        "link": hop and {"citation": hop.citation, "kind": hop.kind, "words": hop.words, "incoming": hop.incoming},
        "url": citation.url,
    }


def _explanation_json(explanation: Explanation) -> dict[str, Any]:
    return {
        "parts": [{"role": role, "words": words} for role, words in explanation.parts],
        "slot": explanation.slot,
        "keywords": {term: list(synonyms) for term, synonyms in explanation.keywords},
        "candidates": [
            {**place_json(one.law, one.provision), "score": round(one.score, 3), "features": dict(one.features)}
            for one in explanation.candidates
        ],
    }
