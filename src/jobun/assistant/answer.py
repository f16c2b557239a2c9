"""An `Answer` holds all that a face shows. The terminal, the page, the API and the bots only render it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self

from jobun.assistant.explanation import Explanation
from jobun.assistant.points import Alternative, Caution, Citation, Gloss, Point, PointRole
from jobun.japanese.span import Span
from jobun.statute import force
from jobun.statute.links import egov_url
from jobun.statute.marks import OMISSION
from jobun.statute.model import LawInfo

if TYPE_CHECKING:
    from jobun.index.browsing.search import Filters, SearchHit, SearchResult

SAMPLE_NOTICE = "これは動作確認のために作られた架空の条例です。実在の法令ではありません。"

_GRAVITY = (
    *("repealed", "japanese_text", "not_in_library", "no_text_that_day", "law_not_added"),
    *("exception_applies", "not_listed"),
    *("for_the_time_being", "base_amount", "transitional", "provisional_day", "coming_change", "omitted"),
    *("unplaced_cells", "exception", "outdated_order", "overridden", "delegated", "conditions", "partial_list"),
    "silence",
)
_GRAVE = _GRAVITY[: _GRAVITY.index("exception")]
_FEW_CAUTIONS = 3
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
            "points": [point.to_json() for point in self.points],
            "exceptions": list(self.exceptions),
            "cautions": [caution.to_json() for caution in self.cautions],
            "citations": [citation.to_json() for citation in self.citations],
            "alternatives": [other.to_json() for other in self.alternatives],
            "offers": [other.to_json() for other in self.offers],
            "numbers": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in self.numbers],
            "pronouns": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in self.pronouns],
            "greeting": self.greeting or None,
            "search": self.search and self.search.to_json(_MOST_LAWS_COUNTED),
            "light": self.light,
            "notice": SAMPLE_NOTICE if self.sample else None,
        }
        return body | ({"explanation": self.explanation.to_json()} if self.explanation else {})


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


def _gravest(cautions: Sequence[Caution]) -> tuple[Caution, ...]:
    """All that could reverse the answer, then the milder ones while there is room."""
    gravity = {kind: place for place, kind in enumerate(_GRAVITY)}
    # Of a milder kind, the first is enough.
    firsts: dict[Caution | str, Caution] = {}
    for one in cautions:
        firsts.setdefault(one if one.kind in _GRAVE else one.kind, one)
    ordered = sorted(firsts.values(), key=lambda one: gravity.get(one.kind, len(gravity)))
    return tuple(ordered[: max(sum(one.kind in _GRAVE for one in ordered) + 1, _FEW_CAUTIONS)])
