"""What the ranker knows of each candidate.

Most features are a *coverage*: the share of some keywords' weight that some side of the candidate matches. The main
provision tends to hold what is asked in its own words, and what is given in the words of a paragraph it refers to.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from jobun.assistant.question.analysis import Question
from jobun.assistant.question.keyword_weights import KeywordWeights
from jobun.assistant.question.query import Query
from jobun.assistant.ranking import similarity
from jobun.assistant.ranking.matching import LAW_TITLE, Matches, match
from jobun.assistant.retrieval.pool import Pool, Source
from jobun.index.analysis import ZONES, Analysis, Zone, character_pairs
from jobun.japanese.data_files import rows
from jobun.japanese.logic import Role
from jobun.japanese.slots import QUANTITIES
from jobun.learning.vectoriser import Floats

Columns = dict[str, Floats]

_MAIN_CLAUSES = (Zone.TOPIC, Zone.REQUISITE, Zone.EFFECT)
_OWN = (*_MAIN_CLAUSES, Zone.EXCEPTION, Zone.ITEM, Zone.ASIDE)
_WIDE_GROUPS = ("all", "near", "telling")
_FRAME = re.compile("(?:誰|だれ|何|なに|どこ|いつ)((?:に対し|までに|から|を|に|が|と|の|で)[一-龥][一-龥ぁ-ん])")
_CONTENT = re.compile("[一-龥ァ-ン].*[一-龥ァ-ン]")
_LEARNED_SOURCES = (Source.ASKED_WORDS, Source.GIVEN_WORDS, Source.PAIRED)
_GAPS = (
    "all.own",
    "all.context",
    "all.with_pair",
    "all.anywhere",
    "near.own",
    "heading.best",
    "bm25_words",
    "runs.all",
)


def feature_columns(query: Query, pool: Pool) -> Columns:
    """A column for each feature, with a row for each candidate of the pool."""
    question, found, graph = query.question, pool.candidates, _Graph(query, pool)
    matches = match(query, graph.analyses)
    groups = _keyword_groups(question, query.weights, matches, len(found))
    columns = _coverage(matches, groups, graph) | _precision(question, matches, found)
    columns |= _thesis_measures(question, found) | _headings(query, found)
    columns |= _wording(question, found) | _kinds(question, found) | _sources_and_traits(pool)
    return columns | {f"gap.{name}": columns[name] - columns[name].max() for name in _GAPS}


class _Graph:
    """The candidates, then the paragraphs up to two references away from them. A missing neighbour is row -1."""

    def __init__(self, query: Query, pool: Pool) -> None:
        shelf, followed = query.shelf, 5 * query.ablation.references
        row_of = {entry_id: row for row, entry_id in enumerate(pool.ids)}

        def table(neighbours: list[list[int]]) -> np.typing.NDArray[np.intp]:
            width = max(1, *map(len, neighbours))
            filled = [[row_of.setdefault(one, len(row_of)) for one in some] for some in neighbours]
            return np.array([some + [-1] * (width - len(some)) for some in filled])

        first = [[link.id for link in shelf.neighbours.cited(one)[:followed]] for one in pool.ids]
        second = [[link.id for other in some[:2] for link in shelf.neighbours.cited(other)[:2]] for some in first]
        self.size = len(pool.ids)
        self.referred, self.further = table(first), table(second)
        self.opening = table([list(shelf.neighbours.earlier(one)) for one in pool.ids])
        self.analyses = shelf.analyses(list(row_of))


def _keyword_groups(question: Question, weights: KeywordWeights, matches: Matches, size: int) -> Columns:
    """For each group of keywords, weights that sum to 1 (or to 0 where it is empty)."""
    keywords = question.keywords
    base = np.array(weights.rarity) * np.array(weights.trust)
    in_pool = (matches.strength[:size].max(axis=1) > 0).mean(axis=0)
    groups = {
        "all": base,
        "asked": base * [Role.EFFECT in keyword.roles for keyword in keywords],
        "near": base * [math.exp(-keyword.distance / 2.5) for keyword in keywords],
        "asking": base * [not keyword.background for keyword in keywords],
        "given": base * [Role.REQUISITE in keyword.roles for keyword in keywords],
        "topic": base * [Role.TOPIC in keyword.roles for keyword in keywords],
        "telling": base * -np.log(in_pool * 0.98 + 0.01) * (in_pool > 0),
    }
    # The constant keeps one weak word from counting as a whole group.
    return {name: group / (group.sum() + 0.3) for name, group in groups.items()}


def _coverage(matches: Matches, groups: Columns, graph: _Graph) -> Columns:
    size = graph.size
    everyone = np.maximum(matches.within(*_OWN[:-1]), 0.7 * matches.within(Zone.ASIDE))
    padded = np.vstack([everyone, np.zeros_like(everyone[:1])])
    own, title = everyone[:size], matches.strength[:size, LAW_TITLE]
    labels = np.maximum(matches.within(Zone.CAPTION, Zone.DIVISION)[:size], title)
    heading = matches.within(Zone.HEADING)[:size]
    context = np.maximum(own, labels)
    referred = padded[graph.referred]
    pairs = np.maximum(context[:, None], referred)
    best_pair = pairs[np.arange(size), (pairs @ groups["all"]).argmax(axis=1)]
    chain = np.maximum(pairs.max(axis=1), padded[graph.further].max(axis=1))
    article = np.maximum(context, padded[graph.opening].max(axis=1))
    sides = {
        "own": own,
        "main_clauses": matches.within(*_MAIN_CLAUSES)[:size],
        "effect": matches.within(Zone.EFFECT)[:size],
        "requisite": matches.within(Zone.REQUISITE, Zone.ITEM)[:size],
        "subject": matches.within(Zone.TOPIC)[:size],
        "caption": matches.within(Zone.CAPTION)[:size],
        "context": context,
        "with_pair": best_pair,
        "only_referred": np.maximum(referred.max(axis=1) - own, 0),
        "with_headings": np.maximum(context, heading),
        "anywhere": np.maximum(np.maximum(chain, article), heading),
    }
    rarely = {
        "exact": own == 1,
        "exception": matches.within(Zone.EXCEPTION)[:size],
        "division": matches.within(Zone.DIVISION)[:size],
        "title": title,
        "heading": heading,
        "chain": chain,
        "article": article,
    }
    columns = {f"{name}.{side}": found @ group for name, group in groups.items() for side, found in sides.items()}
    columns |= {f"{name}.{side}": found @ groups[name] for name in _WIDE_GROUPS for side, found in rarely.items()}
    columns["missing_most"] = ((1 - sides["anywhere"]) * groups["telling"]).max(axis=1)
    return columns | _rivals(padded, groups, graph)


def _rivals(padded: Floats, groups: Columns, graph: _Graph) -> Columns:
    """Of two linked candidates, the one that adds the asked words to the other is the main one."""
    size = graph.size
    own, referred = padded[:size], padded[graph.referred]
    whole, near = padded @ groups["all"], groups["near"]
    adds = np.maximum(own[:, None] - referred, 0) @ near * (graph.referred >= 0)
    outdone = np.zeros(len(padded))
    np.maximum.at(outdone, graph.referred, adds)
    best = whole[:size].max() or 1
    return {
        "referent_strength": whole[graph.referred].max(axis=1) / best,
        "adds_to_referent": (adds * whole[graph.referred] / best).max(axis=1),
        "outdone_by_citer": outdone[:size] * whole[:size] / best,
    }


def _precision(question: Question, matches: Matches, found: Sequence[Analysis]) -> Columns:
    """How much of each zone the question mentions. An effect that the question already states is not its answer."""
    strength = matches.strength[: len(found), :LAW_TITLE]
    sizes = np.array([analysis.zone_sizes for analysis in found])
    given = np.array([Role.EFFECT not in keyword.roles for keyword in question.keywords], np.float32)
    mentioned = np.minimum(strength.sum(axis=2) / np.maximum(sizes, 1), 1)
    stated = np.minimum(strength @ given / np.maximum(sizes, 1), 1)
    columns = {}
    for zone in (*_MAIN_CLAUSES, Zone.CAPTION, Zone.DIVISION):
        index, name = ZONES.index(zone), zone.name.lower()
        columns[f"mentioned.{name}"] = mentioned[:, index]
        columns[f"unmentioned.{name}"] = np.log1p((1 - mentioned[:, index]) * sizes[:, index])
    columns["stated.effect"] = stated[:, ZONES.index(Zone.EFFECT)]
    effect, in_requisite = ZONES.index(Zone.EFFECT), [Role.REQUISITE in one.roles for one in question.keywords]
    columns["restated.effect"] = np.minimum(strength[:, effect] @ in_requisite / (sizes[:, effect] + 1), 1) ** 2
    for name, wanted in (("asked", False), ("stated", True)):
        spellings = {
            term
            for keyword, is_given in zip(question.keywords, given, strict=True)
            if bool(is_given) is wanted
            for term in (keyword.term, *dict(keyword.synonyms))
        }
        shares = [len(one.last_predicate & spellings) / (len(one.last_predicate) or 1) for one in found]
        columns[f"{name}.predicate"] = np.array(shares)
    return columns


def _thesis_measures(question: Question, found: Sequence[Analysis]) -> Columns:
    table = np.array(similarity.measure(question.sketch, found))
    return {
        name: column / (column.max() + 1) if name.startswith(("bm25", "tfidf")) else column
        for name, column in zip(similarity.NAMES, table.T, strict=True)
    }


def _headings(query: Query, found: Sequence[Analysis]) -> Columns:
    """The one heading most like the question, by its terms and by its characters."""
    question, weights = query.question, query.weights
    shown = [one if query.ablation.keeps_headings(one.entry) else None for one in found]
    worth: dict[str, float] = {}
    for keyword, rarity, trust in zip(question.keywords, weights.rarity, weights.trust, strict=True):
        worth |= {term: max(worth.get(term, 0), 0.5 * strength * rarity) for term, strength in keyword.synonyms}
        worth[keyword.term] = rarity * trust
    total = sum(rarity * trust for rarity, trust in zip(weights.rarity, weights.trust, strict=True)) + 0.3
    pairs, wanted, slot = character_pairs(question.text), frozenset(worth), question.slot.term
    spread = Counter(pair for analysis in shown if analysis for pair in pairs & analysis.heading_pairs)
    pair_worth = {pair: math.log((len(found) + 1) / count) for pair, count in spread.items()}
    pair_total = math.fsum(pair_worth.values()) + 3
    table = np.zeros((len(found), 6))
    for row, analysis in zip(table, shown, strict=True):
        if not analysis:
            continue
        scores = []
        for heading in analysis.headings:
            known = heading.terms if query.ablation.paraphrases else heading.own_terms
            common, overlap = known & wanted, pairs & heading.pairs
            if not common and len(overlap) < 2:
                continue
            recall = min(1.0, math.fsum(map(worth.__getitem__, common)) / total)
            likeness = math.sqrt(recall * len(common) / len(known))
            letters = math.fsum(map(pair_worth.__getitem__, overlap)) / pair_total
            dice = 2 * len(overlap) / (len(pairs) + len(heading.pairs) + 1)
            scores.append((likeness, recall, letters, dice, likeness * (slot in heading.terms)))
        if analysis.headings:
            row[:] = [*map(max, zip((0.0,) * 5, *scores, strict=True)), 1]
    names = ("best", "recall", "characters", "dice", "same_slot", "present")
    return {f"heading.{name}": column for name, column in zip(names, table.T, strict=True)}


def _wording(question: Question, found: Sequence[Analysis]) -> Columns:
    """Runs of characters in common, which keep the particles and word order that terms lose."""
    asked, asking = question.words(Role.EFFECT), question.asking.of(question.text)
    columns = {}
    for name, text, length in (
        ("all", question.text[-120:], 4),
        ("asked", asked[-40:], 3),
        ("asking", asking[-50:], 5),
    ):
        runs = {run for start in range(len(text)) if _CONTENT.search(run := text[start : start + length])}
        counts = [sum(map(analysis.text.__contains__, runs)) for analysis in found]
        columns[f"runs.{name}"] = np.array(counts) / (len(runs) + 2)
    for name, text in (("asked", asked), ("asking", asking), ("all", question.text)):
        columns[f"mention.{name}"] = np.array([any(noun in text for noun in one.mentioned) for one in found], float)
    given = question.words(Role.REQUISITE)
    columns["restated.ending"] = np.array([bool(one.ending) and one.ending in given for one in found], float)
    frame = _FRAME.search(asking)
    columns["same_frame"] = np.array([frame is not None and frame[1] in one.text for one in found], float)
    slot = question.slot
    fresh = np.array([any(words not in question.text for words in one.fillers(slot)) for one in found], float)
    kinds = {
        "quantity": slot.name in (*QUANTITIES, "order"),
        "name": slot.name == "name",
        "time": slot.name in ("when", "start"),
        "party": slot.name == "who",
    }
    for name, applies in (kinds | {"other": not any(kinds.values())}).items():
        columns[f"fills.{name}"] = (fresh - 0.5) * (applies and slot.filled_by is not None)
    return columns


def _kinds(question: Question, found: Sequence[Analysis]) -> Columns:
    """Kinds of paragraph (a duty, a penalty, a 準用), by whether the question asks for that kind."""
    table = np.array([analysis.kinds for analysis in found], float)
    asking = question.asking.of(question.text)
    columns = {}
    for (name, asked_by), column in zip(_kind_cues(), table.T, strict=True):
        is_asked = bool(asked_by.search(asking))
        columns[f"kind.{name}.unasked"] = column * (not is_asked)
        columns[f"kind.{name}.asked"] = column * is_asked
    return columns


@cache
def _kind_cues() -> list[tuple[str, re.Pattern[str]]]:
    return [(name, re.compile(asked_by)) for name, asked_by, _ in rows("paragraph-kinds.tsv")]


def _sources_and_traits(pool: Pool) -> Columns:
    """What each source made of it and of its law, and what sort of provision it is."""
    found, scores = pool.candidates, pool.scores(Source.WORDS)
    by_law: Counter[str] = Counter()
    for analysis, score in zip(found, scores, strict=True):
        by_law[analysis.entry.law.law_id] += score**4
    columns = {
        "search": scores,
        **{f"source.{source}": pool.scores(source) for source in _LEARNED_SOURCES},
        "law.share": np.array([by_law[one.entry.law.law_id] for one in found]) / (by_law.total() or 1),
    }
    table = np.array([analysis.traits for analysis in found], float)
    return columns | dict(zip(Analysis.TRAITS, table.T, strict=True))
