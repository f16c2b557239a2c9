"""A provision with all that a lawyer reads beside it: what it points to, what points to it, and what will change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, partial

from jobun.index.browsing.changes import Change, coming_changes
from jobun.index.browsing.linked_json import Json, provision_json
from jobun.index.browsing.lookup import holds, item_key
from jobun.index.browsing.provision_lists import Member, ProvisionList, find_provisions
from jobun.index.model import Backlink, Entry
from jobun.index.shelf import Shelf
from jobun.index.storage.places import paragraph_key
from jobun.japanese.span import Span
from jobun.resolver.model import Delegation, Reference, Relation, State, Target
from jobun.resolver.referents import explain
from jobun.resolver.rewording import Piece, reworded, rewordings_of
from jobun.resolver.target_spans import span_of_target
from jobun.statute.item_index import item_place
from jobun.statute.model import LawInfo, Provision

MOST_BACKLINKS = 500
_MOST_APPLIED = 100
_MOST_GUESSED = 200
_LONGEST_CLAUSE = 1000
# All that a mention can depend on. Past an opening parenthesis, that may be the rest of the line.
_REST_OF_CLAUSE = re.compile("[^\\n、。\\u3000（(]*(?:[（(].*)?")
_NUMBERED = re.compile(r"(.*第)(\d{1,6})([条項号])((?:の\d+)*)")


class Standing(StrEnum):
    """What the library makes of a target."""

    FOUND = "found"
    DELETED = "deleted"
    MISSING = "missing"  # the law is here and has no such provision
    ABSENT = "absent"  # the law is not on the shelf
    FORMER = "former"  # text that no library holds


@dataclass(frozen=True, slots=True)
class Quotation:
    entry: Entry
    span: Span

    @property
    def text(self) -> str:
        return self.span.of(self.entry.provision.text)


@dataclass(frozen=True, slots=True)
class Located:
    """One target of a link. A range that reaches into a law on the shelf has become one of these for each member."""

    target: Target
    standing: Standing
    law: LawInfo | None = None
    entries: tuple[Entry, ...] = ()

    @property
    def citation(self) -> str:
        """The key, after the law's title where that is another law."""
        return (self.target.law or self.target.law_number) + self.target.provision

    @property
    def quotations(self) -> list[Quotation]:
        return [Quotation(entry, span_of_target(entry.provision, self.target)) for entry in self.entries]


class _Explanations:
    """Of one paragraph's references, each worked out when first asked for. A table says the same in row after row."""

    def __init__(self, source: Provision) -> None:
        self._source = source
        self._found: dict[tuple[str, Target | None], tuple[int, Quotation | None]] = {}

    def of(self, reference: Reference, targets: Sequence[Located]) -> tuple[Span, Quotation | None]:
        """The mention and the referent."""
        text, position = self._source.text, reference.position
        clause = _REST_OF_CLAUSE.match(text, position.end, position.end + _LONGEST_CLAUSE)
        key = (f"{position.of(text)}\n{clause[0] if clause else ''}", next(iter(reference.targets), None))
        if key not in self._found:
            first = {one.provision.key: one for one in targets[0].entries} if targets else {}
            explanation = explain(self._source, reference, [one.provision for one in first.values()])
            meant = explanation.referent
            referent = Quotation(first[meant.provision], meant.span) if meant else None
            self._found[key] = explanation.mention.length, referent
        length, referent = self._found[key]
        return Span(position.start, position.start + length), referent


@dataclass(frozen=True, slots=True)
class Cited:
    """A reference. Its spans are in the citing paragraph; without targets it is unresolved."""

    _reference: Reference
    targets: tuple[Located, ...]
    _explanations: _Explanations = field(repr=False, compare=False)

    @property
    def position(self) -> Span:
        return self._reference.position

    @property
    def relation(self) -> Relation:
        return self._reference.relation

    @property
    def mention(self) -> Span:
        return self._explanations.of(self._reference, self.targets)[0]

    @property
    def referent(self) -> Quotation | None:
        return self._explanations.of(self._reference, self.targets)[1]


@dataclass(frozen=True, slots=True)
class UsedTerm:
    term: str
    spans: tuple[Span, ...]
    definition: Located
    meaning: Quotation | None
    """The words that the term names, where the definition is on the shelf."""


