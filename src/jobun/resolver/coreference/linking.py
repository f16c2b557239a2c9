"""From each mention's chosen antecedent to entities."""

from collections.abc import Sequence

import numpy as np

from jobun.japanese.span import Span
from jobun.resolver.coreference.columns import Indices
from jobun.resolver.coreference.documents import Document, group
from jobun.resolver.coreference.mentions import Mentions
from jobun.resolver.coreference.pairs import in_blocks


def linked(mentions: Mentions, antecedents: Indices) -> list[Document]:
    """A mention that is its own antecedent starts an entity."""
    first = antecedents.tolist()
    labelled: list[list[tuple[int, Span]]] = [[] for _ in mentions.documents]
    for index, mention in enumerate(mentions.rows):
        first[index] = first[first[index]]
        labelled[mention.document].append((first[index], Span(mention.start, mention.end)))
    return [each.with_entities(group(spans)) for each, spans in zip(mentions.documents, labelled, strict=True)]


def head_match(documents: Sequence[Document]) -> list[Document]:
    """The baseline: the nearest earlier mention with the same head. Unsaid and relative pronouns stay alone."""
    mentions = Mentions(documents)
    antecedents = np.arange(len(mentions))
    has_head = ~mentions.column("kind").among("zero", "relative")
    for pairs in in_blocks(mentions):
        matches = pairs.same("head") & ~pairs.overlap & has_head[pairs.anaphor]
        chosen = pairs.where(matches & (pairs.nearer(matches) == 0))
        antecedents[chosen.anaphor] = chosen.candidate
    return linked(mentions, antecedents)
