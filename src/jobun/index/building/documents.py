"""Each provision as a lawyer reads it: its own words, its referents', its captions and its everyday headings."""

from collections.abc import Sequence

from jobun.index.analysis import Segment, Zone, encode
from jobun.index.building.headings import HeadingRow, bind, shipped_headings
from jobun.index.building.segments import heading_sketch, own_segments
from jobun.index.model import Document, PreparedLaw
from jobun.japanese.terms import joined_terms, sketch
from jobun.resolver.model import Links, State
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, Law, Provision

# BM25 sets a field's length against its average over all provisions. Were the field empty in most, the few with
# headings would seem far too long to match anything.
_NO_HEADINGS = " ".join("_" * 24)
_MOST_REFERENTS = 4
_REFERENT_LENGTH = 300


def prepare(
    law: Law,
    headings: Sequence[HeadingRow] = (),
    links: Sequence[Links] | None = None,
    segments: Sequence[list[Segment]] | None = None,
) -> PreparedLaw:
    """`headings` are the user's, beside those that ship. `links` and `segments` are worked out unless given."""
    if links is None:
        from jobun.resolver.pipeline import resolve

        links = resolve(law)
    segments = segments or [own_segments(provision) for provision in law.provisions]
    return PreparedLaw(law, tuple(links), _documents(law, links, segments, headings))


def _documents(
    law: Law, links: Sequence[Links], segments: Sequence[list[Segment]], headings: Sequence[HeadingRow]
) -> tuple[Document, ...]:
    bound = bind(law, [*headings, *shipped_headings(law.info.law_id)])
    gists = _gists(law, segments)
    divisions = _division_sketches(law)
    law_terms = joined_terms(sketch(" ".join((law.info.title, *law.info.short_titles))))
    documents = []
    for provision, own, linked, caption in zip(law.provisions, segments, links, _captions(law), strict=True):
        written = bound.get(provision.key, ())
        captions = [Segment(Zone.CAPTION, sketch(caption)), Segment(Zone.DIVISION, divisions[provision.division])]
        everyday = [Segment(Zone.HEADING, heading_sketch(heading)) for heading in written]
        transitional = is_transitional(provision) and not written
        referred = "" if transitional else _referred(provision, linked, gists)
        fields = (_terms(own), referred, _terms(captions), _terms(everyday) or _NO_HEADINGS, law_terms)
        # No field is left empty, so that every store averages its length over the same provisions.
        documents.append(
            Document(tuple(one or "_" for one in fields), encode(own + captions + everyday), written, transitional)
        )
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


def _captions(law: Law) -> list[str]:
    """An article without a caption shares that of the one before it (共通見出し)."""
    captions, caption, place = [], "", ("", "")
    for provision in law.provisions:
        if provision.caption or (provision.scope, provision.division) != place:
            caption, place = provision.caption, (provision.scope, provision.division)
        captions.append(caption)
    return captions


def _division_sketches(law: Law) -> dict[str, str]:
    """The titles above each division. Under 「甲及び乙」, the division 「甲」 says nothing of 乙."""
    sketches = {"": ""}
    by_key = {division.key: division for division in law.divisions}
    for division in law.divisions:
        parent = by_key.get(division.parent)
        above = parent.parent if parent and division.title in parent.title else division.parent
        sketches[division.key] = f"{sketches.get(above, '')} {sketch(division.title)}".strip()
    return sketches
