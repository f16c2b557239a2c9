"""The rule passes of the resolver, in order."""

from dataclasses import replace

from jobun.resolver.definitions import find_definitions
from jobun.resolver.delegation import find_delegations
from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import find_chains
from jobun.resolver.locating import Locator
from jobun.resolver.model import Links, Reference, Rewording
from jobun.resolver.outline import Outline
from jobun.resolver.quotes import Quotes
from jobun.resolver.references import Targets, build_references
from jobun.resolver.relations import relate
from jobun.resolver.terms import Glossary
from jobun.statute.model import Law, Provision

_MOST_REWORDED = 40


def resolve(law: Law) -> tuple[Links, ...]:
    """The links of each provision, parallel to `law.provisions`. No other law is looked at."""
    outline = Outline(law)
    names, targets = LawNames(law.info), Targets(outline)
    links = [_link(provision, outline, names, targets) for provision in law.provisions]
    return _with_term_uses(outline, links)


def _link(provision: Provision, outline: Outline, names: LawNames, targets: Targets) -> Links:
    try:
        layout = Layout(provision.text)
        names.read(provision, layout)
        references, rewordings = _follow_positions(provision, layout, outline, names, targets)
        definitions = find_definitions(provision, layout, references)
        delegations = find_delegations(provision, layout, references, outline.law.info)
    except (ValueError, LookupError) as error:  # one odd sentence never stops a law
        return Links(problems=(f"{type(error).__name__}: {error}",))
    return Links(references, definitions, (), delegations, rewordings)


def _follow_positions(
    provision: Provision, layout: Layout, outline: Outline, names: LawNames, targets: Targets
) -> tuple[tuple[Reference, ...], tuple[Rewording, ...]]:
    mentions, chains = find_chains(provision, layout, names)
    if not mentions:
        return (), ()
    quotes = Quotes(provision, layout, names)
    locator = Locator(outline, names, provision, layout, quotes)
    for mention in mentions:
        locator.locate(mention, chains[mention])
    swaps = quotes.swaps()
    relations = relate(dict.fromkeys(chains.values()), layout, swaps, outline.law.info)
    rewordings = tuple(
        Rewording(target, swap.old, swap.new)
        for swap in swaps
        for host in swap.hosts
        for target in targets.of(host.mentions[:_MOST_REWORDED])[:_MOST_REWORDED]
    )
    return build_references(provision.text, relations, targets), rewordings


def _with_term_uses(outline: Outline, links: list[Links]) -> tuple[Links, ...]:
    """A term may be used before it is defined, so this pass waits for the whole law."""
    glossary = Glossary(outline, links)
    for index, provision in enumerate(outline.law.provisions):
        if uses := glossary.uses(index, provision, links[index]):
            links[index] = replace(links[index], terms=uses)
    return tuple(links)
