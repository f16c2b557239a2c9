"""What the systems that Jobun is compared with share: the paragraphs they search, and the form of their answers."""

from collections.abc import Sequence

from jobun.assistant.answer import Answer, Status
from jobun.assistant.points import Alternative, Citation, Hop, Point, PointRole
from jobun.errors import InputError
from jobun.index.analysis import Analysis
from jobun.index.building.documents import is_transitional
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span

MOST_PROVISIONS = 60_000
"""These systems keep the whole collection in memory."""
CANDIDATES = 5
"""The main provision and its alternatives: as many as Jobun gives, so that MRR compares."""


def paragraphs(shelf: Shelf) -> list[Analysis]:
    """Without amending laws' 附則, appendices and deleted articles, which would only distract these systems."""
    if shelf.size > MOST_PROVISIONS:
        raise InputError(
            f"the library holds {shelf.size:,} provisions, and the limit for systems other than jobun"
            f" is {MOST_PROVISIONS:,}; use --systems jobun"
        )
    entries = (entry for law in shelf.laws() for entry in shelf.entries(law))
    return [Analysis(entry) for entry in entries if not is_transitional(entry.provision)]


def citation(entry: Entry, marks: Sequence[Span] = (), hop: Hop | None = None) -> Citation:
    provision = entry.provision
    whole = Span(0, len(provision.text))
    return Citation(entry.law, provision.key, provision.caption, provision.text, whole, entry.id, tuple(marks), hop=hop)


def answer_of(question: str, citations: Sequence[Citation], others: Sequence[Entry]) -> Answer:
    """These systems have no measure of confidence: whatever they find, they are sure of."""
    if not citations:
        return Answer(question, Status.NO_ANSWER)
    words = "…".join(mark.of(cited.text) for cited in citations for mark in cited.marks)
    return Answer.of_points(
        question,
        Status.ANSWERED,
        [Point(PointRole.RULE, tuple(citations), words)],
        confidence=1.0,
        alternatives=tuple(
            Alternative(entry.law, entry.provision.key, entry.provision.caption, "")
            for entry in others[: CANDIDATES - 1]
        ),
        sample=citations[0].law.sample,
    )
