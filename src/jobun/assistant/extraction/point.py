"""From the main provision to the words that answer, following a reference where the answer lies behind it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jobun.assistant.answer import Citation, Hop, Point, PointRole
from jobun.assistant.extraction import cautions, glosses
from jobun.assistant.extraction.chain import Evidence, follow
from jobun.assistant.extraction.excerpt import ELLIPSIS, excerpt, joined, qualifications, room_beside, sentence_at
from jobun.assistant.extraction.focus import candidates, coined_name
from jobun.assistant.extraction.referred import ReferredAnswer, find_referred_answer
from jobun.assistant.question.analysis import Question
from jobun.assistant.question.keyword_weights import KeywordWeights
from jobun.assistant.question.query import Query
from jobun.index.analysis import Analysis
from jobun.index.model import Entry
from jobun.japanese.span import Span
from jobun.learning import Ranker, softmax
from jobun.resolver.model import Relation
from jobun.resolver.target_spans import span_of_target
from jobun.statute.links import egov_url
from jobun.statute.model import Provision

_RUNNER_UP = 0.12
_LONGEST_QUOTE = 3000


def extract_point(query: Query, main: Entry, ranker: Ranker) -> Point:
    """The words of `main` that answer, with its chain of evidence and its cautions. `ranker` picks the focus."""
    question, weights, scope, shelf, provision = query.question, query.weights, query.scope, query.shelf, main.provision
    foci = [] if scope.only_cites else best_foci(question, weights, provision, ranker)
    referred = find_referred_answer(main, foci[0], question, weights, shelf, ranker) if foci else None
    if referred:
        pieces = excerpt(provision, foci, room_beside(referred.pieces))
    else:
        pieces = excerpt(provision, foci) if foci else _opening(provision)
    chain = follow(main, pieces, question, weights, shelf, referred)
    limits = qualifications(provision, pieces)
    notes = cautions.review(main, pieces, limits, chain, shelf)
    focus = foci[0] if foci and not (referred and referred.holds_focus) else None
    citations = [_main_citation(shelf.analysis(main.id), pieces, focus, limits)]
    citations += [_evidence_citation(one, referred) for one in (*chain, *notes.evidence)]
    words = ELLIPSIS.join(joined(one.text, one.marks) for one in citations if one.marks)
    if pieces[0].start != sentence_at(provision, pieces[0]).start:
        words = ELLIPSIS + words
    exceptions = [span.of(provision.text) for span in limits] + list(notes.exceptions)
    if referred:
        other = referred.entry.provision
        exceptions += [span.of(other.text) for span in qualifications(other, referred.pieces)]
    return Point(
        PointRole.RULE,
        answer=words,
        focus=next((joined(one.text, [one.focus]) for one in citations if one.focus), ""),
        exceptions=tuple(dict.fromkeys(exceptions)),
        cautions=notes.cautions,
        citations=tuple(citations),
        numbers=glosses.numbers(words),
        pronouns=glosses.pronouns(provision, pieces),
    )


def best_foci(question: Question, weights: KeywordWeights, provision: Provision, ranker: Ranker) -> list[Span]:
    """The focus, then any other place of the paragraph that is nearly as likely to hold the answer."""
    if question.slot.name == "name" and (name := coined_name(question, weights, provision)):
        return [name]
    spans, features = candidates(question, weights, provision)
    if not spans:
        return []
    odds = softmax(ranker.score_matrix(features))
    starts, ends = np.array(spans).T
    foci: list[Span] = []
    while len(foci) < 3 and odds.any():
        best = spans[int(odds.argmax())]
        overlapping = (starts < best.end) & (ends > best.start)
        if foci and odds[overlapping].sum() < _RUNNER_UP:
            break
        foci.append(best)
        odds[overlapping] = 0
    return foci


def _opening(provision: Provision) -> list[Span]:
    """For a provision that was asked for by number: its first sentence, whole."""
    first = (provision.sentences or [Span(0, len(provision.text))])[0]
    return [Span(first.start, min(first.end, first.start + _LONGEST_QUOTE))]


def _main_citation(analysis: Analysis, pieces: Sequence[Span], focus: Span | None, limits: Sequence[Span]) -> Citation:
    main, provision = analysis.entry, analysis.entry.provision
    needed = [*(sentence_at(provision, piece) for piece in pieces), *pieces, *limits]
    whole = Span(0, len(provision.text))
    span = (
        whole
        if whole.length <= _LONGEST_QUOTE
        else Span(min(one.start for one in needed), max(one.end for one in needed))
    )
    parts = analysis.parts if provision.lead.length <= _LONGEST_QUOTE else ()
    return replace(_citation(main, span, None), marks=tuple(pieces), focus=focus, parts=parts)


def _evidence_citation(step: Evidence, referred: ReferredAnswer | None) -> Citation:
    provision = step.entry.provision
    span = span_of_target(provision, step.named) if step.named else Span(0, len(provision.text))
    if step.hop.kind == Relation.USES_TERM:
        defined = [one.span for one in step.entry.links.definitions if one.term == step.hop.words]
        span = sentence_at(provision, defined[0]) if defined else span
    if not span.length or span.length > _LONGEST_QUOTE:
        span = Span(0, min(provision.lead.end or len(provision.text), _LONGEST_QUOTE))
    if not referred or referred.entry.id != step.entry.id:
        return _citation(step.entry, span, step.hop)
    span = Span(min(span.start, referred.pieces[0].start), max(span.end, referred.pieces[-1].end))
    focus = referred.focus if referred.holds_focus else None
    return replace(_citation(step.entry, span, step.hop), marks=referred.pieces, focus=focus)


def _citation(entry: Entry, span: Span, hop: Hop | None) -> Citation:
    provision = entry.provision
    url = egov_url(entry.law, provision)
    return Citation(entry.law, provision.key, provision.caption, provision.text, span, entry.id, hop=hop, url=url)
