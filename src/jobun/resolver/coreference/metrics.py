"""MUC, B-cubed, CEAF and BLANC, as the CoNLL reference scorer defines them for mentions that may differ."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from scipy.optimize import linear_sum_assignment

from jobun.errors import SourceError
from jobun.resolver.coreference.documents import ZERO, Document, Entities

METRICS = ("muc", "bcubed", "ceafm", "ceafe", "blanc")
_Counts = tuple[float, float, float, float]
"""Recall's numerator and denominator, then precision's."""
_Overlaps = Counter[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Score:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Scores:
    muc: Score
    bcubed: Score
    ceafm: Score
    ceafe: Score
    blanc: Score

    @property
    def conll(self) -> float:
        return (self.muc.f1 + self.bcubed.f1 + self.ceafe.f1) / 3

    @property
    def semeval(self) -> float:
        """The mean of SemEval-2010's four, which the thesis tunes on."""
        return (self.muc.f1 + self.bcubed.f1 + self.ceafm.f1 + self.blanc.f1) / 4


def score(key: Sequence[Document], response: Sequence[Document]) -> Scores:
    """Documents are paired by name and part, and must hold the same words."""
    return score_entities((gold.entities, found.entities) for gold, found in paired(key, response))


def score_entities(documents: Iterable[tuple[Entities, Entities]]) -> Scores:
    """From each document's key and response. Counts are summed over the documents before they are divided."""
    totals = np.zeros((6, 4))
    for key, response in documents:
        totals += _count(key, response)
    muc, bcubed, ceafm, ceafe, links, non_links = (_ratio(*counts) for counts in totals.tolist())
    # BLANC averages over the kinds of link that the key has.
    kinds = [part for part, counts in zip((links, non_links), totals[4:], strict=True) if counts[1]]
    means = np.mean([(part.precision, part.recall, part.f1) for part in kinds] or [(0, 0, 0)], axis=0)
    return Scores(muc, bcubed, ceafm, ceafe, Score(*means.tolist()))


def paired(key: Sequence[Document], response: Sequence[Document]) -> list[tuple[Document, Document]]:
    golds, founds = _by_name(key), _by_name(response)
    for ours, theirs, other in ((golds, founds, "response"), (founds, golds, "key")):
        for name, document in ours.items():
            if name not in theirs:
                raise SourceError(f"{document.origin}: document {_title(document)} is not in the {other}")
    for name, gold in golds.items():
        check_same_words(gold, founds[name])
    return [(gold, founds[name]) for name, gold in golds.items()]


def check_same_words(gold: Document, found: Document) -> None:
    """A few words may be spelt differently, as they are in the reference scorer's own cases."""
    pairs = zip(gold.words, found.words, strict=False)
    unlike = [(a, b) for a, b in pairs if a.form != b.form and not {a.form, b.form} & {ZERO, "-"}]
    if len(gold.words) != len(found.words):
        problem = f"has {len(found.words)} words, but {len(gold.words)} in the key ({gold.origin})"
    elif len(unlike) * 2 > len(gold.words):
        problem = f"has other words than the key ({gold.origin})"
    else:
        return
    for ours, theirs in unlike[:1]:
        problem += f"; line {theirs.line} has {theirs.form!r} for {ours.form!r}"
    raise SourceError(f"{found.origin}: document {_title(found)} {problem}")


def _by_name(documents: Sequence[Document]) -> dict[tuple[str, int], Document]:
    named: dict[tuple[str, int], Document] = {}
    for document in documents:
        if named.setdefault((document.name, document.part), document) is not document:
            raise SourceError(f"{document.origin}: document {_title(document)} comes twice")
    return named


def _title(document: Document) -> str:
    return (document.name or "without a name") + (f" part {document.part}" if document.part else "")


def _ratio(recalled: float, wanted: float, correct: float, offered: float) -> Score:
    recall, precision = recalled / wanted if wanted else 0.0, correct / offered if offered else 0.0
    return Score(precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0)


def _count(key: Entities, response: Entities) -> list[_Counts]:
    """Every metric depends only on the entities' sizes and on how many mentions each two of them share."""
    owner = {span: index for index, entity in enumerate(response) for span in entity}
    shared = Counter((index, owner[span]) for index, entity in enumerate(key) for span in entity if span in owner)
    golds, founds = [len(entity) for entity in key], [len(entity) for entity in response]
    links = sum(shared.values()) - len(shared)
    recalled = sum(count**2 / golds[gold] for (gold, _), count in shared.items())
    correct = sum(count**2 / founds[found] for (_, found), count in shared.items())
    mentions = _best_alignment(dict(shared))
    entities = _best_alignment({(k, r): 2 * count / (golds[k] + founds[r]) for (k, r), count in shared.items()})
    return [
        (links, sum(golds) - len(golds), links, sum(founds) - len(founds)),
        (recalled, sum(golds), correct, sum(founds)),
        (mentions, sum(golds), mentions, sum(founds)),
        (entities, len(golds), entities, len(founds)),
        *_blanc(shared, golds, founds),
    ]


def _best_alignment(similarity: dict[tuple[int, int], float]) -> float:
    """Two entities that overlap only each other need no search, which keeps the matrix small."""
    rows, columns = Counter(row for row, _ in similarity), Counter(column for _, column in similarity)
    contested = [pair for pair in similarity if rows[pair[0]] > 1 or columns[pair[1]] > 1]
    values = [similarity[pair] for pair in contested]
    total = sum(similarity.values()) - sum(values)
    if not contested:
        return total
    row, column = (np.unique(side, return_inverse=True)[1] for side in zip(*contested, strict=True))
    matrix = np.zeros((row.max() + 1, column.max() + 1))
    matrix[row, column] = values
    return total + float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())


def _blanc(shared: _Overlaps, golds: list[int], founds: list[int]) -> list[_Counts]:
    in_gold, in_found = Counter[int](), Counter[int]()
    for (gold, found), count in shared.items():
        in_gold[gold] += count
        in_found[found] += count
    links = _pairs(shared.values())
    apart = comb(shared.total(), 2) - _pairs(in_gold.values()) - _pairs(in_found.values()) + links
    return [
        (links, _pairs(golds), links, _pairs(founds)),
        (apart, comb(sum(golds), 2) - _pairs(golds), apart, comb(sum(founds), 2) - _pairs(founds)),
    ]


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)
