"""Each step's score, and the comparisons of Tran (2014), by cross-validation on labelled mentions."""

import tempfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import get_args

from jobun.errors import InputError
from jobun.eval.references.sets import Example
from jobun.japanese.labelling import Labeller, train_labeller
from jobun.learning import Loss
from jobun.resolver.referents import Explanation, Referent, mentions
from jobun.resolver.referents.baseline import explain_by_rules
from jobun.resolver.referents.classes import CLASS_FEATURES, class_features
from jobun.resolver.referents.clusters import Clusters
from jobun.resolver.referents.explainer import Explainer, opening, safest, score
from jobun.resolver.referents.mentions import MENTION_FEATURES, NOTATION, NOTATIONS, Notation
from jobun.training.referents import fitting, thesis
from jobun.training.referents.fitting import Case, Classifier

Judge = Callable[[Case], bool]
Fit = Callable[[Sequence[Case]], Judge]
"""Learns from some cases, and then says whether it gets another right."""

_RANKERS: tuple[tuple[str, Loss], ...] = (("RankSVM", "ranksvm"), ("ListNet", "listnet"), ("ListMLE", "listmle"))
_RULES = "rules alone"


@dataclass(frozen=True, slots=True)
class Figure:
    step: str
    method: str
    features: str
    accuracy: float
    cases: int
    default: bool
    """Whether Jobun works this way."""


class Comparisons:
    def __init__(self, examples: Sequence[Example], clusters: Clusters, folds: int) -> None:
        self._cases = [Case.of(example) for example in examples]
        self._fragments = [case for case in self._cases if case.is_fragment and case.mention.words]
        self._clusters, self._folds = clusters, folds
        if len({self._fold(case) for case in self._fragments}) < folds:
            raise InputError(f"too few labelled fragments for {folds} folds")

    def figures(self, variants: bool = True) -> Iterator[Figure]:
        """Without `variants`, only the default method and the rules of each step."""
        steps = (
            ("detection", self._cases, self._detection()),
            ("splitting", self._cases, self._splitting()),
            ("classification", self._cases, self._classification()),
            ("referent", self._fragments, self._referent()),
            ("all steps", self._cases, self._all_steps()),
        )
        for step, cases, methods in steps:
            for method, features, fit, default in methods:
                if variants or default or method == _RULES:
                    yield Figure(step, method, features, self._accuracy(fit, cases), len(cases), default)

    def _fold(self, case: Case) -> int:
        """Mentions of one article stay together, so that no target is both learned from and tested on."""
        example = case.example
        target = example.reference.targets[0]
        article = example.target[0].article_key if example.target else target.provision
        return zlib.crc32(((target.law or example.law) + article).encode()) % self._folds

    def _accuracy(self, fit: Fit, cases: Sequence[Case]) -> float:
        right = 0
        for fold in range(self._folds):
            judge = fit([case for case in cases if self._fold(case) != fold])
            right += sum(judge(case) for case in cases if self._fold(case) == fold)
        return round(right / len(cases), 3)

    def _detection(self) -> Iterator[tuple[str, str, Fit, bool]]:
        yield _RULES, "", lambda _: lambda case: _by_rules(case).mention == case.example.mention, False
        for notation in NOTATIONS:
            for count in range(1, len(MENTION_FEATURES) + 1):
                groups = MENTION_FEATURES[:count]
                default = (notation, groups) == (NOTATION, MENTION_FEATURES)
                yield f"CRF {notation}", " + ".join(groups), partial(self._detector, notation, groups), default

    def _detector(self, notation: Notation, groups: Collection[str], cases: Sequence[Case]) -> Judge:
        labeller = _labeller(lambda path: fitting.fit_detector(cases, self._clusters, path, notation, groups))

        def judge(case: Case) -> bool:
            tags = labeller.label(mentions.word_features(case.words, opening(case.within), self._clusters, groups))
            return mentions.split(case.words, mentions.chunk_length(tags)).span == case.example.mention

        return judge

    def _splitting(self) -> Iterator[tuple[str, str, Fit, bool]]:
        """Jobun splits where the rules end the position, so this measures how well a CRF agrees with them."""
        for notation in NOTATIONS:
            groups = MENTION_FEATURES[:3]
            yield f"CRF {notation}", " + ".join(groups), partial(_splitter, notation, groups), False

    def _classification(self) -> Iterator[tuple[str, str, Fit, bool]]:
        yield _RULES, "", lambda _: lambda case: bool(_by_rules(case).referent) == case.is_fragment, False
        for learner in get_args(Classifier):
            for count in range(1, len(CLASS_FEATURES) + 1):
                groups = CLASS_FEATURES[:count]
                default = (learner, groups) == (fitting.CLASSIFIER, CLASS_FEATURES)
                yield learner, " + ".join(groups), partial(self._classifier, learner, groups), default

    def _classifier(self, learner: Classifier, groups: Collection[str], cases: Sequence[Case]) -> Judge:
        weights = fitting.fit_classifier(cases, self._clusters, learner, groups)
        features = partial(class_features, clusters=self._clusters, groups=groups)
        return lambda case: (score(weights, features(case.mention, case.within)) > 0) == case.is_fragment

    def _referent(self) -> Iterator[tuple[str, str, Fit, bool]]:
        yield _RULES, "", lambda _: lambda case: _is_right(_by_rules(case).referent, case), False
        for name, loss in _RANKERS:
            for count in range(1 if loss == "ranksvm" else 3, 4):
                groups = thesis.TABLE_FEATURES[:count]
                yield name, "table 4.1: " + " + ".join(groups), partial(_one_ranker, loss, groups), False
        for name, loss in _RANKERS:
            default = loss == fitting.RANKER
            yield name, "head, then start", partial(self._chooser, loss, self._clusters, False), False
            if default:
                yield name, "head, then start, safest span; no clusters", partial(self._chooser, loss, {}, True), False
            yield name, "head, then start, safest span", partial(self._chooser, loss, self._clusters, True), default

    def _chooser(self, loss: Loss, clusters: Clusters, hedged: bool, cases: Sequence[Case]) -> Judge:
        chooser = fitting.fit_chooser(cases, clusters, loss)

        def judge(case: Case) -> bool:
            ranked = chooser.rank(case.mention, case.within)
            return _is_right(safest(ranked if hedged else ranked[:1]), case)

        return judge

    def _all_steps(self) -> Iterator[tuple[str, str, Fit, bool]]:
        yield _RULES, "", lambda _: lambda case: _is_right(_by_rules(case).referent, case), False
        yield "learned", "the defaults above", self._explainer, True

    def _explainer(self, cases: Sequence[Case]) -> Judge:
        explainer = Explainer(
            _labeller(lambda path: fitting.fit_detector(cases, self._clusters, path)),
            fitting.fit_classifier(cases, self._clusters),
            fitting.fit_chooser(cases, self._clusters),
        )

        def judge(case: Case) -> bool:
            example = case.example
            return _is_right(explainer.explain(example.source, example.reference, example.target).referent, case)

        return judge


