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
from jobun.assistant.ranking.bank_features import bank_columns
from jobun.assistant.ranking.matching import BANK_ROW, LAW_TITLE, Matches, match
from jobun.assistant.retrieval.pool import Pool, Source
from jobun.index.analysis import ZONES, Analysis, Zone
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
_BY_ARTICLE = (
    "bank.relative.score",
    "bank.relative.meaning",
    "bank.relative.text",
    "bank.weight",
    "bank.size",
    "all.own",
    "near.own",
    "search",
)
_BY_DETAIL = (
    *("bank.relative.score", "bank.weight", "first_paragraph", "near.own", "asked.own", "near.effect"),
    *("given.only_referred", "all.with_pair", "search", "fills.quantity", "runs.asking", "bank.present", "regulation"),
)
_SPECIAL = re.compile("特例|経過措置|例外|当分")
_LEARNED_SOURCES = (Source.ASKED_WORDS, Source.GIVEN_WORDS, Source.PAIRED, Source.WORDS_IN_LAW)
_GAPS = (
    "all.own",
    "all.context",
    "all.with_pair",
    "all.anywhere",
    "near.own",
    "bank.score",
    "bm25_words",
    "runs.all",
)


def feature_columns(query: Query, pool: Pool) -> Columns:
    """A column for each feature, with a row for each candidate of the pool."""
    question, found, graph = query.question, pool.candidates, _Graph(query, pool)
    entries = [one.entry for one in found]
    attached = [query.match.best_row(entry) for entry in entries]
    matches = match(query, graph.analyses, [one.row if one else -1 for one in attached])
    groups = _keyword_groups(question, query.weights, matches, len(found))
    columns = _coverage(matches, groups, graph) | _precision(question, matches, found)
    columns |= _thesis_measures(question, found) | bank_columns(query, entries, attached)
    columns |= _wording(question, found) | _kinds(question, found) | _sources_and_traits(pool)
    columns |= _for_a_clerk(query, found) | _by_register(query, columns)
    columns |= _within_article(found, columns) | _for_a_follow_up(query, pool, columns)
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
    heading = matches.strength[:size, BANK_ROW]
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


def _for_a_clerk(query: Query, found: Sequence[Analysis]) -> Columns:
    """The provision that defines what is asked about, and a special case that nobody asked for."""
    text, asks_meaning = query.question.text, query.question.slot.name in ("definition", "keywords", "what")
    defined = [max((len(term) for term in one.defined_terms if term in text), default=0) for one in found]
    return {
        "defines": np.minimum(np.array(defined) * 2 / len(text), 1) * asks_meaning,
        "special_case": np.array([one.is_special_case for one in found], float) * (not _SPECIAL.search(text)),
    }


def _within_article(found: Sequence[Analysis], columns: Columns) -> Columns:
    """Which article is right and which of its paragraphs are two questions, with different signs."""
    articles = np.array([f"{one.entry.law.law_id}{one.entry.provision.article_key}" for one in found])
    same = articles[:, None] == articles
    best = {name: (same * columns[name]).max(axis=1) for name in _BY_ARTICLE if name in columns}
    return {f"article.{name}": top for name, top in best.items()} | {
        f"behind_sibling.{name}": top - columns[name] for name, top in best.items()
    }


def _for_a_follow_up(query: Query, pool: Pool, columns: Columns) -> Columns:
    """It stays near the provision just cited, and asks for something else than that said."""
    near, follows = pool.scores(Source.LAST_ANSWER), bool(query.follows)
    return {
        "follow_up.same": (near == 1) * 1.0,
        "follow_up.near": near * (near < 1),
        "follow_up.asking": follows * columns["bank.relative.asking"],
        "follow_up.bank": follows * columns["bank.relative.score"],
        "follow_up.slot": follows * columns["bank.slot"],
    }


def _by_register(query: Query, columns: Columns) -> Columns:
    """A question that echoes a statute or sets out a case in its terms is found by its words; others by the bank."""
    echo, known = min(1.0, 2 * float(columns["runs.all"].max())), float(columns["bank.score"].max())
    general = 1 / max(1, len(query.question.keywords) - 3)
    detailed = float(np.clip((len(query.question.keywords) - 8) / 16, 0, 1) * columns["all.anywhere"].max())
    return {
        "detailed": np.full(len(columns["search"]), detailed),
        **{f"detailed.{name}": detailed * columns[name] for name in _BY_DETAIL},
        "echo": np.full(len(columns["search"]), echo),
        "known": np.full(len(columns["search"]), known),
        "echo.search": echo * columns["search"],
        "echo.runs": echo * columns["runs.all"],
        "echo.bank": echo * columns["bank.relative.score"],
        "known.bank": known * columns["bank.relative.score"],
        "general.weight": general * columns["bank.weight"],
    }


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
