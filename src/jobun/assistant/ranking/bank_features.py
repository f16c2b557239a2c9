"""What the bank and the sentence encoder say of each candidate, and of the question as a whole."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np

from jobun.assistant.question.bank_match import BankMatch
from jobun.assistant.question.query import Query
from jobun.assistant.retrieval.bank import best_rows
from jobun.index.analysis import character_pairs
from jobun.index.bank.row_index import VIEWS, normalised
from jobun.index.bank.shelf_bank import Attachment
from jobun.index.model import Entry
from jobun.japanese.slots import slot_of
from jobun.learning.vectoriser import Floats

_TEMPERATURE = 0.05
_ROWS_READ = 16
"""Only the nearest rows are compared question by question."""
_ROWS_IN_SHARES = 30


def bank_columns(query: Query, entries: Sequence[Entry], attached: Sequence[Attachment | None]) -> dict[str, Floats]:
    match = query.match
    rows = np.array([one.row if one else 0 for one in attached])
    strength = np.array([one.strength if one else 0.0 for one in attached])
    present = strength > 0
    scores = {name: view[rows] * strength for name, view in (match.views | {"score": match.scores}).items()}
    asking = query.follows.latest if query.follows else query.question.asking.of(query.question.text)
    is_whole = asking == query.question.text
    lexical = np.column_stack([match.views[view] for view in VIEWS]) if is_whole else match.bank.scores(asking)
    scores["asking"] = lexical[rows].mean(axis=1) * strength
    if match.vector is not None:
        scores["text"] = np.array([_nearness_of_text(match, entry) for entry in entries])
    columns = {f"bank.{name}": column for name, column in scores.items()}
    columns |= {f"bank.relative.{name}": (column / (column.max() or 1)) ** 3 for name, column in scores.items()}
    odds = np.exp((scores["score"] - scores["score"].max()) / _TEMPERATURE) * present
    odds /= odds.sum() or 1
    return {
        **columns,
        **_by_question(query, rows, scores["score"]),
        "bank.present": present * 1.0,
        "bank.strength": strength,
        "bank.weight": match.bank.weights[rows] * present / 3,
        "bank.daily": (match.bank.weights[rows] == 3) * strength,
        "bank.size": np.log(match.bank.sizes[rows]) * present / 3,
        "bank.share": odds,
        "bank.article_share": _shared(odds, [(one.law, one.provision.article_key) for one in entries]),
        "bank.division_share": _shared(odds, [(one.law, one.provision.division) for one in entries]),
        "bank.law_share": _shared(odds, [one.law for one in entries]),
        "bank.family_share": _shared(odds, [one.law.title.partition("施行")[0] for one in entries]),
        "bank.law_known": np.array([bool(match.attached(one.law).by_entry) for one in entries], float),
        **{f"english.{name}": columns[f"bank.relative.{name}"] * query.english for name in match.views},
        "english": np.full(len(rows), float(query.english)),
        "own_rules": np.array([one.law in match.own_rules for one in entries], float),
    }


def rival_scores(match: BankMatch) -> dict[str, float]:
    """The best score among the rows searched, those of laws that the shelf lacks, and matters outside the law."""
    shipped = match.bank.shipped
    elsewhere = (match.bank.groups >= 0) & ~match.in_scope
    near = best_rows(match.scores, _ROWS_IN_SHARES)
    odds = np.exp((match.scores[near] - match.scores.max()) / _TEMPERATURE)
    return {
        "here": float((match.scores * match.in_scope).max()),
        "elsewhere": float((match.scores * elsewhere).max()),
        "outside": float(match.scores[shipped.outside].max(initial=0)),
        "share_here": float(odds @ match.in_scope[near] / (odds.sum() or 1)),
    }


def _nearness_of_text(match: BankMatch, entry: Entry) -> float:
    law = match.attached(entry.law)
    if law.vectors is None or match.vector is None:
        return 0.0
    return max(0.0, float(law.vectors[entry.id - law.first_entry] @ match.vector))


def _shared(odds: Floats, groups: Sequence[Hashable]) -> Floats:
    totals: dict[Hashable, float] = defaultdict(float)
    for group, share in zip(groups, odds, strict=True):
        totals[group] += share
    return np.array([totals[group] for group in groups])


def _by_question(query: Query, rows: np.typing.NDArray[np.intp], scores: Floats) -> dict[str, Floats]:
    """The row's one question most like this one, its heading, and whether its questions ask for the same slot."""
    pairs, slot = character_pairs(normalised(query.question.text)), query.question.slot
    table = np.zeros((len(rows), 4))
    for place in np.argsort(-scores, kind="stable")[:_ROWS_READ]:
        if scores[place] > 0:
            questions, slots = _read_row(query.match.bank.row(int(rows[place])).questions)
            dice = [2 * len(pairs & one) / (len(pairs) + len(one) + 1) for one in questions]
            held = [len(pairs & one) / (len(one) + 2) for one in questions]
            table[place] = max(dice), max(held), held[0], slots.count(slot.name) / len(slots) * bool(slot.filler)
    return dict(zip(("bank.best_question", "bank.held_question", "bank.heading", "bank.slot"), table.T, strict=True))


@lru_cache(maxsize=1000)
def _read_row(questions: tuple[str, ...]) -> tuple[list[frozenset[str]], list[str]]:
    return [character_pairs(normalised(one)) for one in questions], [slot_of(one).name for one in questions]
