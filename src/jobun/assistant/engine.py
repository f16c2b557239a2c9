"""question → retrieval → ranking → extraction → Answer."""

from collections.abc import Sequence
from dataclasses import replace

from jobun.assistant.ablation import NO_ABLATION, Ablation
from jobun.assistant.answer import Answer, Status, sample_notice
from jobun.assistant.explanation import Explanation, Scored
from jobun.assistant.extraction import cautions, notes
from jobun.assistant.extraction.askers_case import AskersCase, relate
from jobun.assistant.extraction.excerpt import ELLIPSIS
from jobun.assistant.extraction.figures import figure_pattern
from jobun.assistant.extraction.point import extract_point
from jobun.assistant.finder import Finder, taken_as_given
from jobun.assistant.models import Models, load_models, models_folder
from jobun.assistant.points import Alternative, Point, PointRole
from jobun.assistant.question.query import Query
from jobun.assistant.question.small_talk import small_talk
from jobun.assistant.ranking.order import Ranking
from jobun.assistant.ranking.reranker import Reranker
from jobun.assistant.selection import MOST_POINTS, Selected, select
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.slots import QUANTITIES
from jobun.learning.encoders.runtime import Encoders
from jobun.resolver.model import Relation

_OFFERS, _LONGEST_OPENING, _LONGEST_SCHEDULE = 3, 70, 2000
_ALTERNATIVES, _LOST = 4, 0.5
_EXPLAINED = 10
_SHOWN_FEATURES = (
    "search",
    "all.own",
    "asked.own",
    "given.only_referred",
    "all.with_pair",
    "bank.score",
    "cross_encoder",
)


class Engine:
    """Answers from one shelf. Safe to share among threads."""

    def __init__(
        self,
        shelf: Shelf,
        models: Models | None = None,
        reranker: Reranker | None = None,
        ablation: Ablation = NO_ABLATION,
        encoders: Encoders | None = None,
    ) -> None:
        """Without `encoders` it answers light."""
        self._models = models or load_models(models_folder(light=not encoders))
        self._shelf, self._encoders = shelf, encoders
        self._finder = Finder(shelf, self._models, ablation, encoders, reranker)

    def ask(
        self,
        typed: str,
        history: Sequence[str] = (),
        law: str | Sequence[str] | None = None,
        *,
        explain: bool = False,
        chosen: Entry | None = None,
    ) -> Answer:
        """`chosen` is the provision that the asker picked, which is then quoted without any search."""
        query = self._finder.query(typed, history, law)
        light, sample = not self._encoders, bool(sample_notice(self._shelf.laws()))
        if not chosen and (kind := small_talk(query.typed)):
            greeting = notes.greeting(kind, english=query.typed.isascii())
            return Answer(query.typed, Status.NO_ANSWER, greeting=greeting, light=light, sample=sample)
        found = taken_as_given(query, [chosen], 1.0) if chosen else self._finder.find(query)
        selected = select(self._finder, found) if found else []
        confidence = selected[0].confidence if selected else 0.0
        status = self._models.calibration.status(confidence) if selected else Status.NO_ANSWER
        if status is Status.NO_ANSWER:
            selected = []
        points = self._points(selected, reorders=not chosen and not query.is_lookup)
        if status is Status.ANSWERED and not chosen and _is_lost_in_a_table(points[0], query):
            status, confidence = Status.UNSURE, self._models.calibration.sure / 2
        shown = self._shelf.fetch([point.main.entry for point in points])
        shown_ids = {one.id for one in shown}
        others = [one for one in found.entries if one.id not in shown_ids][:_ALTERNATIVES] if found and points else []
        offered = [*shown, *others][:_OFFERS] if status is Status.UNSURE else []
        before = cautions.about_scope(query, is_lost=confidence < _LOST)
        after = cautions.about_silence(query, status, shown[0] if shown else None)
        if query.english:
            points = [replace(point, cautions=tuple(map(notes.in_english, point.cautions))) for point in points]
            before = [notes.ONLY_JAPANESE_IS_LAW, *map(notes.in_english, before)]
            after = [*map(notes.in_english, after)]
        return Answer.of_points(
            query.typed,
            status,
            points,
            confidence=confidence,
            before=[*before, *cautions.about_day(query)],
            after=after,
            alternatives=[_alternative(entry, self._shelf) for entry in others],
            offers=[_alternative(entry, self._shelf) for entry in offered],
            chosen=bool(chosen),
            reading=query.follows.shown if query.follows else None,
            light=light,
            english=query.english,
            sample=sample,
            explanation=_explanation(found.ranking) if found and explain else None,
        )

    def _points(self, selected: Sequence[Selected], *, reorders: bool) -> list[Point]:
        """Where the figure asked for is an order's, the order comes first and its Act after it."""
        points: list[Point] = []
        taken = {one.entry.id for one in selected}
        for one in selected:
            point = self._point(one)
            if reorders and (order := self._order_with_the_figure(one, point)):
                points += [] if order.id in taken else [self._point(replace(one, entry=order, role=PointRole.DETAIL))]
                point = replace(point, lead=None)
            points.append(point)
        return points[:MOST_POINTS]

    def _order_with_the_figure(self, selected: Selected, point: Point) -> Entry | None:
        """None where the Act has a figure of its own, or the order is not among the laws searched."""
        ids = [one.entry for one in point.sources if one.hop and one.hop.incoming and one.hop.kind == Relation.FILLS]
        if not ids or figure_pattern(selected.entry.provision, selected.query):
            return None
        order, laws = self._shelf.fetch(ids[:1])[0], selected.query.scope.laws
        return order if not laws or order.law in laws else None

    def _point(self, selected: Selected) -> Point:
        query, entry, models = selected.query, selected.entry, self._models
        is_a_case = query.question.asks_whether and not query.is_lookup and not selected.quotation
        case = relate(query, entry, models.cases, self._encoders) if is_a_case else AskersCase()
        point = extract_point(query, entry, models.focus, selected.role, case, selected.quotation)
        is_sure = selected.confidence >= models.calibration.sure
        return replace(point, lead=point.lead if is_sure and selected.may_lead else None, is_sure=is_sure)


def _is_lost_in_a_table(point: Point, query: Query) -> bool:
    """A shred of a long schedule may be another row's figure."""
    is_long = len(point.main.text) > _LONGEST_SCHEDULE and point.main.provision.startswith("別")
    return is_long and not point.lead and query.question.slot.name in QUANTITIES and not query.scope.cited


def _alternative(entry: Entry, shelf: Shelf) -> Alternative:
    provision = entry.provision
    opening = " ".join(provision.text.split("\n"))
    if len(opening) > _LONGEST_OPENING:
        comma = opening.rfind("、", _LONGEST_OPENING // 2, _LONGEST_OPENING)
        opening = opening[: comma if comma > 0 else _LONGEST_OPENING] + ELLIPSIS
    return Alternative(entry.law, provision.key, provision.caption, shelf.bank.heading_of(entry), opening)


def _explanation(ranking: Ranking) -> Explanation:
    question = ranking.query.question
    shown = [name for name in _SHOWN_FEATURES if name in ranking.columns]
    return Explanation(
        tuple((role.value, span.of(question.text)) for role, span in question.parts),
        question.slot.name,
        tuple((keyword.term, tuple(dict(keyword.synonyms))) for keyword in question.keywords),
        tuple(
            Scored(
                entry.law,
                entry.provision.key,
                float(ranking.scores[row]),
                tuple((name, round(float(ranking.columns[name][row]), 3)) for name in shown),
            )
            for row, entry in enumerate(ranking.entries[:_EXPLAINED])
        ),
    )
