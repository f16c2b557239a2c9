"""The learned steps in order: detect the mention, classify it, find the head, choose the referent."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

from jobun.japanese.data_files import DATA
from jobun.japanese.labelling import Labeller
from jobun.japanese.span import Span
from jobun.resolver.model import Reference
from jobun.resolver.referents.candidates import candidates, start_features
from jobun.resolver.referents.classes import class_features
from jobun.resolver.referents.clusters import Clusters, read_clusters
from jobun.resolver.referents.heads import head_features, heads
from jobun.resolver.referents.mentions import Mention, chunk_length, split, window, word_features
from jobun.resolver.referents.model import Explanation, Referent
from jobun.resolver.referents.stretches import TargetText, stretches, target_texts
from jobun.statute.model import Provision

MODELS = DATA / "models" / "referents"
CLUSTERS_FILE, MENTIONS_FILE, WEIGHTS_FILE = "clusters.tsv", "mentions.crfsuite", "weights.json"
SLACK = 20
"""Characters by which a referent may exceed the smallest right one: about the thesis's ten words."""

_HEADS = 3
_UNLIKELY = 0.004
_COST_OF_A_CHARACTER = 0.0005
_DOUBT = 0.7  # readers differ on where a referent starts more than the labels of one reader show
_LEANING_TO_LONG = 0.3  # a span that is cut short misleads more than one that runs over

Weights = Mapping[str, float]


def score(weights: Weights, features: Iterable[str]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


def chances(weights: Weights, rivals: Sequence[Sequence[str]]) -> list[float]:
    scores = [score(weights, features) for features in rivals]
    top = max(scores, default=0)
    odds = [exp(each - top) for each in scores]
    total = sum(odds)
    return [each / total for each in odds]


@dataclass(frozen=True, slots=True)
class Chooser:
    """Two rankers: one for the head, at which a referent ends, and one for its start."""

    heads: Weights
    starts: Weights
    clusters: Clusters

    def rank(self, mention: Mention, within: Sequence[TargetText]) -> list[tuple[float, Referent]]:
        """The likely referents with their probabilities, best first."""
        found = heads(mention, stretches(mention, within))
        likely = zip(chances(self.heads, head_features(mention, found, self.clusters)), found, strict=True)
        ranked: list[tuple[float, Referent]] = []
        for head_chance, head in sorted(likely, key=lambda pair: -pair[0])[:_HEADS]:
            if head_chance < 10 * _UNLIKELY and ranked:
                break
            rivals = candidates(head)
            for chance, candidate in zip(chances(self.starts, start_features(mention, rivals)), rivals, strict=True):
                if head_chance * chance >= _UNLIKELY:
                    span = _listed(mention, head.stretch.provision, candidate.span, within)
                    ranked.append((head_chance * chance, Referent(head.stretch.provision, span)))
        return sorted(ranked, key=lambda pair: -pair[0])


def _listed(mention: Mention, key: str, span: Span, within: Sequence[TargetText]) -> Span:
    """For 前項に規定する事項, the words 次に掲げる事項 explain nothing: the items that follow them do."""
    provision = next(scope.provision for scope in within if scope.provision.key == key)
    announces = provision.text.endswith((f"次に掲げる{mention.noun}", f"次の各号に掲げる{mention.noun}"), 0, span.end)
    if announces and mention.connective.startswith("に") and provision.items and provision.lead.covers(span):
        return Span(provision.items[0].body.start, provision.items[-1].span.end)
    return span


def safest(ranked: Sequence[tuple[float, Referent]]) -> Referent | None:
    """The span most likely to hold the right one with little to spare. Of two near rivals, that is one over both."""
    odds = [(chance**_DOUBT * each.span.length**_LEANING_TO_LONG, each) for chance, each in ranked[:12]]
    total = sum(chance for chance, _ in odds)
    ranked = [(chance / total, each) for chance, each in odds]
    spans = dict.fromkeys(
        (one.provision, one.span.start, other.span.end)
        for _, one in ranked
        for _, other in ranked
        if one.provision == other.provision and one.span.overlaps(other.span)
    )

    def worth(choice: tuple[str, int, int]) -> float:
        key, start, end = choice
        held = sum(
            chance
            for chance, each in ranked
            if start <= each.span[0]
            and each.span[1] <= end <= start + each.span.length + SLACK
            and each.provision == key
        )
        return held - _COST_OF_A_CHARACTER * min(end - start, 200)

    if not spans:
        return None
    key, start, end = max(spans, key=worth)
    return Referent(key, Span(start, end))


@dataclass(frozen=True, slots=True)
class Explainer:
    labeller: Labeller
    classes: Weights
    """Their sum is above 0 for a fragment."""
    chooser: Chooser

    @classmethod
    def load(cls, folder: Path) -> "Explainer":
        weights = json.loads((folder / WEIGHTS_FILE).read_text("utf-8"))
        chooser = Chooser(weights["heads"], weights["starts"], read_clusters(folder / CLUSTERS_FILE))
        return cls(Labeller(folder / MENTIONS_FILE), weights["classes"], chooser)

    def explain(self, source: Provision, reference: Reference, target: Sequence[Provision]) -> Explanation:
        words = window(source.text, reference.position)
        if len(words) == 1:
            return Explanation(reference.position)
        within = target_texts(reference.targets[0], target) if reference.targets else []
        clusters = self.chooser.clusters
        mention = split(words, chunk_length(self.labeller.label(word_features(words, opening(within), clusters))))
        if not (within and mention.words) or score(self.classes, class_features(mention, within, clusters)) <= 0:
            return Explanation(mention.span)
        return Explanation(mention.span, safest(self.chooser.rank(mention, within)))


def opening(within: Sequence[TargetText]) -> str:
    """As much of the target as mention detection looks at."""
    return "\n".join(scope.text for scope in within[:3])[:800]


@cache
def _shipped() -> Explainer:
    return Explainer.load(MODELS)


def explain(source: Provision, reference: Reference, target: Sequence[Provision]) -> Explanation:
    """What a reference says, and which words it means. Safe to call from many threads.

    `target` holds the paragraphs of the reference's first target, and is empty where its law is absent.
    """
    return _shipped().explain(source, reference, target)
