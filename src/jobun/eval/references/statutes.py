"""The laws that a reference set was labelled on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from jobun.errors import NotFoundError, SourceError
from jobun.resolver.model import Links, Target
from jobun.resolver.pipeline import resolve
from jobun.statute.model import Law, Provision
from jobun.statute.sources import Unreadable, iter_sources, read_source

_CITATION = re.compile(r"(.*?)((?:\D\D\d+年\D+第\d+号)?附則.*|第\d+[編章節款目条項].*|別表.*|)")


def read_laws(paths: Iterable[Path]) -> Iterator[Law]:
    for path in paths:
        for source in iter_sources(path):
            if isinstance(source, Unreadable):
                raise SourceError(str(source))
            yield read_source(source).law


def parse_target(citation: str, part: str = "") -> Target:
    """From a target as JSON spells it: 第12条第1項, or 民法第709条 in another law."""
    found = _CITATION.fullmatch(citation)
    return Target(found[2], law=found[1], part=part) if found else Target("", law=citation)


class Statutes:
    """Laws by title. Of two with one title, the later stands."""

    def __init__(self, laws: Iterable[Law]) -> None:
        self._laws = {law.info.title: law for law in laws}
        self._links: dict[str, dict[str, Links]] = {}
        self._paragraphs = defaultdict[tuple[str, str], list[Provision]](list)
        for title, law in self._laws.items():
            for provision in law.provisions:
                for key in {provision.key, provision.article_key}:
                    self._paragraphs[title, key].append(provision)

    def provision(self, law: str, key: str) -> Provision:
        if law not in self._laws:
            raise NotFoundError(f"the labels need {law}, which is not among the laws given")
        if (law, key) not in self._paragraphs:
            raise NotFoundError(f"the labels need {law}{key}, which this revision lacks")
        return self._paragraphs[law, key][0]

    def paragraphs(self, citing_law: str, target: Target) -> Sequence[Provision]:
        """Those of an article, or the one that is or holds the target. None where its law is absent."""
        before, unit, _ = target.provision.partition("項")
        return self._paragraphs.get((target.law or citing_law, before + unit), ())

    def links(self, law: str, key: str) -> Links:
        key = self.provision(law, key).key
        if law not in self._links:
            keys = (provision.key for provision in self._laws[law].provisions)
            self._links[law] = dict(zip(keys, resolve(self._laws[law]), strict=True))
        return self._links[law][key]
