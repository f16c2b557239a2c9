"""Choosing among the candidates."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jobun.japanese.data_files import MODELS
from jobun.japanese.span import Span
from jobun.learning import Ranker, softmax
from jobun.resolver.coreference.anaphors.candidates import Site
from jobun.resolver.coreference.anaphors.collocations import Collocations
from jobun.resolver.coreference.anaphors.finding import Kind, find
from jobun.resolver.coreference.anaphors.nouns import Noun, Paragraph
from jobun.statute.model import Provision

SURE = 0.7
"""The confidence from which an antecedent is shown to a reader."""
MAX_CHARACTERS, MAX_ANAPHORS = 20_000, 300
"""What lies beyond these in one paragraph is left unresolved."""
_RANKER, _COLLOCATIONS = "anaphors.json", "anaphor-collocations.tsv"


@dataclass(frozen=True, slots=True)
class Anaphor:
    """Both are spans of the provision's text."""

    span: Span
    antecedent: Span
    confidence: float


@dataclass(frozen=True, slots=True)
class Choice:
    kind: Kind
    span: Span
    antecedent: Span | None
    confidence: float


@dataclass(frozen=True, slots=True)
class Model:
    ranker: Ranker
    collocations: Collocations

    def save(self, folder: Path) -> None:
        self.ranker.save(folder / _RANKER)
        self.collocations.save(folder / _COLLOCATIONS)


@cache
def shipped_model() -> Model:
    return Model(Ranker.load(MODELS / _RANKER), Collocations.load(MODELS / _COLLOCATIONS))


def resolve_anaphors(provision: Provision) -> tuple[Anaphor, ...]:
    """In the order of the text. Doubtful ones, and those whose antecedent is in another paragraph, are left out."""
    return tuple(
        Anaphor(choice.span, choice.antecedent, choice.confidence)
        for choice in choose(provision, shipped_model())
        if choice.antecedent and choice.confidence >= SURE
    )


def sites(provision: Provision) -> list[Site]:
    found = [(kind, span) for kind, span in find(provision) if span.end <= MAX_CHARACTERS][:MAX_ANAPHORS]
    if not found:
        return []
    paragraph = Paragraph(provision.text[:MAX_CHARACTERS])
    return [Site(paragraph, kind, span) for kind, span in found]


def choose(provision: Provision, model: Model) -> Iterator[Choice]:
    """A candidate that is itself an anaphor stands for its own antecedent, and hands its probability on."""
    earlier: dict[int, Choice] = {}
    for site in sites(provision):
        nouns = site.candidates()
        *chances, nothing = softmax(model.ranker.score(site.features(nouns, model.collocations))).tolist()
        votes = defaultdict[Noun | Span | None, float](float, {None: nothing})
        by_end: dict[int, Noun | Span] = {}
        for noun, chance in reversed(list(zip(nouns, chances, strict=True))):
            link = earlier.get(noun.span.end)
            referent = link.antecedent if link and link.antecedent else noun
            end = referent.span.end if isinstance(referent, Noun) else referent.end
            votes[by_end.setdefault(end, referent)] += chance
        best = max(votes, key=votes.__getitem__)
        choice = _choice(site, best, min(votes[best], 1.0))
        if choice.confidence >= 0.5:
            earlier[choice.span.end] = choice
        yield choice


def _choice(site: Site, best: Noun | Span | None, confidence: float) -> Choice:
    span, repeat = site.span, 0
    head = site.paragraph.noun(best) if isinstance(best, Span) else best
    if site.kind == "当該":
        repeat = site.repeated(head) if head else 0
        span = Span(span.start, span.end + max(repeat, len(site.noun)))
    elif site.kind == "これ" and site.noun and (site.noun == "者" or (head and site.repeated(head))):
        span = Span(span.start, span.end + 1 + len(site.noun))
    if isinstance(best, Noun):
        start = min(best.span.start, best.span.end - repeat)
        best = site.paragraph.phrase(Span(start, best.span.end), whole_list=site.kind in ("これ", "その者"))
    return Choice(site.kind, span, best, confidence)