@dataclass(frozen=True, slots=True)
class Delegated:
    delegation: Delegation
    filled_by: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Derived:
    """A provision as a 読替え makes it read. No law prints this text, so never show it as a quotation."""

    entry: Entry
    reworded_by: Entry
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True, slots=True)
class LinkedParagraph:
    """One provision and its links. Its own definitions are in `entry.links`."""

    entry: Entry
    references: tuple[Cited, ...]
    terms: tuple[UsedTerm, ...]
    delegations: tuple[Delegated, ...]
    derived: tuple[Derived, ...]
    """Other provisions, as this one rewords them."""
    backlinks: tuple[Backlink, ...]
    """One for each source and relation."""
    more_backlinks: bool
    """There are more than `MOST_BACKLINKS` plain citations or uses of its terms."""
    coming: tuple[Change, ...]

    def linked_from(self, relation: Relation) -> list[Backlink]:
        return [link for link in self.backlinks if link.relation is relation]


@dataclass(frozen=True, slots=True)
class LinkedProvision:
    law: LawInfo
    """In a list over several laws, the first."""
    key: str
    """As cited: a division, article, paragraph or item, or a range or list of them."""
    paragraphs: tuple[LinkedParagraph, ...]
    members: tuple[Member, ...]

    def to_json(self) -> Json:
        return provision_json(self)


def linked_provision(shelf: Shelf, citation: str, law: str = "") -> LinkedProvision:
    """Reads 国民年金法12条4項, a range or a list. `law` names the law where the citation does not."""
    return linked_list(shelf, find_provisions(shelf, citation, law))


def linked_list(shelf: Shelf, cited: ProvisionList) -> LinkedProvision:
    paragraphs = tuple(linked_paragraph(shelf, entry) for entry in cited.entries)
    return LinkedProvision(cited.law, cited.key, paragraphs, cited.members)


def linked_paragraph(shelf: Shelf, entry: Entry) -> LinkedParagraph:
    # Asked for apart, so that thousands of plain citations never crowd out an override.
    groups = [shelf.backlinks(entry, [relation], MOST_BACKLINKS + 1) for relation in Relation]
    backlinks = {(link.source, link.relation): link for group in groups for link in group[:MOST_BACKLINKS]}
    return LinkedParagraph(
        entry,
        tuple(_references(shelf, entry)),
        tuple(_terms(shelf, entry)),
        delegations_of(shelf, entry),
        tuple(_derived(shelf, entry)),
        tuple(backlinks.values()),
        any(len(group) > MOST_BACKLINKS for group in groups),
        tuple(coming_changes(shelf, entry)),
    )


def delegations_of(shelf: Shelf, entry: Entry) -> tuple[Delegated, ...]:
    """What the provision leaves to orders, each with the provisions on the shelf that fill it in."""
    if not entry.links.delegations:
        return ()
    # Its patterns take a tenth of a second to compile, which most answers need not pay.
    from jobun.resolver.delegation import Citing, fillers, fillers_by_caption, paragraphs_explained

    orders: dict[tuple[str, str], Entry] = {}

    def citing(cited: Sequence[Entry]) -> list[Citing]:
        links = (
            link
            for relation in (Relation.FILLS, Relation.CITES)
            for one in cited
            for link in shelf.backlinks(one, (relation,))
        )
        found = shelf.fetch(list(dict.fromkeys(link.source for link in links if link.law.law_id != entry.law.law_id)))
        orders.update({(order.law.law_id, order.provision.key): order for order in found})
        return [Citing(order.law, order.provision, order.links) for order in found]

    provision = entry.provision
    explained = [one for key in paragraphs_explained(provision, entry.links) for one in shelf.entries(entry.law, key)]
    direct, indirect = citing([entry]), citing(explained)
    if not orders:
        return tuple(Delegated(delegation, ()) for delegation in entry.links.delegations)
    delegated = []
    delegations = entry.links.delegations
    for delegation, echoing in zip(delegations, fillers(entry.law, provision, delegations, direct), strict=True):
        found = fillers_by_caption(provision, delegation, indirect) or echoing
        delegated.append(Delegated(delegation, tuple(orders[one.law.law_id, one.provision.key] for one in found)))
    return tuple(delegated)


