"""How well the resolver does on paragraphs whose every reference is labelled."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jobun.eval.references.sets import Row, labelled_provision, referent_text
from jobun.eval.references.statutes import Statutes, parse_target
from jobun.resolver.model import Reference
from jobun.resolver.referents import Explanation
from jobun.resolver.referents.explainer import SLACK
from jobun.statute.model import Provision

Explain = Callable[[Provision, Reference, Sequence[Provision]], Explanation]

_ARTICLE = re.compile(r"(.*?第\d+条(?:の\d+)*)(第\d+項)?(.*)")
# Amending laws and repealed texts have no one spelling, so they are left out.
_UNSCORED = re.compile(r"^旧|改正する|改正前|改正法|廃止前|年(法律|政令|.*省令)第")


@dataclass(frozen=True, slots=True)
class Quoted:
    """A reference as text, labelled or found."""

    position: str
    targets: tuple[str, ...]
    referent: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    law: str
    provision: str
    references: tuple[Quoted, ...]


@dataclass(frozen=True, slots=True)
class Scores:
    paragraphs: int
    references: int
    fragments: int
    links: float
    """F1 of the pairs of different paragraphs that cite and are cited."""
    targets: float
    """F1 of the targets, down to the item."""
    fragment: float
    """The share of labelled fragments that were found."""
    end_to_end: float
    """F1 of references with the right position, first target and referent."""


def labelled(row: Row, statutes: Statutes) -> Paragraph:
    text = labelled_provision(statutes, row.law, row.provision, row.crc).text
    references = (
        Quoted(
            label.position if isinstance(label.position, str) else label.position.of(text),
            label.targets,
            referent_text(row, label, statutes),
        )
        for label in row.references
        if label.targets
    )
    return Paragraph(row.law, row.provision, tuple(references))


def resolved(row: Row, statutes: Statutes, explain: Explain) -> Paragraph:
    source, references = statutes.provision(row.law, row.provision), []
    for reference in statutes.links(row.law, row.provision).references:
        if reference.targets:
            paragraphs = statutes.paragraphs(row.law, reference.targets[0])
            referent = explain(source, reference, paragraphs).referent
            words = [referent.span.of(each.text) for each in paragraphs if referent and each.key == referent.provision]
            targets = tuple(target.law + target.provision for target in reference.targets)
            references.append(Quoted(reference.position.of(source.text), targets, "".join(words)))
    return Paragraph(row.law, row.provision, tuple(references))


def score(gold: Sequence[Paragraph], found: Sequence[Paragraph]) -> Scores:
    gold, found = [_scored(each) for each in gold], [_scored(each) for each in found]
    outcomes = [outcome for wanted, got in zip(gold, found, strict=True) for outcome in _judge(wanted, got)]
    fragments = [right for is_fragment, right in outcomes if is_fragment]
    offered = sum(len(each.references) for each in found)
    return Scores(
        paragraphs=len(gold),
        references=len(outcomes),
        fragments=len(fragments),
        links=_f1(_links(gold), _links(found)),
        targets=_f1(_targets(gold), _targets(found)),
        fragment=round(sum(fragments) / max(1, len(fragments)), 3),
        end_to_end=round(2 * sum(right for _, right in outcomes) / max(1, len(outcomes) + offered), 3),
    )


def referent_is_right(wanted: str, found: str) -> bool:
    """It must hold the labelled words with little to spare, or be empty where the whole target is meant."""
    wanted, found = _folded(wanted), _folded(found)
    return wanted in found and len(found) - len(wanted) <= SLACK if wanted else not found


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split()).replace("っ", "つ")


def _scored(paragraph: Paragraph) -> Paragraph:
    """With each target spelt one way: with its law, and 第1項 where it names only an article."""
    kept = []
    for each in paragraph.references:
        if targets := [_in_full(target, paragraph.law) for target in each.targets if not _UNSCORED.search(target)]:
            kept.append(Quoted(each.position, tuple(targets), each.referent))
    return Paragraph(paragraph.law, _in_full(paragraph.provision, paragraph.law), tuple(kept))


def _in_full(citation: str, law: str) -> str:
    citation = citation if parse_target(citation).law else law + citation
    found = _ARTICLE.fullmatch(citation)
    return f"{found[1]}{found[2] or '第1項'}{found[3]}" if found else citation


def _judge(gold: Paragraph, found: Paragraph) -> list[tuple[bool, bool]]:
    """For each labelled reference, whether it is a fragment and whether it was got right."""
    unused, outcomes = list(found.references), []
    for wanted in gold.references:
        same_place = (each for each in unused if each.position in wanted.position or wanted.position in each.position)
        match = next((each for each in same_place if wanted.targets[0] in each.targets), None)
        if match:
            unused.remove(match)
        outcomes.append(
            (bool(wanted.referent), match is not None and referent_is_right(wanted.referent, match.referent))
        )
    return outcomes


def _targets(paragraphs: Sequence[Paragraph]) -> set[tuple[str, str]]:
    return {(each.provision, target) for each in paragraphs for one in each.references for target in one.targets}


def _links(paragraphs: Sequence[Paragraph]) -> set[tuple[str, str]]:
    cited = ((source, _ARTICLE.fullmatch(target)) for source, target in _targets(paragraphs))
    return {(source, found[1] + found[2]) for source, found in cited if found and found[1] + found[2] != source}


def _f1(gold: set[tuple[str, str]], found: set[tuple[str, str]]) -> float:
    return round(2 * len(gold & found) / max(1, len(gold) + len(found)), 3)
