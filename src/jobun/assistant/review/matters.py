"""The knowledge in data/review: which words speak of which provision, and which way is worse. It holds no figure."""

import re
from functools import cache
from typing import Literal

import msgspec

from jobun.assistant.review.mentions import Mention
from jobun.japanese.data_files import DATA


class Matter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """data/review/matters.toml explains the fields."""

    name: str
    law: str
    provision: str
    wording: str
    worse: Literal["less", "more", "later", "earlier", "any"] = "less"
    units: str = "日週月年"
    says: str = ""
    about: tuple[str, ...] = ()
    unless: str = ""
    doubtful: bool = False
    note: str = ""

    def is_meant_by(self, mention: Mention) -> bool:
        return bool(
            self.says
            and self.worse != "any"
            and mention.unit in self.units
            and mention.says(self.says)
            and self.fits(mention.context)
        )

    def fits(self, context: str) -> bool:
        is_excluded = self.unless and re.search(self.unless, context)
        return not is_excluded and all(re.search(one, context) for one in self.about)


class Sign(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How rules word a required matter."""

    matter: str
    says: str
    topic: str = ""
    implied: str = ""


class Excuse(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Wording that can make a low figure lawful. data/review/topics.toml explains the fields."""

    matter: str
    says: str
    note: str
    beside: str = ""
    settles: bool = False

    def holds(self, mention: Mention, matter: Matter) -> bool:
        return bool(
            re.search(self.matter, matter.name)
            and mention.is_about(self.says)
            and re.search(self.beside, mention.clause.plain)
        )


class Knowledge(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    titles: dict[str, str]
    orders: dict[str, list[str]]
    documents: dict[str, str]
    topics: list[tuple[str, str, str]]
    matters: dict[str, Matter]
    signs: list[Sign]
    excuses: list[Excuse]

    def title(self, law: str) -> str:
        return self.titles.get(law, law)


@cache
def knowledge() -> Knowledge:
    text = "\n".join((DATA / "review" / name).read_text("utf-8") for name in ("topics.toml", "matters.toml"))
    return msgspec.toml.decode(text, type=Knowledge)
