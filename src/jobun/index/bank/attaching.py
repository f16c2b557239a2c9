"""Which rows belong to which paragraphs of one revision: by fingerprint, or for own rules by meaning."""

from collections.abc import Sequence

import numpy as np

from jobun.index.bank.cache_files import Arrays
from jobun.index.bank.fingerprints import Binder
from jobun.index.bank.passages import passage_text
from jobun.index.bank.row_index import normalised
from jobun.index.bank.rows import BankRow
from jobun.index.bank.shipped_index import CLAUSE_RUNS, ShippedIndex
from jobun.index.bank.text_index import character_runs
from jobun.learning.encoders.runtime import SentenceEncoder
from jobun.statute.model import Provision, shared_captions

_LEAST_LIKENESS, _LEAST_STRENGTH = 0.12, 0.7
_MOST_KINDS = 4
_MEANING_SHARE = 0.35
_LONGEST_COMPARED = 300


def by_fingerprint(provisions: Sequence[Provision], rows: Sequence[BankRow], first_row: int) -> Arrays:
    """The arrays `rows`, `places` and `strengths` run parallel: one element for each row that found its paragraph."""
    binder = Binder(list(provisions))
    places = [binder.place_of(row.provision, row.fingerprint) for row in rows]
    found = [(row, place) for row, place in enumerate(places, first_row) if place is not None]
    table = np.array(found, int).reshape(-1, 2)
    return {"rows": table[:, 0], "places": table[:, 1], "strengths": np.ones(len(found))}


def by_kind_of_clause(provisions: Sequence[Provision], index: ShippedIndex, encoder: SentenceEncoder | None) -> Arrays:
    """As `by_fingerprint`; with an encoder, also each paragraph's `vectors`.

    A strength of 1 means that the paragraph and the kind are each the other's best match.
    """
    captions = shared_captions(provisions)
    texts = [passage_text(one.text, caption=caption) for one, caption in zip(provisions, captions, strict=True)]
    runs = (character_runs([normalised(text[:_LONGEST_COMPARED])], CLAUSE_RUNS)[0] for text in texts)
    likeness = np.array([index.clause_texts.scores(keys) for keys in runs])
    arrays: Arrays = {}
    if encoder:
        arrays["vectors"] = encoder.encode(texts)
        meaning = arrays["vectors"] @ index.vectors(encoder)[len(index.rows) :].T
        likeness = (1 - _MEANING_SHARE) * likeness + _MEANING_SHARE * np.maximum(meaning, 0) ** 2
    best = np.sqrt(likeness.max(axis=0) * likeness.max(axis=1, keepdims=True))
    strengths = likeness / np.maximum(best, 1e-6) * (likeness >= _LEAST_LIKENESS)
    least = np.maximum(np.sort(strengths, axis=1)[:, [-_MOST_KINDS]], _LEAST_STRENGTH)
    places, kinds = np.nonzero(strengths >= least)
    return arrays | {"rows": kinds + index.clauses.start, "places": places, "strengths": strengths[places, kinds]}
