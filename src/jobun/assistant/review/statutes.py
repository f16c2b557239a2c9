"""The laws that rules are set against, and the figures that they give today."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from jobun.assistant.review.matters import Matter, knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Passage
from jobun.index.storage.places import paragraph_key
from jobun.japanese.figures import Figure
from jobun.japanese.sentences import masked
from jobun.japanese.span import Span
from jobun.resolver.model import Links, Relation
from jobun.resolver.rewording import reworded, rewordings_of
from jobun.statute.model import MAIN, LawInfo, Provision, shared_captions

_FOR_SOME = re.compile("に対する|場合における|に係る第|についての|準用")


@dataclass(frozen=True, slots=True)
class Limit:
    """A figure of the statute, with the passages that set it."""

    figure: Figure
    passages: tuple[Passage, ...]
    excludes_itself: bool = False
    """未満: the figure itself is already too much."""

    @property
    def words(self) -> str:
        return self.passages[0].words


@dataclass(frozen=True, eq=False)
class Statute:
    info: LawInfo
    provisions: Sequence[Provision]
    links: Sequence[Links]

    @cached_property
    def clauses(self) -> list[Clause]:
        """Of the main provisions."""
        captioned = zip(self.provisions, shared_captions(self.provisions), strict=True)
        return [Clause(self.info, one, name) for one, name in captioned if one.scope == MAIN and not one.deleted]

    def at(self, key: str) -> list[Clause]:
        """An article or a paragraph; without a key, all."""
        return [one for one in self.clauses if key in ("", one.provision.key, one.provision.article_key)]

    def limits(self, clause: Clause) -> list[tuple[Mention, Limit]]:
        """Its figures as they read for the time being: a 附則 may have put others in their place."""
        for source, links in self._for_the_time_being:
            if pieces := reworded(clause.provision, source, rewordings_of(clause.provision, links.rewordings)):
                break
        else:
            return [(one, _limit(one, one.passage)) for one in clause.mentions]
        text = "".join(piece.text for piece in pieces)
        read = Clause(self.info, replace(clause.provision, text=text, lead=Span(0, len(text)), items=(), tables=()))
        found, start = [], 0
        for piece in pieces:
            for one in read.mentions:
                if Span(start, start + len(piece.text)).covers(one.figure.span):
                    span = one.figure.span.shifted(piece.span.start - start)
                    passages = [Clause(self.info, source).passage(span), clause.passage()]
                    found.append((one, _limit(one, *passages if piece.derived else [clause.passage(span)])))
            start += len(piece.text)
        return found

    @cached_property
    def _for_the_time_being(self) -> list[tuple[Provision, Links]]:
        """The provisions that reword others for everyone."""
        return [
            (one, links)
            for one, links in zip(self.provisions, self.links, strict=True)
            if links.rewordings and "当分の間" in (plain := masked(one.text)) and not _FOR_SOME.search(plain)
        ]


class Statutes:
    def __init__(self, statutes: Sequence[Statute]) -> None:
        self.all = statutes
        self._by_title = {one.info.title: one for one in statutes}
        self._limits: dict[Matter, Limit | None] = {}

    def named(self, law: str) -> Statute | None:
        return self._by_title.get(knowledge().title(law))

    def at(self, law: str, key: str) -> list[Clause]:
        statute = self.named(law)
        return statute.at(key) if statute else []

    def limit(self, matter: Matter) -> Limit | None:
        """None where the law was not given, or no longer reads as the matter expects."""
        if matter not in self._limits:
            statute = self.named(matter.law)
            found = (
                [one for clause in statute.at(matter.provision) for one in statute.limits(clause)] if statute else []
            )
            read = (limit for mention, limit in found if matter.wording and mention.says(matter.wording))
            self._limits[matter] = next(read, None)
        return self._limits[matter]

    def above(self, passage: Passage) -> list[Passage]:
        """For words of an order, the paragraph of the Act that leaves the matter to it."""
        order = self._by_title[passage.law.title]
        references = order.links[order.provisions.index(passage.provision)].references
        targets = [target for one in references if one.relation is Relation.FILLS for target in one.targets]
        return [one.passage() for to in targets[:1] for one in self.at(to.law, paragraph_key(to.provision))[:1]]

    def why_not(self, matter: Matter) -> str:
        title = knowledge().title(matter.law)
        if self.named(matter.law):
            return f"{title}{matter.provision}から、この事項の数値を読み取れませんでした。"
        return f"{title}が照合先にないため、比べていません。"


def _limit(mention: Mention, *passages: Passage) -> Limit:
    return Limit(mention.figure, passages, mention.after.startswith("未満"))
