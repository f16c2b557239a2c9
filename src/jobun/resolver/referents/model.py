"""What a reference says, and the words of its target that it means."""

from dataclasses import dataclass

from jobun.japanese.span import Span


@dataclass(frozen=True, slots=True)
class Referent:
    """The smallest stretch of a target that explains a mention."""

    provision: str
    """The key of the paragraph that holds it."""
    span: Span
    """In that paragraph's text."""


@dataclass(frozen=True, slots=True)
class Explanation:
    mention: Span
    """The position with the words that it qualifies (第一項の規定による届出), in the citing provision's text."""
    referent: Referent | None = None
    """None where the mention means the whole target."""