def _by_rules(case: Case) -> Explanation:
    return explain_by_rules(case.example.source, case.example.reference, case.example.target)


def _is_right(found: Referent | None, case: Case) -> bool:
    wanted = case.example.referent
    return thesis.grade(found, wanted) > 0 if found and wanted else found is wanted


def _labeller(write: Callable[[Path], None]) -> Labeller:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model"
        write(path)
        return Labeller(path)


def _splitter(notation: Notation, groups: Collection[str], cases: Sequence[Case]) -> Judge:
    def sequence(case: Case) -> tuple[list[list[str]], list[str]]:
        words, length = thesis.splitting(case)
        return mentions.word_features(words, "", {}, groups), mentions.labels(length, len(words), notation)

    labeller = _labeller(partial(train_labeller, map(sequence, cases)))

    def judge(case: Case) -> bool:
        features, tags = sequence(case)
        return mentions.chunk_length(labeller.label(features)) == mentions.chunk_length(tags)

    return judge


def _one_ranker(loss: Loss, groups: Collection[str], cases: Sequence[Case]) -> Judge:
    def ranked_list(case: Case, wanted: Referent) -> fitting.RankedList:
        options = thesis.options(case)
        features = [thesis.table_features(option, groups) for option in options]
        return features, [thesis.grade(option.referent, wanted) for option in options]

    lists = (ranked_list(case, case.example.referent) for case in cases if case.example.referent)
    weights = fitting.fit_ranker(lists, loss, l2=2e-3)

    def judge(case: Case) -> bool:
        options = thesis.options(case)
        best = max(options, key=lambda option: score(weights, thesis.table_features(option, groups)), default=None)
        return _is_right(best.referent if best else None, case)

    return judge
