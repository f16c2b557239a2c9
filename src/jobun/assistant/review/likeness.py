"""The path for any law: provisions paired by their words and the bank's questions, and limits read from wording."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from jobun.assistant.review.comparing import is_worse, shortfall
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison, Outcome
from jobun.assistant.review.statutes import Limit, Statute, Statutes
from jobun.index.bank.shipped import law_files, law_rows
from jobun.index.model import idf
from jobun.japanese.figures import are_comparable, difference
from jobun.japanese.terms import sketch, terms
from jobun.statute.identity import lasting_id

_NEAR, _PAIRED, _NEAR_BEST, _MOST_PAIRED = 0.2, 0.3, 0.7, 3
_FEWEST_SHARED = 4
"""Terms. Two short texts that share one rare word are very alike, and seldom on one matter."""
_SAME_SUBJECT = 0.3
"""How alike two figures' sentences must be for the figures to be compared."""
_SAME_WORDS = 0.5
"""And for a difference to be marked though the wording does not say which way is worse."""
_FARTHEST = 15
"""A figure more times another than this is about something else."""
_CAPTION_WEIGHT, _BANK_WEIGHT = 2, 0.5
_FEWEST_PROVISIONS = 200
"""A short law's few provisions say little of which words are common, so it is counted as if it had these."""
_FLOOR = re.compile(
    "(?:少な?くとも|最低)[^、。@]{0,6}#|#間?(?:分)?(?:以上|を下[回る]|を下つ|より短い|に満たない[^。]*(?:無効|みなす))"
    "|#前(?:まで)?に|#間?(?:、[^。]*)?(?:保存|保管|備え置)|#から@[日週月年]前までの間"
)
_CEILING = re.compile(
    "#間?(?:分)?(?:以内|以下|を?[超こ]え(?:ては|ない|ること(?:が|は)でき|る[^。]*(?:ならない|無効)))|#を(?:限度|上限)"
)
_CONDITION = re.compile("#間?(?:以[上下内]|未満|を?[超こ]え[るた])(?:の|である)?[^、。@]{0,8}(?:場合|とき|者)")
_BINDING = re.compile("なければならな|てはならな|こと[がは]できな|無効|ものとする|とする。|要する|多数|決議")

Vector = dict[str, float]


