"""What a review gives. Every statutory figure in it is a span of the statute's text."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from jobun.japanese.span import Span
from jobun.statute.model import LawInfo, Provision


@dataclass(frozen=True, slots=True)
class Passage:
    """Exact words of a rule or a statute."""

    law: LawInfo
    provision: Provision
    span: Span
    focus: Span | None = None
    """The figure or the words in question, within `span`."""

    @property
    def text(self) -> str:
        return self.span.of(self.provision.text)

    @property
    def words(self) -> str:
        return self.focus.of(self.provision.text) if self.focus else ""


class Outcome(StrEnum):
    SHORT = "short"  # on a known matter, worse than the statute's figure
    DOUBTFUL = "doubtful"  # it seems so, but the pairing or the statute's force is less sure
    UNMARKED = "unmarked"  # compared, and not worse; the clause may still be wrong in other ways
    UNCOMPARED = "uncompared"


@dataclass(frozen=True, slots=True)
class Comparison:
    """One figure of the rules."""

    outcome: Outcome
    matter: str
    rule: Passage
    statute: tuple[Passage, ...]
    """What sets the figure in force. The first holds the figure; any other is what it rewords, adds to or fills."""
    note: str


@dataclass(frozen=True, slots=True)
class Pair:
    """A clause, with the provisions on the same matter; none where none was found."""

    clause: Passage
    provisions: tuple[Passage, ...]
    by_wording: bool
    """True where likeness of words alone made the pair."""
    comparisons: tuple[Comparison, ...]

    @property
    def marks(self) -> list[Comparison]:
        return [one for one in self.comparisons if one.outcome in (Outcome.SHORT, Outcome.DOUBTFUL)]


class Presence(StrEnum):
    FOUND = "found"
    ELSEWHERE = "elsewhere"  # left to rules that were not given
    MISSING = "missing"  # and required, always or because the rules have the scheme
    NO_SCHEME = "no_scheme"  # not found, and required only of those who have such a scheme
    UNCHECKED = "unchecked"  # a catch-all, which no search can settle


@dataclass(frozen=True, slots=True)
class Requirement:
    """One matter of a statute's list of what rules must contain."""

    matter: str
    statute: Passage
    always: bool
    presence: Presence
    clause: Passage | None = None
    left_to: str = ""


@dataclass(frozen=True, slots=True)
class Review:
    day: date
    rules: tuple[LawInfo, ...]
    laws: tuple[LawInfo, ...]
    pairs: tuple[Pair, ...]
    """One for each paragraph of the rules, in their order."""
    requirements: tuple[Requirement, ...]
    notes: tuple[str, ...]
    """What this review could not look at."""

    @property
    def marks(self) -> list[Comparison]:
        """The figures to check, the surer first."""
        return self.comparisons(Outcome.SHORT) + self.comparisons(Outcome.DOUBTFUL)

    @property
    def lacking(self) -> list[Requirement]:
        return [one for one in self.requirements if one.presence in (Presence.MISSING, Presence.ELSEWHERE)]

    def comparisons(self, outcome: Outcome) -> list[Comparison]:
        return [one for pair in self.pairs for one in pair.comparisons if one.outcome is outcome]
