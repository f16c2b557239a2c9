"""A place in some law, level by level, before it is spelled as a key."""

from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    LAW = 0
    DIVISION = 1
    ARTICLE = 2
    PARAGRAPH = 3
    ITEM = 4
    SUBITEM = 5
    SENTENCE = 6


class LawName(NamedTuple):
    title: str
    number: str = ""
    former: bool = False
    """旧法, 改正前の: its text as it once was."""

    @property
    def amends(self) -> bool:
        return (
            "改正する" in self.title[-8:]
            or self.title.endswith(("改正法", "改正令", "改正省令"))
            or self.title == self.number
        )


THIS_LAW = LawName("", "this")
UNKNOWN_LAW = LawName("", "unknown")
"""Something is named, but what cannot be told."""


class Address(NamedTuple):
    law: LawName = THIS_LAW
    scope: str = ""
    article: str = ""
    paragraph: int = 0
    item: str = ""
    subitems: tuple[str, ...] = ()
    division: str = ""
    """The whole key of a division. In the address of a citing provision, the division that holds it."""
    appendix: str = ""
    """The key of a 別表 or 様式, without its scope."""

    @property
    def paragraph_key(self) -> str:
        if self.appendix:
            return self.scope + self.appendix
        return f"{self.scope}{self.article}第{self.paragraph or 1}項"

    @property
    def item_key(self) -> str:
        """What follows the paragraph's key."""
        return self.item + "".join(self.subitems)

    @property
    def key(self) -> str:
        if self.item or self.subitems:
            return self.paragraph_key + self.item_key
        if self.paragraph or self.appendix:
            return self.paragraph_key
        return self.scope + self.article if self.article else self.division or self.scope


NOWHERE = Address(UNKNOWN_LAW)