def locate(shelf: Shelf, source: LawInfo, target: Target) -> list[Located]:
    """A target, or each member of a range or of 各号."""
    law = shelf.law_of(source, target)
    if law is None:
        standing = Standing.FORMER if target.state is State.FORMER else Standing.ABSENT
        return [Located(replace(target, provision=key, through=""), standing) for key in _sure_members(target)]
    if not target.provision:
        return [Located(target, Standing.FOUND, law)]
    entries = shelf.locate(source, target)
    if not entries or not holds(entries[0].provision, target.provision):
        # Only an excerpt of an amending law's 附則 is printed here, which cannot show what that law lacks.
        excerpt = entries and entries[0].provision.scope == f"{target.law_number}附則" != "附則"
        return [Located(target, Standing.ABSENT) if excerpt else Located(target, Standing.MISSING, law)]
    return [
        Located(
            replace(target, provision=key, through="", every_item=False),
            Standing.DELETED if target.state is State.DELETED or _deleted(members) else Standing.FOUND,
            law,
            tuple(members),
        )
        for key, members in _members(target, entries).items()
    ]


def _references(shelf: Shelf, entry: Entry) -> Iterator[Cited]:
    explanations, located = _Explanations(entry.provision), cache(partial(locate, shelf, entry.law))
    for reference in entry.links.references:
        yield Cited(reference, tuple(one for target in reference.targets for one in located(target)), explanations)


def _terms(shelf: Shelf, entry: Entry) -> Iterator[UsedTerm]:
    for use in entry.links.terms:
        located = locate(shelf, entry.law, use.definition)[0]
        meanings = (
            Quotation(defining, definition.phrase)
            for defining in located.entries
            for definition in defining.links.definitions
            if definition.term == use.term
        )
        yield UsedTerm(use.term, use.spans, located, next(meanings, None))


def _derived(shelf: Shelf, entry: Entry) -> Iterator[Derived]:
    rewordings = entry.links.rewordings
    targets = dict.fromkeys(rewording.target for rewording in rewordings)
    reached = {other.id: (other, target.law) for target in targets for other in shelf.locate(entry.law, target)}
    count = 0
    for other, title in reached.values():
        if pieces := reworded(other.provision, entry.provision, rewordings_of(other.provision, rewordings, title)):
            yield Derived(other, entry, pieces)
            if (count := count + 1) == _MOST_APPLIED:
                return


def _deleted(entries: Sequence[Entry]) -> bool:
    return all(entry.provision.deleted for entry in entries)


def _members(target: Target, entries: Sequence[Entry]) -> dict[str, Sequence[Entry]]:
    first, last = entries[0].provision, entries[-1].provision
    if first is last and (target.every_item or paragraph_key(target.through) != target.through):
        return dict.fromkeys(_items(target, entries[0]) or [target.provision], entries)
    if not target.through or not _NUMBERED.fullmatch(target.provision):
        return {target.provision: entries}
    # In an amending law's 附則 the keys start with its number, which the target holds apart.
    prefix = "" if not first.scope or target.provision.startswith(first.scope) else first.scope.removesuffix("附則")
    whole_articles = "項" not in target.provision + target.through
    members: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        key = entry.provision.article_key if whole_articles else entry.provision.key
        members[key.removeprefix(prefix)].append(entry)
    return dict(members)


def _items(target: Target, entry: Entry) -> list[str]:
    provision = entry.provision
    paragraph = paragraph_key(target.provision)
    if target.every_item:
        holder = paragraph if paragraph.endswith("項") else paragraph + "第1項"
        return [holder + item.key for item in provision.items if not item.depth]
    start, stop = (item_place(provision, item_key(provision, key)) for key in (target.provision, target.through))
    if start is None or stop is None:
        return []
    depth = provision.items[start].depth
    return [paragraph + item.key for item in provision.items[start : stop + 1] if item.depth == depth]


def _sure_members(target: Target) -> list[str]:
    """Without the law, a range's ends and the whole numbers between them are all that can be named."""
    first, last = _NUMBERED.fullmatch(target.provision), _NUMBERED.fullmatch(target.through)
    between = []
    if first and last and first.group(1, 3) == last.group(1, 3) and int(last[2]) - int(first[2]) <= _MOST_GUESSED:
        between = [f"{first[1]}{number}{first[3]}" for number in range(int(first[2]) + 1, int(last[2]) + 1)]
    return list(dict.fromkeys([target.provision, *between, target.through or target.provision]))
