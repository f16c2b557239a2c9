"""The rule passes of the resolver, in order."""

from contextlib import suppress

from jobun.resolver.companions import with_companions
from jobun.resolver.definitions import find_definitions
from jobun.resolver.instruments import find_delegations
from jobun.resolver.law_names import LawNames
from jobun.resolver.layout import Layout
from jobun.resolver.lists import Pointer, find_chains
from jobun.resolver.locating import Locator
from jobun.resolver.model import Links, Reference, Rewording
from jobun.resolver.outline import Outline
from jobun.resolver.quotes import Quotes
from jobun.resolver.references import Targets, build_references, build_rewordings
from jobun.resolver.relations import relate
from jobun.resolver.terms import Glossary
from jobun.statute.model import Law, Provision

_NO_LINKS = Links()


def resolve(law: Law) -> tuple[Links, ...]:
    """The links of each provision, parallel to `law.provisions`. No other law is looked at."""
    reader = LinkReader(law)
    links = [reader.read(provision) for provision in law.provisions]
    # A term may be used before it is defined, so its uses wait for the whole law.
    glossary = Glossary(reader.outline, links)
    for index, provision in enumerate(law.provisions):
        own = links[index]
        if uses := glossary.uses(index, provision, own):
            links[index] = Links(own.references, own.definitions, uses, own.delegations, own.rewordings, own.problems)
    return tuple(links)


class LinkReader:
    """Reads a law's provisions in order, keeping what later ones need from earlier ones."""

    def __init__(self, law: Law) -> None:
        self.outline = Outline(law)
        self._names = LawNames(law.info)
        self._targets = Targets(self.outline)
        self._resolved: dict[str, list[Pointer]] = {}

    def read(self, provision: Provision) -> Links:
        try:
            layout = Layout(provision.text)
            self._names.read(provision, layout)
            references, rewordings = self._follow_positions(provision, layout)
            references = with_companions(references, layout, self._names)
            definitions = find_definitions(provision, layout, references, self._names)
            delegations = find_delegations(provision, layout, references, self.outline.law.info)
        except (ValueError, LookupError) as error:  # one odd sentence never stops a law
            return Links(problems=(f"{type(error).__name__}: {error}",))
        if not (references or definitions or delegations):
            return _NO_LINKS
        return Links(references, definitions, (), delegations, rewordings)

    def pointers(self, provision: Provision) -> list[Pointer]:
        """Reads it, and gives its positions as they were resolved."""
        self._resolved.pop(provision.key, None)
        self.read(provision)
        return self._resolved.get(provision.key, [])

    def skim(self, provision: Provision) -> None:
        """Learns only the names that it gives to laws."""
        with suppress(ValueError, LookupError):
            self._names.read(provision, Layout(provision.text))

    def _follow_positions(
        self, provision: Provision, layout: Layout
    ) -> tuple[tuple[Reference, ...], tuple[Rewording, ...]]:
        mentions, chains = find_chains(provision, layout, self._names, self.outline)
        if not mentions:
            return (), ()
        quotes = Quotes(provision, layout, self._names)
        locator = Locator(provision, layout, quotes, self.outline, self._names, self._resolved)
        for mention in mentions:
            locator.locate(mention, chains[mention])
        self._resolved[provision.key] = mentions
        swaps = quotes.swaps()
        relations = relate(dict.fromkeys(chains.values()), layout, swaps, self.outline.law.info)
        return build_references(provision.text, relations, self._targets), build_rewordings(swaps, self._targets)
