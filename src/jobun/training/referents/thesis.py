"""The steps of Tran (2014) that Jobun does otherwise, kept for comparison: splitting by CRF, and one ranker."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from jobun.japanese.phrases import Phrase
from jobun.japanese.span import Span
from jobun.resolver.referents import Referent
from jobun.resolver.referents.candidates import Candidate, candidates, leftmost
from jobun.resolver.referents.explainer import SLACK
from jobun.resolver.referents.heads import Head, heads, size
from jobun.resolver.referents.mentions import Word, words_of
from jobun.resolver.referents.stretches import stretches
from jobun.training.referents.fitting import Case

TABLE_FEATURES = ("n-gram", "head", "dependency")


class Option(NamedTuple):
    """A candidate, which may run on past the phrase that matches the mention's head."""

    candidate: Candidate
    match: Head

    @property
    def referent(self) -> Referent:
        return Referent(self.match.stretch.provision, self.candidate.span)


def splitting(case: Case) -> tuple[list[Word], int]:
    """The words of a whole mention, and how many of them are its position."""
    position = case.example.reference.position
    words = words_of(case.example.source.text, Span(position.start, case.example.mention.end))
    return words, sum(word.token.start < position.end for word in words)


def options(case: Case) -> list[Option]:
    """Subtrees around each match of the head, whole and cut at it, and stretches back to each comma.

    Where nothing matches, stretches back from the end of each sentence.
    """
    found = heads(case.mention, stretches(case.mention, case.within)) if case.mention.words else []
    unique: dict[Referent, Option] = {}
    if matches := [head for head in found if head.match != "none"]:
        proposed = [option for head in matches for option in _around(head)]
    else:
        ends = [head for head in found if head.index_ == len(head.stretch.phrases) - 1]
        proposed = [Option(each, end) for end in ends for each in candidates(end) if _follows_comma(each)]
    for option in proposed:
        unique.setdefault(option.referent, option)
    return list(unique.values())


def _follows_comma(candidate: Candidate) -> bool:
    return not candidate.first or candidate.head.stretch.phrases[candidate.first - 1].has_comma


def _around(head: Head) -> Iterator[Option]:
    yield from (Option(each, head) for each in candidates(head) if each.origin != "phrase")
    parsed = head.stretch.phrases
    firsts = leftmost(parsed)
    for ancestor in _ancestors(head):
        children = [index for index in range(ancestor) if parsed[index].head == ancestor]
        for first in (firsts[child] for child in children if firsts[child] <= head.index_):
            origin = "full" if first == firsts[ancestor] else "left"
            yield Option(Candidate(Head(head.stretch, ancestor, "none"), first, origin), head)


def _ancestors(head: Head) -> Iterator[int]:
    index = head.index_
    while (parent := head.stretch.phrases[index].head) > index:
        yield (index := parent)


def grade(found: Referent, wanted: Referent) -> float:
    """1 for the labelled span, a half for one that holds it with little to spare."""
    holds = found.provision == wanted.provision and found.span.covers(wanted.span)
    return 1.0 if found == wanted else 0.5 * (holds and found.span.length - wanted.span.length <= SLACK)


def table_features(option: Option, groups: Collection[str] = TABLE_FEATURES) -> list[str]:
    """Table 4.1 of the thesis."""
    (end, first, _), match = option
    parsed, last = match.stretch.phrases, end.index_
    features = []
    if "n-gram" in groups:
        opening = [word for phrase in parsed[first : min(first + 3, last + 1)] for word in _words(phrase, end.end)]
        closing = [word for phrase in parsed[max(first, last - 2) : last + 1] for word in _words(phrase, end.end)]
        for n in (1, 2, 3):
            features += [f"start={'|'.join(opening[:n])}", f"end={'|'.join(closing[-n:])}"]
    if "head" in groups:
        features += [f"has head={match.match != 'none'}", f"head first={first == match.index_}"]
        features += [f"head last={last == match.index_}", f"to start={size(match.index_ - first)}"]
        features.append(f"to end={size(last - match.index_)}")
    if "dependency" in groups:
        firsts = leftmost(parsed)
        path = [match.index_, *_ancestors(match)]
        meeting = next((node for node in path if firsts[node] <= first and node >= last), path[-1])
        children = [index for index in range(meeting) if parsed[index].head == meeting]
        features.append(f"to meeting={size(path.index(meeting))}")
        features.append(f"left children={size(sum(child < first for child in children))}")
        features.append(f"right children={size(sum(firsts[child] > last for child in children))}")
    return features


def _words(phrase: Phrase, end: int) -> list[str]:
    return [token.surface for token in phrase.tokens if token.end <= end]
