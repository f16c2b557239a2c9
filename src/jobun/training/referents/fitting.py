"""Fitting each learned step to labelled mentions."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from jobun.errors import InputError
from jobun.eval.references.sets import Example
from jobun.japanese.labelling import train_labeller
from jobun.japanese.sentences import split_sentences
from jobun.japanese.words import tokenize
from jobun.learning import Loss, Settings, Vectoriser, fit
from jobun.resolver.referents import mentions
from jobun.resolver.referents.candidates import candidates, start_features
from jobun.resolver.referents.classes import CLASS_FEATURES, class_features
from jobun.resolver.referents.clusters import Clusters, write_clusters
from jobun.resolver.referents.explainer import CLUSTERS_FILE, MENTIONS_FILE, WEIGHTS_FILE, Chooser, Weights, opening
from jobun.resolver.referents.heads import Head, head_features, heads
from jobun.resolver.referents.mentions import Mention, Notation, Word
from jobun.resolver.referents.stretches import TargetText, stretches, target_texts
from jobun.statute.model import Law

Classifier = Literal["maximum entropy", "SVM"]
CLASSIFIER: Classifier = "maximum entropy"
RANKER: Loss = "listmle"
RankedList = tuple[Sequence[Sequence[str]], Sequence[float]]
"""Each candidate's features, and each one's grade."""

_HEAD_L2, _START_L2 = 5e-4, 1e-3
_NEGLIGIBLE = 0.005


@dataclass(frozen=True, slots=True)
class Case:
    """An example, analysed once for all the steps."""

    example: Example
    words: Sequence[Word]
    length: int
    """How many of the words the labelled mention has."""
    mention: Mention
    within: Sequence[TargetText]

    @classmethod
    def of(cls, example: Example) -> "Case":
        words = mentions.window(example.source.text, example.reference.position)
        length = max(1, sum(word.token.start < example.mention.end for word in words))
        within = target_texts(example.reference.targets[0], example.target)
        return cls(example, words, length, mentions.split(words, length), within)

    @property
    def is_fragment(self) -> bool:
        return self.example.referent is not None


def fit_detector(
    cases: Iterable[Case],
    clusters: Clusters,
    path: Path,
    notation: Notation = mentions.NOTATION,
    groups: Collection[str] = mentions.MENTION_FEATURES,
) -> None:
    sequences = (
        (
            mentions.word_features(case.words, opening(case.within), clusters, groups),
            mentions.labels(case.length, len(case.words), notation),
        )
        for case in cases
    )
    train_labeller(sequences, path)


def fit_classifier(
    cases: Sequence[Case],
    clusters: Clusters,
    learner: Classifier = CLASSIFIER,
    groups: Collection[str] = CLASS_FEATURES,
) -> Weights:
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    if len({case.is_fragment for case in cases}) < 2:
        raise InputError("the labels need both mentions of fragments and mentions of whole provisions")
    rows = [dict.fromkeys(class_features(case.mention, case.within, clusters, groups), 1.0) for case in cases]
    vectoriser = Vectoriser.learn(rows)
    learn, strength = (LinearSVC, 0.05) if learner == "SVM" else (LogisticRegression, 1.0)
    model = learn(C=strength, fit_intercept=False, max_iter=1000, random_state=0)
    model.fit(vectoriser.sparse(rows), [case.is_fragment for case in cases])
    return _weights(vectoriser.names, model.coef_[0])


def fit_ranker(lists: Iterable[RankedList], loss: Loss, l2: float) -> Weights:
    named = (([dict.fromkeys(each, 1.0) for each in features], grades) for features, grades in lists)
    # The hinge sums over every pair of a list, so it needs a heavier penalty than the listwise losses.
    ranker = fit(named, Settings(loss=loss, l2=l2 * (20 if loss == "ranksvm" else 1)), min_count=2)
    return _weights(ranker.names, ranker.weights)


def fit_chooser(cases: Iterable[Case], clusters: Clusters, loss: Loss = RANKER) -> Chooser:
    head_lists: list[RankedList] = []
    start_lists: list[RankedList] = []
    for case in cases:
        if not (referent := case.example.referent) or not case.mention.words:
            continue
        found = heads(case.mention, stretches(case.mention, case.within))
        ending = [head for head in found if _holds(head, referent.provision, referent.span.end - 1)]
        if not ending:
            continue
        head_lists.append((head_features(case.mention, found, clusters), [head is ending[-1] for head in found]))
        rivals = candidates(ending[-1])
        right = next((each for each in rivals if each.span.start <= referent.span.start), rivals[-1])
        start_lists.append((start_features(case.mention, rivals), [each is right for each in rivals]))
    return Chooser(fit_ranker(head_lists, loss, _HEAD_L2), fit_ranker(start_lists, loss, _START_L2), clusters)


def train(examples: Sequence[Example], clusters: Clusters, folder: Path) -> None:
    """Write all that `Explainer.load` reads."""
    cases = [Case.of(example) for example in examples]
    classes, chooser = fit_classifier(cases, clusters), fit_chooser(cases, clusters)
    folder.mkdir(parents=True, exist_ok=True)
    fit_detector(cases, clusters, folder / MENTIONS_FILE)
    weights = {"classes": classes, "heads": chooser.heads, "starts": chooser.starts}
    (folder / WEIGHTS_FILE).write_text(json.dumps(weights, ensure_ascii=False, indent=0) + "\n", "utf-8")
    write_clusters(clusters, folder / CLUSTERS_FILE)


def sentences_of(laws: Iterable[Law], characters_a_law: int) -> Iterator[list[str]]:
    """The words of each law's opening main provisions. The cap keeps a few huge laws from drowning the rest."""
    for law in laws:
        text = "\n".join(provision.text for provision in law.provisions if provision.number and not provision.scope)
        for sentence in split_sentences(text[:characters_a_law]):
            words = [token.surface for token in tokenize(text, sentence)]
            yield [word for word in words if not re.search(r"\s", word)]


def _holds(head: Head, provision: str, offset: int) -> bool:
    start, end = head.phrase.span.shifted(head.stretch.offset)
    return head.stretch.provision == provision and start <= offset < end


def _weights(names: Sequence[str], values: Iterable[float]) -> Weights:
    pairs = zip(names, values, strict=True)
    return {name: round(float(value), 3) for name, value in pairs if abs(value) >= _NEGLIGIBLE}
