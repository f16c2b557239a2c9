"""An `Answer` holds all that a face shows. The terminal, the page, the API and the bots only render it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self

from jobun.index.operator_notes import OperatorNote
from jobun.japanese.logic import Part
from jobun.japanese.span import Span
from jobun.statute import force
from jobun.statute.cells import spelled_out
from jobun.statute.links import egov_url
from jobun.statute.marks import OMISSION
from jobun.statute.model import LawInfo, Table
from jobun.statute.places_json import place_json

if TYPE_CHECKING:
    from jobun.index.browsing.search import Filters, SearchHit, SearchResult

SAMPLE_NOTICE = "これは動作確認のために作られた架空の条例です。実在の法令ではありません。"
NOTES_LABEL = "運営者からの補足（法令の文言ではありません）"
UNSURE_POINT = "近いと思われる条文です。ご質問とは別のことを定めているかもしれません。"

_GRAVITY = (
    *("repealed", "japanese_text", "not_in_library", "law_not_added", "exception_applies", "not_listed"),
    *("for_the_time_being", "base_amount", "transitional", "provisional_day", "coming_change", "omitted"),
    *("unplaced_cells", "exception", "outdated_order", "overridden", "delegated", "conditions", "partial_list"),
    "silence",
)
_GRAVE = _GRAVITY[: _GRAVITY.index("exception")]
_FEW_CAUTIONS, _LONGEST_RULE = 3, 800
_MOST_LAWS_COUNTED = 100


def sample_notice(laws: Sequence[LawInfo]) -> str | None:
    """For a shelf's laws. The sample never shares a library with real ones."""
    return SAMPLE_NOTICE if any(law.sample for law in laws[:1]) else None


class Status(StrEnum):
    ANSWERED = "answered"
    UNSURE = "unsure"
    NO_ANSWER = "no_answer"


ENGLISH_VERDICTS = {
    Status.ANSWERED: "The statute says this",
    Status.UNSURE: "No sure answer was found; these are only the nearest provisions",
    Status.NO_ANSWER: "No provision that answers this was found",
}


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


@dataclass(frozen=True, slots=True)
class Caution:
    """A note of our own, in Japanese, with the provision behind it. Notes on the question itself have none."""

    kind: str
    message: str
    law: LawInfo | None = None
    provision: str | None = None
    url: str | None = None
    """The page at e-Gov, where the note sends the reader to the original."""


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
    light: bool = True
    """True where it was found without the neural models."""
    english: bool = False
    """True where the question was in English, as our own notes then are."""
    greeting: str = ""
    """Our reply to a greeting or to thanks. A face then shows nothing else."""
    lead: str | None = None
    """The first point's; None unless the status is `answered`."""
    offers: tuple[Alternative, ...] = ()
    """For an unsure reply: the provisions that a face offers as equals, in place of the points."""
    chosen: bool = False
    """True where the asker picked the provision."""
    search: "SearchResult | None" = None
    """Where the question asked for the provisions that hold a phrase. A face then shows this, and no points."""
    search_filters: "Filters | None" = None
    """What that search was kept to, for a link to its further pages."""

    @classmethod
    def of_search(cls, question: str, found: "SearchResult", filters: "Filters", *, sample: bool) -> Self:
        """The first hits are its citations too, for a program that reads nothing else."""
        citations = tuple(map(_citation_of, found.hits))
        words = citations[0].marks[0].of(citations[0].text) if citations else ""
        return cls(
            question,
            Status.ANSWERED if citations else Status.NO_ANSWER,
            float(bool(citations)),
            answer=words,
            focus=words,
            cautions=tuple(_about_force(citations, english=False)),
            citations=citations,
            sample=sample,
            search=found,
            search_filters=filters,
        )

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
        offers: Sequence[Alternative] = (),
        chosen: bool = False,
        reading: str | None = None,
        light: bool = True,
        english: bool = False,
        sample: bool = False,
        explanation: Explanation | None = None,
    ) -> Self:
        """`before` and `after` are cautions on the reply as a whole, which go around those of the points."""
        points = [one if status is Status.ANSWERED and _may_lead(one) else replace(one, lead=None) for one in points]
        quoted = [citation for point in points for citation in point.citations]
        before = [*_about_force([*offers, *quoted], english=english), *before]
        first = points[0] if points else Point(PointRole.RULE, (), "")
        return cls(
            question,
            status,
            confidence,
            answer=first.answer,
            focus=first.focus,
            exceptions=first.exceptions,
            cautions=_gravest([*before, *(caution for point in points for caution in point.cautions), *after]),
            citations=first.citations,
            alternatives=tuple(alternatives),
            numbers=first.numbers,
            pronouns=first.pronouns,
            reading=reading,
            sample=sample,
            explanation=explanation,
            points=tuple(points),
            light=light,
            english=english,
            lead=first.lead,
            offers=tuple(offers),
            chosen=chosen,
        )

    @property
    def shown_points(self) -> tuple[Point, ...]:
        """An unsure reply shows its offers in their place, so that none stands out."""
        return () if self.offers else self.points

    @property
    def shown_cautions(self) -> tuple[Caution, ...]:
        """Those on a point go with it, but a repeal is always told."""
        return tuple(one for one in self.cautions if not self.offers or not one.law or one.kind == "repealed")

    @property
    def grave_cautions(self) -> tuple[Caution, ...]:
        """Those that could reverse the answer, which a face shows beside the lead."""
        return tuple(one for one in self.shown_cautions if one.kind in _GRAVE)

    def to_json(self) -> dict[str, Any]:
        """The JSON of `jobun ask --json` and `POST /api/ask`."""
        body = {
            "question": self.question,
            "reading": self.reading,
            "status": self.status.value,
            "confidence": round(self.confidence, 3),
            "answer": self.answer,
            "focus": self.focus,
            "lead": self.lead,
            "points": [_point_json(point) for point in self.points],
            "exceptions": list(self.exceptions),
            "cautions": [_caution_json(caution) for caution in self.cautions],
            "citations": [_citation_json(citation) for citation in self.citations],
            "alternatives": [_alternative_json(other) for other in self.alternatives],
            "offers": [_alternative_json(other) for other in self.offers],
            "numbers": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in self.numbers],
            "pronouns": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in self.pronouns],
            "greeting": self.greeting or None,
            "search": self.search and self.search.to_json(_MOST_LAWS_COUNTED),
            "light": self.light,
            "notice": SAMPLE_NOTICE if self.sample else None,
        }
        return body | ({"explanation": _explanation_json(self.explanation)} if self.explanation else {})


