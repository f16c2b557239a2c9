"""The last word on the best few candidates: a small blend of the ranker's score, the bank and the cross-encoder."""

import numpy as np

from jobun.assistant.ranking.features import Columns
from jobun.assistant.ranking.order import Ranking, echoing_share, in_order
from jobun.assistant.ranking.reranker import Reranker
from jobun.index.bank.passages import passage_text
from jobun.learning import Ranker
from jobun.learning.vectoriser import Floats

_MOST_FINALISTS = 10
_REACH = 4.5
"""Of the ranker's score. What lies further behind the best never wins, so the cross-encoder need not read it."""
_LEAST_FINALISTS = 2
_MOSTLY, _DETAILED = 0.7, (0.3, 0.55)
RERANKER_WEIGHT = 0.4
"""Of the raw score of a user's own reranker, so that one without an opinion changes nothing."""
_BY_REGISTER = {
    "everyday": (
        *("bank.relative.score", "bank.relative.meaning", "article.bank.weight", "article.bank.size"),
        *("cross_encoder", "bank.law_share", "regulation", "all.anywhere", "all.own", "all.title"),
    ),
    "echo": (),
    "own_rules": ("cross_encoder", "bank.relative.score", "bank.relative.text", "all.anywhere", "all.own"),
    "english": ("cross_encoder", "bank.relative.meaning"),
}
REGISTERS = tuple(_BY_REGISTER)


def finalists(ranking: Ranking, cross_encoder: Reranker | None) -> Ranking:
    """The best few, with the columns that the blend reads."""
    count = max(_LEAST_FINALISTS, int((ranking.scores[:_MOST_FINALISTS] > ranking.scores[0] - _REACH).sum()))
    entries, scores = ranking.entries[:count], ranking.scores[:count]
    columns = {name: column[:count] for name, column in ranking.columns.items()}
    columns["ranker"] = scores - scores[0]
    few = Ranking(ranking.query, entries, scores, columns)
    if cross_encoder:
        # It favours the paragraph that a question restates over the one that answers, so it is not asked then.
        is_asked = _registers(few)["echo"] < _MOSTLY
        columns["cross_encoder"] = _opinion(cross_encoder, few) if is_asked else np.zeros(len(entries))
    return few


def blend_columns(few: Ranking) -> Columns:
    """Each counts apart for everyday questions, for those that echo a statute, for own rules, and for English."""
    columns = few.columns
    return {
        f"{register}.{name}": share * columns[name]
        for register, share in _registers(few).items()
        for name in ("ranker", *_BY_REGISTER[register])
        if name in columns
    }


def _registers(few: Ranking) -> dict[str, float]:
    english = float(few.query.english)
    own = float(few.columns["own_rules"].max()) * (1 - english)
    detailed = float(np.interp(few.columns["detailed"][0], _DETAILED, (0, 1)))
    rest, everyday = 1 - own - english, 1 - max(detailed, echoing_share(few.query, few.columns))
    return {"everyday": rest * everyday, "echo": rest * (1 - everyday), "own_rules": own, "english": english}


def blended(few: Ranking, blend: Ranker, reranker: Reranker | None = None) -> Ranking:
    columns = blend_columns(few)
    scores = blend.score_matrix(np.column_stack([columns[name] for name in blend.names]))
    if reranker:
        scores = scores + RERANKER_WEIGHT * _opinion(reranker, few)
    return in_order(few.query, few.entries, scores, few.columns)


def _opinion(reranker: Reranker, few: Ranking) -> Floats:
    bank = few.query.shelf.bank
    passages = []
    for entry in few.entries:
        found = few.query.match.best_row(entry)
        heading = bank.row(found.row).questions[0] if found and found.row not in bank.shipped.clauses else ""
        passages.append(passage_text(entry.provision.text, entry.law.title, heading or entry.provision.caption))
    return reranker.score(few.query.question.text, passages)
