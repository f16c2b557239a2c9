"""The paragraphs that define the term asked about. A long list of definitions is found through those that use it."""

import re
from collections.abc import Sequence

from jobun.assistant.question.query import Query
from jobun.assistant.question.terms_asked import is_term_asked, term_asked
from jobun.index.model import Entry
from jobun.resolver.model import Definition
from jobun.statute.model import MAIN

_BEST = 3
_MOST_READ = 40
_ORDER = re.compile("(?:令|規則|細則)$")


def defining(query: Query, ranked: Sequence[Entry], *, is_lost: bool) -> list[Entry]:
    """In the law named, or in one of the best of `ranked`. Where search `is_lost`, in any Act, or by a mere name."""
    text, shelf = query.question.text, query.shelf
    if not (asked := term_asked(text)):
        return []
    found = {entry.id: entry for entry in ranked[:_MOST_READ]}
    for entry in ranked[:_MOST_READ]:
        uses = [use for use in entry.links.terms if is_term_asked(use.term, text)]
        found |= {one.id: one for use in uses for one in shelf.locate(entry.law, use.definition)[:1]}
    named = [law for name in (asked.context, asked.context + "法") for law in shelf.named(name)] or query.scope.laws
    likely = [entry.law for entry in ranked[:_BEST] if entry is ranked[0] or not _ORDER.search(entry.law.title)]
    own = {
        entry.id: [one for one in entry.links.definitions if is_term_asked(one.term, text)] for entry in found.values()
    }
    definers = [entry for entry in found.values() if own[entry.id] and entry.provision.scope == MAIN]
    outright = [entry for entry in definers if any(map(_is_outright, own[entry.id]))]
    acts = [entry for entry in outright if not _ORDER.search(entry.law.title)]
    if named:
        return [one for one in outright if one.law in named] or [one for one in definers if one.law in named]
    near = [one for one in outright if one.law in likely]
    return near or (acts or [one for one in definers if one.law in likely] if is_lost else [])


def _is_outright(definition: Definition) -> bool:
    """「A」とは…をいう, not …（以下「A」という。）"""
    return definition.span.start < definition.phrase.end