def _citation_of(hit: "SearchHit") -> Citation:
    """It quotes the line of the first mark: a paragraph's sentences, an item or a row."""
    first = hit.marks[0]
    line = Span(hit.text.rfind("\n", 0, first.start) + 1, f"{hit.text}\n".index("\n", first.end))
    return Citation(hit.law, hit.provision, hit.caption, hit.text, line, hit.entry, hit.marks, url=hit.url)


def _may_lead(point: Point) -> bool:
    """Read alone, a repealed rule would pass for today's, and our mark for the law's words."""
    return not OMISSION.search(point.lead or "") and not any(force.has_ended(one.law) for one in point.sources)


def _about_force(places: Sequence[Citation | Alternative], *, english: bool) -> Iterator[Caution]:
    """For each law whose words are shown: that it is repealed, and that its day is not fixed."""
    for law in dict.fromkeys(place.law for place in places):
        key = next(place.provision for place in places if place.law == law)
        if law.repeal:
            message = f"{law.title}: {force.repeal_in_english(law)}." if english else force.repeal_in_japanese(law)
            yield Caution("repealed", message, law, key, egov_url(law))
        if force.is_provisional(law):
            message = (
                f"This text of {law.title} may not have a fixed day of enforcement ({force.day_in_english(law)})."
                if english
                else f"{law.title}：{force.provisional_in_japanese(law)}"
            )
            yield Caution("provisional_day", message, law, key)


def _caution_json(caution: Caution) -> dict[str, Any]:
    place = place_json(caution.law, caution.provision)
    return {"kind": caution.kind, "message": caution.message, **place} | ({"url": caution.url} if caution.url else {})


def _gravest(cautions: Sequence[Caution]) -> tuple[Caution, ...]:
    """All that could reverse the answer, then the milder ones while there is room."""
    gravity = {kind: place for place, kind in enumerate(_GRAVITY)}
    # Of a milder kind, the first is enough.
    firsts: dict[Caution | str, Caution] = {}
    for one in cautions:
        firsts.setdefault(one if one.kind in _GRAVE else one.kind, one)
    ordered = sorted(firsts.values(), key=lambda one: gravity.get(one.kind, len(gravity)))
    return tuple(ordered[: max(sum(one.kind in _GRAVE for one in ordered) + 1, _FEW_CAUTIONS)])


def _alternative_json(other: Alternative) -> dict[str, Any]:
    return place_json(other.law, other.provision) | {
        "caption": other.caption,
        "heading": other.heading,
        "choice": other.choice,
    }


def _point_json(point: Point) -> dict[str, Any]:
    return place_json(point.main.law, point.main.provision) | {
        "role": point.role.value,
        "answer": point.answer,
        "lead": point.lead,
        "sure": point.is_sure,
        "quote": point.main.quote,
        "notes": [note.to_json() for note in point.notes],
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
