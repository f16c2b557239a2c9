"""Training and scoring on the model-labelled cases, which are stored as offsets into real statutes."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from jobun.errors import NotFoundError, SourceError
from jobun.japanese.data_files import DEVELOPMENT_SETS, TRAINING_SETS
from jobun.japanese.span import Span
from jobun.learning import Features, Settings, fit
from jobun.resolver.coreference.anaphors.candidates import Site
from jobun.resolver.coreference.anaphors.collocations import Collocations
from jobun.resolver.coreference.anaphors.finding import KINDS
from jobun.resolver.coreference.anaphors.nouns import ADVERBIAL, Noun
from jobun.resolver.coreference.anaphors.resolving import SURE, Model, choose, shipped_model, sites
from jobun.statute.files import Source, Unreadable, iter_sources
from jobun.statute.model import Provision
from jobun.statute.sources import read_source

Part = Literal["train", "dev", "test"]
_SETTINGS = Settings("listmle-any", l2=0.0015)


@dataclass(frozen=True, slots=True)
class Case:
    provision: Provision
    anaphor: int
    antecedents: tuple[Span, ...]
    """The least span of each acceptable mention; none where the paragraph holds no noun that it stands for."""

    def accepts(self, found: Span | None) -> bool:
        """It must hold a least span and end with it."""
        if found is None:
            return not self.antecedents
        return any(found.covers(least) and found.end == least.end for least in self.antecedents)

    @property
    def site(self) -> Site:
        return next(site for site in sites(self.provision) if site.span.start == self.anaphor)


class Tally(NamedTuple):
    """How many cases there are, and how many each method gets right."""

    cases: int
    nearest_noun: int
    nearest_same_noun: int
    ranker: int
    shown: int
    shown_and_right: int


def rebuild(paths: Sequence[Path], folder: Path) -> None:
    """The collocations come from all the Acts among the files, the ranker from the training cases."""
    acts = (source.data.decode(errors="replace") for source in _sources(paths) if _law_id(source)[3:5] == "AC")
    collocations = Collocations.count(acts)
    lists = [graded(case, collocations) for case in read_cases("train", paths)]
    Model(fit(lists, _SETTINGS, min_count=2), collocations).save(folder)


def evaluate(part: Part, paths: Sequence[Path]) -> dict[str, Tally]:
    """By kind of anaphor, and for all."""
    outcomes = [(case.site.kind, judge(case, shipped_model())) for case in read_cases(part, paths)]
    groups = {name: [tally for kind, tally in outcomes if name in (kind, "all")] for name in (*KINDS, "all")}
    return {name: Tally(*map(sum, zip(*tallies, strict=True))) for name, tallies in groups.items()}


def _sources(paths: Iterable[Path]) -> Iterator[Source]:
    for source in (source for path in paths for source in iter_sources(path)):
        if isinstance(source, Unreadable):
            raise SourceError(str(source))
        yield source


def _law_id(source: Source) -> str:
    return PurePath(source.name).stem.partition("_")[0]


def read_cases(part: Part, paths: Iterable[Path]) -> list[Case]:
    """The paths hold e-Gov files named by their law ids. A checksum makes sure of each paragraph's revision."""
    folder = TRAINING_SETS if part == "train" else DEVELOPMENT_SETS
    lines = (folder / f"anaphors-{part}.jsonl").read_text("utf-8").splitlines()
    labels = [json.loads(line) for line in lines]
    wanted, provisions = {label["law_id"] for label in labels}, {}
    for source in _sources(paths):
        if (law_id := _law_id(source)) in wanted:
            for provision in read_source(source).law.provisions:
                provisions[law_id, provision.key, zlib.crc32(provision.text.encode())] = provision
    cases = []
    for label in labels:
        if not (found := provisions.get((label["law_id"], label["provision"], label["crc"]))):
            raise NotFoundError(f"the labels need {label['law']}{label['provision']} in a revision that was not given")
        cases.append(Case(found, label["anaphor"], tuple(Span(*span) for span in label["antecedents"])))
    return cases


def graded(case: Case, collocations: Collocations) -> tuple[list[Features], list[float]]:
    site = case.site
    nouns = site.candidates()
    grades = [float(any(_names(noun, least, case.provision.text) for least in case.antecedents)) for noun in nouns]
    return site.features(nouns, collocations), [*grades, float(not case.antecedents)]


def _names(noun: Noun, least: Span, text: str) -> bool:
    """A 当該〜 that repeats the antecedent is right too, since it is followed back when resolving."""
    repeats = noun.span.start > least.end and text.endswith(noun.text, 0, least.end)
    return noun.span.end == least.end or (repeats and text.endswith(("当該", "これらの"), 0, noun.span.start))


def judge(case: Case, model: Model) -> Tally:
    choice = next(each for each in choose(case.provision, model) if each.span.start == case.anaphor)
    right, shown = case.accepts(choice.antecedent), choice.antecedent is not None and choice.confidence >= SURE
    nearest, nearest_same = (case.accepts(_nearest(case.site, same_noun)) for same_noun in (False, True))
    return Tally(1, nearest, nearest_same, right, shown, shown and right)


def _nearest(site: Site, same_noun: bool) -> Span | None:
    """The baselines: the nearest noun; or, where the anaphor has a noun, the nearest that ends in it."""
    nouns = [noun for noun in reversed(site.paragraph.nouns) if noun.span.end <= site.span.start]
    if same_noun and site.noun:
        text = site.paragraph.text
        fresh = (noun for noun in site.candidates() if not text.endswith("当該", 0, noun.span.start))
        nouns = [noun for noun in fresh if noun.text.endswith(site.noun)]
    nearest = next((noun for noun in nouns if not ADVERBIAL.match(noun.text)), None)
    return nearest and site.paragraph.phrase(nearest.span, whole_list=site.kind in ("これ", "その者"))
