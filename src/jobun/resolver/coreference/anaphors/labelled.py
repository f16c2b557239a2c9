"""Training and scoring on the model-labelled cases, which are stored as offsets into real statutes."""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal

from jobun.errors import NotFoundError
from jobun.japanese.span import Span
from jobun.japanese.wordlists import DATA
from jobun.ranking import Features, Ranker, Settings, fit
from jobun.resolver.coreference.anaphors.candidates import Site
from jobun.resolver.coreference.anaphors.nouns import ADVERBIAL
from jobun.resolver.coreference.anaphors.resolving import SURE, choose, sites
from jobun.statute.model import Provision
from jobun.statute.sources import Unreadable, iter_sources, read_source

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


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: str
    right: bool
    shown: bool
    nearest_noun_right: bool
    same_noun_right: bool


def read_cases(part: Literal["train", "test"], paths: Iterable[Path]) -> list[Case]:
    """The paths hold e-Gov files named by their law ids. A checksum makes sure of each paragraph's revision."""
    lines = (DATA / "labels" / f"anaphors-{part}.jsonl").read_text("utf-8").splitlines()
    labels = [json.loads(line) for line in lines]
    wanted, provisions = {label["law_id"] for label in labels}, {}
    for source in (source for path in paths for source in iter_sources(path)):
        if isinstance(source, Unreadable):
            raise NotFoundError(str(source))
        if (law_id := PurePath(source.name).stem.partition("_")[0]) in wanted:
            for provision in read_source(source).law.provisions:
                provisions[law_id, provision.key, zlib.crc32(provision.text.encode())] = provision
    cases = []
    for label in labels:
        if not (found := provisions.get((label["law_id"], label["provision"], label["crc"]))):
            raise NotFoundError(f"the labels need {label['law']}{label['provision']} in a revision that was not given")
        cases.append(Case(found, label["anaphor"], tuple(Span(*span) for span in label["antecedents"])))
    return cases


def train(cases: Sequence[Case]) -> Ranker:
    return fit(map(graded, cases), _SETTINGS, min_count=2)


def graded(case: Case) -> tuple[list[Features], list[float]]:
    """A 当該〜 that repeats the antecedent is right too, since it is followed back when resolving."""
    site, text = case.site, case.provision.text
    nouns = site.candidates()
    grades = [
        float(
            any(
                noun.span.end == least.end
                or (
                    noun.span.start > least.end
                    and text.endswith(("当該", "これらの"), 0, noun.span.start)
                    and text.endswith(noun.text, 0, least.end)
                )
                for least in case.antecedents
            )
        )
        for noun in nouns
    ]
    return site.features(nouns), [*grades, float(not case.antecedents)]


def judge(case: Case, ranker: Ranker) -> Outcome:
    choice = next(each for each in choose(case.provision, ranker) if each.span.start == case.anaphor)
    shown = choice.antecedent is not None and choice.confidence >= SURE
    baselines = (case.accepts(_nearest(case.site, same_noun)) for same_noun in (False, True))
    return Outcome(choice.kind, case.accepts(choice.antecedent), shown, *baselines)


def _nearest(site: Site, same_noun: bool) -> Span | None:
    """The baselines: the nearest noun; or, where the anaphor has a noun, the nearest that ends in it."""
    nouns = [noun for noun in reversed(site.paragraph.nouns) if noun.span.end <= site.span.start]
    if same_noun and site.noun:
        text = site.paragraph.text
        fresh = (noun for noun in site.candidates() if not text.endswith("当該", 0, noun.span.start))
        nouns = [noun for noun in fresh if noun.text.endswith(site.noun)]
    nearest = next((noun for noun in nouns if not ADVERBIAL.match(noun.text)), None)
    return nearest and site.paragraph.phrase(nearest.span, whole_list=site.kind in ("これ", "その者"))
