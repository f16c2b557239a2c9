"""The rule passes of the resolver, in order."""

from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import find_chains
from jobun.resolver.locating import Locator
from jobun.resolver.model import Links, Rewording
from jobun.resolver.outline import Outline
from jobun.resolver.quotes import Quotes
from jobun.resolver.references import Targets, build_references
from jobun.resolver.relations import relate
from jobun.statute.model import Law, Provision


def resolve(law: Law) -> tuple[Links, ...]:
    """The links of each provision, parallel to `law.provisions`. No other law is looked at."""
    outline = Outline(law)
    names, targets = LawNames(law.info), Targets(outline)
    links = []
    for provision in law.provisions:
        try:
            links.append(_link(provision, outline, names, targets))
        except (ValueError, LookupError) as error:  # one odd sentence never stops a law
            links.append(Links(problems=(f"{type(error).__name__}: {error}",)))
    return tuple(links)


def _link(provision: Provision, outline: Outline, names: LawNames, targets: Targets) -> Links:
    layout = Layout(provision.text)
    names.read(provision, layout)
    mentions, chains = find_chains(provision, layout, names)
    if not mentions:
        return Links()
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
        for target in targets.of(host.mentions[:20])[:40]
    )
    return Links(build_references(provision.text, relations, targets), rewordings=rewordings)
