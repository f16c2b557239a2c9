"""From one provision to the words that answer, following a link where the answer or the figure lies behind it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from jobun.assistant.extraction import cautions, glosses
from jobun.assistant.extraction.askers_case import AskersCase, leaves_out_the_case
from jobun.assistant.extraction.chain import Evidence, follow
from jobun.assistant.extraction.excerpt import (
    ELLIPSIS,
    excerpt,
    joined,
    merged,
    qualifications,
    room_beside,
    sentence_at,
)
from jobun.assistant.extraction.figures import figure_pattern, lead_of_figure
from jobun.assistant.extraction.focus import best_foci, keyword_worth
from jobun.assistant.extraction.graded import with_merged_cells
from jobun.assistant.extraction.in_force import InForce, is_reworded_for_some, of_own_rewording, wording_in_force
from jobun.assistant.extraction.lead import LONGEST_LEAD, lead_of_exception, lead_of_value, lead_of_whole
from jobun.assistant.extraction.overrides import switched_off_by
from jobun.assistant.extraction.quotation import Quotation, quote
from jobun.assistant.extraction.referred import ReferredAnswer, find_referred_answer
from jobun.assistant.extraction.whole_rule import whole_rule
from jobun.assistant.points import Citation, Hop, Point, PointRole
from jobun.assistant.question.query import Query
from jobun.assistant.question.terms_asked import is_term_asked
from jobun.index.analysis import Analysis
from jobun.index.model import Entry
from jobun.japanese.slots import VALUES
from jobun.japanese.span import Span
from jobun.learning import Ranker
from jobun.resolver.model import Relation
from jobun.resolver.target_spans import span_of_target
from jobun.statute.links import egov_url
from jobun.statute.model import Provision

_LONGEST_QUOTE, _LEAST_ROOM = 3000, 50
_SHARE_OF = re.compile("[^、。]{0,12}額の[一二三四五六七八九十百千]+分の")


def extract_point(
    query: Query,
    main: Entry,
    ranker: Ranker,
    role: PointRole,
    case: AskersCase,
    given: Quotation | None,
) -> Point:
    """The words of `main` that answer, with its chain of evidence and its cautions. `ranker` picks the focus,
    unless the words are `given`.
    """
    shelf, provision = query.shelf, main.provision
    quoted, referred = (given, None) if given else _quoted(query, main, ranker)
    quoted = _under_merged_cells(provision, _for_the_case(query, main, quoted, case))
    in_force = wording_in_force(query, main, quoted, ranker)
    if in_force and quoted.focus and not query.question.asks_whether:
        room = max(_LEAST_ROOM, room_beside(in_force.quotation.pieces))
        quoted = replace(quoted, pieces=tuple(excerpt(provision, [quoted.focus], room)))
    chain = follow(main, quoted.pieces, query.question, query.weights, shelf, referred)
    limits = qualifications(provision, quoted.pieces)
    if in_force and in_force.evidence.entry.id not in {step.entry.id for step in chain}:
        chain.append(in_force.evidence)
    notes = cautions.review(query, main, quoted, limits, chain, case, in_force)
    citations = [_main_citation(shelf.analysis(main.id), quoted, limits)]
    citations += [_evidence_citation(one, referred, in_force) for one in (*chain, *notes.evidence)]
    leading = [one for one in citations[1:] if in_force and one.entry == in_force.evidence.entry.id]
    in_order = [*leading, *(one for one in citations if one not in leading)]
    words = ELLIPSIS.join(joined(one.text, one.marks) for one in in_order if one.marks)
    if not leading and quoted.pieces[0].start != sentence_at(provision, quoted.pieces[0]).start:
        words = ELLIPSIS + words
    exceptions = [span.of(provision.text) for span in limits] + list(notes.exceptions)
    if referred:
        other = referred.entry.provision
        exceptions += [span.of(other.text) for span in qualifications(other, referred.pieces)]
        in_order = [one for one in in_order if one is not citations[0] or not referred.holds_focus]
    return Point(
        role,
        answer=words,
        lead=_lead(query, main, quoted, referred, in_force) or None,
        focus=next((joined(one.text, [one.focus]) for one in in_order if one.focus), ""),
        exceptions=tuple(dict.fromkeys(exceptions)),
        cautions=notes.cautions,
        citations=tuple(citations),
        numbers=glosses.numbers(words),
        pronouns=glosses.pronouns(provision, quoted.pieces),
        notes=tuple(
            note
            for entry in (main, *(one.entry for one in chain if one.reference and "額" in words))
            for note in shelf.notes_on(entry)
        ),
    )


def _quoted(query: Query, main: Entry, ranker: Ranker) -> tuple[Quotation, ReferredAnswer | None]:
    question, provision = query.question, main.provision
    if query.scope.only_cites or not (foci := best_foci(question, query.weights, provision, ranker)):
        return Quotation(tuple(_opening(provision)), None), None
    if reworded := of_own_rewording(query, main, foci[0]):
        return replace(
            reworded, pieces=merged([*quote(query, main, foci).pieces, *reworded.pieces], provision.text)
        ), None
    if (figures := figure_pattern(provision, query)) and not figures.search(provision.text, *foci[0]):
        foci = best_foci(question, query.weights, provision, ranker, holding=figures) or foci
    # A figure of its own needs no other, unless it is a share of that other.
    shares = {one.position for one in main.links.references if _SHARE_OF.match(provision.text, one.position.end)}
    defines = any(is_term_asked(one.term, question.text) for one in main.links.definitions)
    is_whole = (
        (question.asks_whether and not provision.text.partition("。")[0].endswith("準用する"))
        or defines
        or (figures and not shares)
    )
    pointing = (
        Span(share.start, share.end + len("に定める額"))
        if figures and (share := min(shares, default=None))
        else foci[0]
    )
    referred = None if is_whole else find_referred_answer(main, pointing, question, query.weights, query.shelf, ranker)
    if not referred or (figures and referred.reference.position not in shares):
        return quote(query, main, foci), None
    referred = replace(referred, holds_focus=False) if figures else referred
    quoted = quote(query, main, foci, room_beside(referred.pieces))
    return replace(quoted, focus=None) if referred.holds_focus else quoted, referred


def _for_the_case(query: Query, main: Entry, quoted: Quotation, case: AskersCase) -> Quotation:
    """An exception that speaks of the asker's case leads. A list that may lack the case gets no lead."""
    provision = main.provision
    if case.exception:
        pieces = whole_rule(provision, keyword_worth(query.question, query.weights)[0], [case.exception])
        lead = lead_of_exception(provision, case.exception)
        return Quotation(merged([*pieces, *lead], provision.text), None, tuple(lead))
    is_unsafe = case.may_be_unlisted or case.may_be_excepted or bool(switched_off_by(main, query.shelf))
    is_unsafe = is_unsafe or leaves_out_the_case(query, provision, quoted.lead)
    return replace(quoted, lead=()) if is_unsafe else quoted


