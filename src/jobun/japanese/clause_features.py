"""What the CRF for a statute's logical parts sees of each clause.

Drafters put a comma after every topic and condition, so the last characters before each comma are enough. Needing no
tokenizer, it is quick enough to read all national law.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from jobun.japanese.logic import Part
from jobun.japanese.part_features import labels_of, roles_of
from jobun.japanese.span import Span

_CLAUSE = re.compile("[^、]*、|[^、]+")
_ASIDE = re.compile("（＿*）")
_CONDITION = re.compile("(?:とき|場合|限り|間|際)[ぁ-ん限]*$|[ばも]$")
_LONGEST_ENDING = 6


def clauses(masked_sentence: str) -> list[Span]:
    """Each run up to a comma outside brackets."""
    return [Span(*found.span()) for found in _CLAUSE.finditer(masked_sentence)]


def clause_features(masked_sentence: str, found: Sequence[Span], by_rules: Sequence[Part]) -> list[list[str]]:
    ruled = labels_of(roles_of(found, by_rules))
    endings = [_ending(_ASIDE.sub("", span.of(masked_sentence)).rstrip("、")[-_LONGEST_ENDING:]) for span in found]
    kinds = [kind for kind, _ in endings[:-1]] + ["end"]
    features = []
    closing, later_topic, later_condition = "end", False, False
    for index in range(len(found) - 1, -1, -1):
        kind, following = kinds[index], closing
        closing = kind if kind in ("topic", "condition") else closing
        features.append(
            [
                *(endings[index][1] if kind != "end" else ()),
                f"rule+kind={ruled[index]}/{kind}",
                f"rule={ruled[index]}",
                f"closing={closing}",
                f"kind+following={kind}/{following}",
                f"kind+later={kind}/{later_topic}/{later_condition}",
                f"kind+previous={kind}/{kinds[index - 1] if index else 'start'}",
                f"kind+next={kind}/{kinds[min(index + 1, len(found) - 1)]}",
            ]
        )
        later_topic |= kind == "topic"
        later_condition |= kind == "condition"
    return features[::-1]


@lru_cache(maxsize=50_000)
def _ending(characters: str) -> tuple[str, tuple[str, ...]]:
    """The kind of clause that ends so, and the features of the ending itself."""
    last = characters[-1:]
    kind = "condition" if _CONDITION.search(characters) else "topic" if last in ("は", "ハ") else last
    kind = kind if len(kind) != 1 or "ぁ" <= kind <= "ん" else "noun"
    return kind, tuple(f"ending={characters[-size:]}" for size in (2, 3, 5))
