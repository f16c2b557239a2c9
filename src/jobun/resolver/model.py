"""What the resolver finds in a provision. Every span is a span of that provision's text."""

from dataclasses import dataclass
from enum import StrEnum

from jobun.japanese.span import Span


class Relation(StrEnum):
    """What a provision does to the one that it points to."""

    CITES = "cites"
    APPLIES = "applies"  # 〜の規定は、…について準用する
    OVERRIDES = "overrides"  # 〜の規定にかかわらず
    REWORDS = "rewords"  # 〜中「…」とあるのは「…」
    FILLS = "fills"  # 法第N条に規定する政令で定める…は
    USES_TERM = "uses_term"


class State(StrEnum):
    """What is known of a target from the citing law alone."""

    FOUND = "found"
    DELETED = "deleted"
    MISSING = "missing"  # this law has no such provision
    OUTSIDE = "outside"  # in another law; the library looks it up when it is read
    FORMER = "former"  # 旧法, 改正前の, an amending law's own articles: text that no library holds


@dataclass(frozen=True, slots=True)
class Target:
    provision: str
    """The key of a division, article, paragraph, item or appendix; empty for a whole law."""
    state: State = State.FOUND
    law: str = ""
    """The other law's full title; empty within the same law."""
    law_number: str = ""
    part: str = ""
    """本文, ただし書, 前段, 後段 or 各号列記以外の部分."""
    through: str = ""
    """The end of a range whose members are not listed, since it is in another law or very long."""
    every_item: bool = False
    """各号 of a paragraph whose items are not listed, since it is in another law or has very many."""


@dataclass(frozen=True, slots=True)
class Reference:
    """One list or range of positions. Without targets it is unresolved."""

    position: Span
    targets: tuple[Target, ...]
    relation: Relation = Relation.CITES


@dataclass(frozen=True, slots=True)
class Definition:
    term: str
    span: Span
    """The term where it is defined, inside its 「」 if it has them."""
    phrase: Span
    """The words that it names."""
    scope: tuple[str, ...] = ()
    """The keys within which it holds; empty for the rest of the law."""
    excluded: tuple[str, ...] = ()
    """第五条を除き: the keys within which it does not hold."""
    onward: bool = True
    """以下: it holds only from here on. この法律において holds before its definition too."""


@dataclass(frozen=True, slots=True)
class TermUse:
    """The uses of one defined term in a provision."""

    term: str
    spans: tuple[Span, ...]
    definition: Target


@dataclass(frozen=True, slots=True)
class Delegation:
    """政令で定める and its like: something left to an order."""

    span: Span
    instrument: str
    """政令, 厚生労働省令, 規則, 条例…"""


@dataclass(frozen=True, slots=True)
class Rewording:
    """One 「old」とあるのは「new」 of a 読替え."""

    target: Target
    old: Span
    new: Span


@dataclass(frozen=True, slots=True)
class Links:
    """All that one provision points to."""

    references: tuple[Reference, ...] = ()
    definitions: tuple[Definition, ...] = ()
    terms: tuple[TermUse, ...] = ()
    delegations: tuple[Delegation, ...] = ()
    rewordings: tuple[Rewording, ...] = ()
    problems: tuple[str, ...] = ()
    """Why a pass gave up on this provision, if one did."""