def _under_merged_cells(provision: Provision, quoted: Quotation) -> Quotation:
    """A lead that lacks one of them is not safe to read alone."""
    is_safe = with_merged_cells(provision, quoted.lead) == tuple(quoted.lead)
    return replace(quoted, pieces=with_merged_cells(provision, quoted.pieces), lead=quoted.lead if is_safe else ())


def _lead(
    query: Query, main: Entry, quoted: Quotation, referred: ReferredAnswer | None, in_force: InForce | None
) -> str:
    asks_value = query.question.slot.name in VALUES and not query.question.asks_whether
    if in_force:
        return joined(in_force.evidence.entry.provision.text, in_force.quotation.lead) if asks_value else ""
    own = joined(main.provision.text, quoted.lead)
    if is_reworded_for_some(query, main, quoted) or (referred and query.question.asks_whether):
        return ""
    if not referred:
        return own
    other, (worth, _) = referred.entry.provision, keyword_worth(query.question, query.weights)
    if figures := figure_pattern(other, query):
        theirs = joined(other.text, lead_of_figure(query, other, referred.focus, figures)[1])
    else:
        theirs = joined(other.text, lead_of_value(other, referred.focus, worth) if asks_value else lead_of_whole(other))
    if referred.holds_focus and not own:
        return theirs if asks_value and "ただし" not in main.provision.text else ""
    return ELLIPSIS.join((own, theirs)) if own and theirs and len(own + theirs) <= LONGEST_LEAD else ""


def _opening(provision: Provision) -> list[Span]:
    """For a provision that was asked for by number: its first sentence, whole."""
    first = (provision.sentences or [Span(0, len(provision.text))])[0]
    return [Span(first.start, min(first.end, first.start + _LONGEST_QUOTE))]


def _main_citation(analysis: Analysis, quoted: Quotation, limits: Sequence[Span]) -> Citation:
    main, provision, pieces = analysis.entry, analysis.entry.provision, quoted.pieces
    needed = [*(sentence_at(provision, piece) for piece in pieces), *pieces, *limits]
    whole = Span(0, len(provision.text))
    span = (
        whole
        if whole.length <= _LONGEST_QUOTE
        else Span(min(one.start for one in needed), max(one.end for one in needed))
    )
    parts = analysis.parts if provision.lead.length <= _LONGEST_QUOTE else ()
    return replace(_citation(main, span, None), marks=pieces, focus=quoted.focus, parts=parts)


def _evidence_citation(step: Evidence, referred: ReferredAnswer | None, in_force: InForce | None) -> Citation:
    provision = step.entry.provision
    if in_force and in_force.evidence.entry.id == step.entry.id:
        pieces, focus = in_force.quotation.pieces, in_force.quotation.focus
        span = Span(0, max(pieces[-1].end, min(len(provision.text), _LONGEST_QUOTE)))
        return replace(_citation(step.entry, span, step.hop), marks=pieces, focus=focus)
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
    return Citation(
        entry.law,
        provision.key,
        provision.caption,
        provision.text,
        span,
        entry.id,
        hop=hop,
        url=url,
        tables=provision.tables,
    )
