"""The rows of the results table."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jobun.learning import Loss
from jobun.resolver.coreference.chinese.classifying import PairRecipe, train_pairs
from jobun.resolver.coreference.chinese.features import Context, Evidence
from jobun.resolver.coreference.chinese.hownet import HowNet
from jobun.resolver.coreference.corpora import CORPORA, Split, hold_out, unpacked
from jobun.resolver.coreference.documents import Document
from jobun.resolver.coreference.formats import read
from jobun.resolver.coreference.linking import head_match
from jobun.resolver.coreference.listwise import Recipe, train
from jobun.resolver.coreference.mentions import Mentions
from jobun.resolver.coreference.metrics import Scores, score

_RANKERS: dict[str, Loss] = {"RankSVM": "ranksvm", "ListNet": "listnet", "ListMLE": "listmle"}
_CLASSIFIERS = ("SVM", "MaxEnt", "SVM + MaxEnt")
_DEFAULT = "ListMLE-any, rich, hidden layer (default)"
_Responses = Iterator[tuple[str, Sequence[Document]]]


@dataclass(frozen=True, slots=True)
class Row:
    system: str
    scores: Scores
    seconds: float
    """CPU time to train and score; the first row's includes reading the corpus."""


def measure(language: str, folder: Path, hownet: Path | None = None) -> Iterator[Row]:
    """Trains and tests every system on one language's corpus, whose archive or content is in the folder."""
    start = time.process_time()
    archive, member, reader = CORPORA[language]
    with unpacked(folder, archive, member) as root:
        split = reader(root / member)
        for system, response in _responses(language, split, root, hownet):
            scores = score(split.test, response)
            yield Row(system, scores, time.process_time() - start)
            start = time.process_time()


def _responses(language: str, split: Split, root: Path, hownet: Path | None) -> _Responses:
    yield "Head match", head_match(split.test)
    if language == "zh":
        yield from _ablation(split, HowNet(hownet or root / "zh_hownet"))
        rest, tuning = hold_out(split.training)
        yield _DEFAULT, train(Mentions(rest), Mentions(tuning), Recipe()).resolve(split.test)
        return
    if language == "es":
        for name in ("SUCRE", "RelaxCor"):
            yield f"{name}, its own output", read(root / f"es_ancora/semeval2010/test.{name.lower()}.response.conll")
    training, development = Mentions(split.training), Mentions(split.development)
    for name, recipe in _recipes(with_variants=language == "es"):
        yield name, train(training, development, recipe).resolve(split.test)


def _recipes(with_variants: bool) -> Iterator[tuple[str, Recipe]]:
    for name, loss in _RANKERS.items():
        thesis = Recipe(loss, "thesis", "threshold", hidden=0)
        yield f"{name}, 22 features", thesis
        if with_variants:
            yield f"{name}, 22 features, joint", replace(thesis, new="joint")
            yield f"{name}, 22 features, subset", replace(thesis, candidates="subset")
    for name, loss in _RANKERS.items():
        yield f"{name}, rich", Recipe(loss, hidden=0)
    yield _DEFAULT, Recipe()


def _ablation(split: Split, hownet: HowNet) -> _Responses:
    training, test = Evidence(split.training, hownet), Evidence(split.test, hownet)
    contexts = {"baseline": Context(words=False), "+WP": Context(), "+WP+BS": Context(sememes=True)}
    for features, context in contexts.items():
        both = train_pairs(training, PairRecipe("combined", "first", context))
        for name, scorers in zip(_CLASSIFIERS, (both.scorers[:1], both.scorers[1:], both.scorers), strict=True):
            yield f"{name}, {features}", replace(both, scorers=scorers).resolve_evidence(test)
        best = replace(both, recipe=replace(both.recipe, link="best"), scorers=both.scorers[:1])
        yield f"SVM, {features}, link-best", best.resolve_evidence(test)
    for by_mention, windows in ((False, (5, 6, 7, 8, 9, 11)), (True, (6, 7, 8, 9))):
        for window in windows:
            recipe = PairRecipe(context=Context(similarity=True, window=window, by_mention=by_mention))
            name = f"SVM, +WP+RC, window {window}{' by mention' * by_mention}"
            yield name, train_pairs(training, recipe).resolve_evidence(test)
