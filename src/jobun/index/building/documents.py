"""Each provision as a lawyer reads it: its own words, its referents' and its captions."""

from collections.abc import Sequence

from jobun.index.analysis import Segment, Zone, encode
from jobun.index.building.segments import own_segments
from jobun.index.model import Document, PreparedLaw
from jobun.japanese.terms import joined_terms, sketch
from jobun.resolver.model import Links, State
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Law, Provision, shared_captions

_MOST_REFERENTS = 4
_REFERENT_LENGTH = 300


def prepare(
    law: Law,
    links: Sequence[Links] | None = None,
    segments: Sequence[list[Segment]] | None = None,
) -> PreparedLaw:
    """`links` and `segments` are worked out unless given."""
    if links is None:
        from jobun.resolver.pipeline import resolve

        links = resolve(law)
    segments = segments or [own_segments(provision) for provision in law.provisions]
    return PreparedLaw(law, tuple(links), _documents(law, links, segments))


def _documents(law: Law, links: Sequence[Links], segments: Sequence[list[Segment]]) -> tuple[Document, ...]:
    gists = _gists(law, segments)
    divisions = _division_sketches(law)
    law_terms = joined_terms(sketch(" ".join((law.info.title, *law.info.short_titles))))
    documents = []
    for provision, own, linked, caption in zip(
        law.provisions, segments, links, shared_captions(law.provisions), strict=True
    ):
        captions = [Segment(Zone.CAPTION, sketch(caption)), Segment(Zone.DIVISION, divisions[provision.division])]
        transitional = is_transitional(provision)
        referred = "" if transitional else _referred(provision, linked, gists)
        fields = (_terms(own), referred, _terms(captions), law_terms)
        # No field is left empty, so that every store averages its length over the same provisions.
        documents.append(Document(tuple(one or "_" for one in fields), encode(own + captions), transitional))
    return tuple(documents)


def is_transitional(provision: Provision) -> bool:
    return provision.scope not in (MAIN, ORIGINAL_SUPPLEMENT) or not provision.number or provision.deleted


def _terms(segments: Sequence[Segment]) -> str:
    return joined_terms(" ".join(segment.sketch for segment in segments))


def _gists(law: Law, segments: Sequence[Sequence[Segment]]) -> dict[str, str]:
    """The first terms of each paragraph, outside parentheses, under every key that reaches it."""
    gists: dict[str, str] = {}
    for provision, own in zip(law.provisions, segments, strict=True):
        gist = _terms([segment for segment in own if segment.zone is not Zone.ASIDE])
        gists[provision.key] = gist if len(gist) <= _REFERENT_LENGTH else gist[:_REFERENT_LENGTH].rpartition(" ")[0]
        gists.setdefault(provision.article_key, gists[provision.key])
    return gists


def _referred(provision: Provision, links: Links, gists: dict[str, str]) -> str:
    targets = [target for reference in links.references for target in reference.targets]
    keys = dict.fromkeys(
        "".join(target.provision.partition("項")[:2]) for target in targets if target.state is State.FOUND
    )
    found = [gists[key] for key in keys if key in gists and key != provision.key]
    return " ".join(found[:_MOST_REFERENTS])


def _division_sketches(law: Law) -> dict[str, str]:
    """The titles above each division. Under 「甲及び乙」, the division 「甲」 says nothing of 乙."""
    sketches = {"": ""}
    by_key = {division.key: division for division in law.divisions}
    for division in law.divisions:
        parent = by_key.get(division.parent)
        above = parent.parent if parent and division.title in parent.title else division.parent
        sketches[division.key] = f"{sketches.get(above, '')} {sketch(division.title)}".strip()
    return sketches
