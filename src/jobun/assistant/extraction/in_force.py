"""Where the figure in force stands elsewhere: in a 当分の間 rewording, in an override, or in the order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from jobun.assistant.extraction.chain import Evidence
from jobun.assistant.extraction.excerpt import merged, sentence_at
from jobun.assistant.extraction.focus import best_foci, keyword_worth
from jobun.assistant.extraction.lead import lead_of_whole
from jobun.assistant.extraction.overrides import overriding
from jobun.assistant.extraction.quotation import Quotation, quote
from jobun.assistant.points import Hop
from jobun.assistant.question.query import Query
from jobun.index.browsing.linked import delegations_of
from jobun.index.model import Entry
from jobun.japanese.quantities import quantities
from jobun.japanese.sentences import masked
from jobun.japanese.slots import QUANTITIES
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms
from jobun.learning import Ranker
from jobun.resolver.model import Relation, Rewording
from jobun.resolver.rewording import rewordings_of

# It opens by citing what it changes, so it holds for everyone: not 〜である者に対する第N条の規定の適用については.
_FOR_EVERYONE = re.compile("(?:当分の間、)?[^、。]{0,12}第[^、。]{1,80}(?:は、|中)(?:当分の間、)?")
_FOR_SOME = re.compile("に対する|場合における|に係る第|についての")
_FIGURE = re.compile("[〇一二三四五六七八九十百千万](?:円|分の|パーセント|割|歳|年|箇?月|週間|日|時間|人)")
_PREAMBLE = re.compile("この法律の規定による")
_ROOM, _NEAR = 90, 30


@dataclass(frozen=True, slots=True)
class InForce:
    evidence: Evidence
    quotation: Quotation


def wording_in_force(query: Query, main: Entry, quoted: Quotation, ranker: Ranker) -> InForce | None:
    found = (*_for_the_time_being(query, main, quoted, ranker), *_in_the_order(query, main, quoted, ranker))
    return found[0] if found else None


def of_own_rewording(query: Query, entry: Entry, focus: Span) -> Quotation | None:
    """A provision that rewords another is never quoted for the words that it replaces."""
    swaps = [one for one in entry.links.rewordings if one.old.overlaps(focus) or one.new.overlaps(focus)]
    return (
        _new_words(query, entry, swaps[0])
        if swaps and query.question.slot.name in QUANTITIES and not entry.provision.tables
        else None
    )


def is_reworded_for_some(query: Query, main: Entry, quoted: Quotation) -> bool:
    """Whether, for the time being, the lead's figure is another for some people."""
    lead = "".join(span.of(main.provision.text) for span in quoted.lead)
    return bool(lead) and any(
        _FIGURE.search(old := swap.old.of(entry.provision.text)) and old in lead
        for entry, _ in overriding(main, query.shelf)
        if "当分の間" in entry.provision.text
        for swap in entry.links.rewordings
    )


def _for_the_time_being(query: Query, main: Entry, quoted: Quotation, ranker: Ranker) -> Iterator[InForce]:
    text = main.provision.text
    bears_on = [quoted.focus] if quoted.focus and query.question.slot.name in QUANTITIES else quoted.pieces
    for entry, relation in overriding(main, query.shelf):
        plain = masked(entry.provision.text)
        opening = _FOR_EVERYONE.match(plain)
        if not opening or "当分の間" not in opening[0] or _FOR_SOME.search(opening[0]):
            continue
        step = Evidence(entry, Hop(0, relation.value, "当分の間", incoming=True))
        title = "" if entry.law == main.law else main.law.title
        for swap in rewordings_of(main.provision, entry.links.rewordings, title):
            olds = re.finditer(re.escape(swap.old.of(entry.provision.text)), text)
            is_a_figure = quantities(swap.old.of(entry.provision.text)) and swap.old.length <= _NEAR
            if is_a_figure and any(Span(*old.span()).overlaps(span) for old in olds for span in bears_on):
                yield InForce(step, _new_words(query, entry, swap))
        if relation is Relation.OVERRIDES and (figure := _figure_in(query, entry, ranker)):
            yield InForce(step, figure)


def _new_words(query: Query, entry: Entry, swap: Rewording) -> Quotation:
    """Of new words that give several figures, the clause that the question speaks of, else the one that changes."""
    text, (worth, _) = entry.provision.text, keyword_worth(query.question, query.weights)
    plain = masked(swap.new.of(text))
    unchanged = {one[1:] for one in quantities(swap.old.of(text))}
    clauses = {
        Span(*found.span()).shifted(swap.new.start): (
            sum(worth.get(term, 0) for term in set(terms(sketch(found[0])))),
            quantities(found[0])[-1][1:] not in unchanged,
        )
        for found in re.finditer("[^、]+", plain)
        if quantities(found[0])
    }
    best = [span for span, score in clauses.items() if score == max(clauses.values())]
    words = best[0] if len(best) == 1 else swap.new
    if preamble := _PREAMBLE.match(text, words.start):
        words = Span(preamble.end(), words.end)
    figures = quantities(words.of(text))
    focus = figures[-1].span.shifted(words.start) if figures else words
    # 三年間 alone says nothing of what it is the length of, so a bare figure comes with the words that it replaces.
    shown = words if words.length > 12 else Span(swap.old.start - 1, swap.new.end + 1)
    lead = lead_of_whole(entry.provision, shown)
    if lead and shown is not words and (meanwhile := text.find("当分の間", 0, shown.start)) >= 0:
        lead.insert(0, Span(meanwhile, meanwhile + len("当分の間")))
    return Quotation(merged([*lead, shown], text), focus, tuple(lead))


def _in_the_order(query: Query, main: Entry, quoted: Quotation, ranker: Ranker) -> Iterator[InForce]:
    focus = quoted.focus
    if not focus or query.question.slot.name not in QUANTITIES:
        return
    has_figure = _FIGURE.search(main.provision.text, *focus)
    near = Span(focus.start, focus.end + _NEAR) if has_figure else sentence_at(main.provision, focus)
    if not any(one.span.overlaps(near) for one in main.links.delegations):
        return
    delegated = [one for one in delegations_of(query.shelf, main) if one.delegation.span.overlaps(near)]
    for one in sorted(delegated, key=lambda one: abs(one.delegation.span.start - focus.start)):
        is_a_figure = not main.provision.text.startswith(
            ("ところ", "者", "もの", "場合", "事"), one.delegation.span.end
        )
        for entry in one.filled_by[:1] if is_a_figure else ():
            if figure := _figure_in(query, entry, ranker):
                hop = Hop(0, Relation.FILLS.value, f"{one.delegation.instrument}で定める", incoming=True)
                yield InForce(Evidence(entry, hop), figure if len(one.filled_by) == 1 else replace(figure, lead=()))


def _figure_in(query: Query, entry: Entry, ranker: Ranker) -> Quotation | None:
    foci = best_foci(query.question, query.weights, entry.provision, ranker, holding=_FIGURE)
    return quote(query, entry, foci, _ROOM) if foci and query.question.slot.name in QUANTITIES else None