class Likeness:
    def __init__(self, statutes: Statutes) -> None:
        # The matters have words for these articles, and a sentence without them is about something else.
        limits = filter(None, map(statutes.limit, knowledge().matters.values()))
        self._known = {(passage.law, passage.provision.article_key) for one in limits for passage in one.passages}
        self._statutes = {clause: statute for statute in statutes.all for clause in statute.clauses}
        counts = {clause: one for statute in statutes.all for clause, one in _counted(statute)}
        frequencies = Counter(term for one in counts.values() for term in one)
        size = max(len(counts), _FEWEST_PROVISIONS)
        self._weights = {term: idf(frequency, size) for term, frequency in frequencies.items()}
        self._unseen = idf(size // 50, size)
        self._postings: dict[str, list[tuple[Clause, float]]] = defaultdict(list)
        for clause, one in counts.items():
            for term, weight in self._vector(one).items():
                self._postings[term].append((clause, weight))

    def nearest(self, clause: Clause, *, loosely: bool = False) -> list[Clause]:
        """Best first; none where nothing is much like it. `loosely` is for figures, whose words are tested again."""
        scores = self._scores(clause, clause.caption, 2 if loosely else _FEWEST_SHARED)
        least = max(_NEAR if loosely else _PAIRED, _NEAR_BEST * max(scores.values(), default=0))
        return sorted((one for one in scores if scores[one] >= least), key=lambda one: -scores[one])[:_MOST_PAIRED]

    def closest(self, clause: Clause, among: Sequence[Clause]) -> Clause:
        """An article's first paragraph states its rule, so another must be plainly nearer."""
        scores = self._scores(clause, "", _FEWEST_SHARED)
        return max(among, key=lambda one: scores.get(one, 0) + _NEAR * (one is among[0]))

    def compared(self, mention: Mention, provisions: Sequence[Clause]) -> Comparison | None:
        """With the statute's figure whose words are most like its own. It never says more than "doubtful"."""
        own = self._around(mention)
        found = [
            (_cosine(own, self._around(other)), other, limit)
            for clause in provisions
            if (clause.law, clause.provision.article_key) not in self._known
            for other, limit in self._statutes[clause].limits(clause)
            if _may_be_the_same(mention, other)
        ]
        found = [one for one in found if one[0] >= _SAME_SUBJECT]
        if not found:
            return None
        caption = self._vector(_counts(mention.clause.caption, ""))
        likeness, other, limit = max(
            found, key=lambda one: one[0] + _cosine(caption, self._vector(_counts(one[1].clause.caption, ""))) / 2
        )
        return _cautiously(mention, other, limit, is_close=likeness >= _SAME_WORDS)

    def _scores(self, clause: Clause, caption: str, fewest: int) -> dict[Clause, float]:
        shares: dict[Clause, list[float]] = defaultdict(list)
        for term, weight in self._vector(_counts(clause.provision.text, caption)).items():
            for other, its_weight in self._postings.get(term, ()):
                shares[other].append(weight * its_weight)
        return {other: sum(its) for other, its in shares.items() if len(its) >= fewest}

    def _around(self, mention: Mention) -> Vector:
        """Its sentence, in which the words next to it count most."""
        near = f"{mention.before[-15:]}、{mention.after[:15]}、{mention.before[-4:]}"
        return self._vector(_counts(mention.shape, near))

    def _vector(self, counts: dict[str, float]) -> Vector:
        weighed = {term: math.log1p(count) * self._weights.get(term, self._unseen) for term, count in counts.items()}
        length = math.hypot(*weighed.values()) or 1
        return {term: weight / length for term, weight in weighed.items()}


def _may_be_the_same(mention: Mention, other: Mention) -> bool:
    least, most = sorted((mention.value, other.value))
    return (
        are_comparable(mention.figure, other.figure)
        and most <= least * _FARTHEST
        and _is_condition(mention) == _is_condition(other)
        and not other.is_basis
    )


def _cautiously(mention: Mention, other: Mention, limit: Limit, *, is_close: bool) -> Comparison:
    name, worse = other.clause.caption or mention.clause.caption, _worse(other)
    if not difference(mention.figure, limit.figure):
        return Comparison(Outcome.UNMARKED, name, mention.passage, limit.passages, "")
    # A floor in the statute says nothing about a ceiling in the rules.
    if not worse or _bound(mention) not in ("", worse):
        why = f"法令の「{limit.words}」とは異なりますが、どちらが不利かを文言から判断できませんでした。"
        outcome = Outcome.DOUBTFUL if is_close and not worse else Outcome.UNCOMPARED
        return Comparison(outcome, name, mention.passage, limit.passages, why)
    if is_worse(mention.figure, limit.figure, worse):
        note = shortfall(mention, limit, worse) + "文言が似ていることから対応づけたもので、別の事項の可能性もあります。"
        return Comparison(Outcome.DOUBTFUL, name, mention.passage, limit.passages, note)
    return Comparison(Outcome.UNMARKED, name, mention.passage, limit.passages, "")


def _bound(mention: Mention) -> str:
    return "less" if _FLOOR.search(mention.shape) else "more" if _CEILING.search(mention.shape) else ""


def _worse(mention: Mention) -> str:
    return _bound(mention) if _BINDING.search(mention.after) and not _is_condition(mention) else ""


def _is_condition(mention: Mention) -> bool:
    return bool(_CONDITION.search(mention.shape))


def _counted(statute: Statute) -> Iterable[tuple[Clause, dict[str, float]]]:
    law_id = lasting_id(statute.info.law_id)
    asked = {row.provision: row.questions[:3] for row in law_rows(law_id)} if law_id in law_files() else {}
    for clause in statute.clauses:
        yield clause, _counts(clause.provision.text, clause.caption, "。".join(asked.get(clause.provision.key, ())))


def _counts(text: str, caption: str, questions: str = "") -> dict[str, float]:
    """Without numbers, so that a wrong figure does not hide its provision."""
    counts: dict[str, float] = defaultdict(float)
    for words, weight in ((text, 1), (caption, _CAPTION_WEIGHT), (questions, _BANK_WEIGHT)):
        for term in terms(sketch(re.sub("@.|#", "、", words))):
            if not re.search("[0-9]", term):
                counts[term] += weight
    return counts


def _cosine(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0) for term, weight in one.items())
