"""Keyword search as it comes: Whoosh and rank-bm25 over each paragraph's own words. The answer is the paragraph."""

from collections.abc import Sequence

import numpy as np

from jobun.assistant.answer import Answer
from jobun.assistant.passage import Passage
from jobun.assistant.question import checked
from jobun.eval.answers.collection import CANDIDATES, answer_of, citation
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms


class PlainWhoosh:
    def __init__(self, passages: Sequence[Passage]) -> None:
        from whoosh import analysis, fields
        from whoosh.filedb.filestore import RamStorage

        self._passages = passages
        words = fields.TEXT(analyzer=analysis.SpaceSeparatedTokenizer(), phrase=False)
        index = RamStorage().create_index(fields.Schema(row=fields.STORED, words=words))
        with index.writer() as writer:
            for row, passage in enumerate(passages):
                writer.add_document(row=row, words=" ".join(passage.words))
        self._searcher = index.searcher()

    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer:
        from whoosh.query import Or, Term

        query = Or([Term("words", term) for term in _asked(typed)])
        return _whole(typed, [self._passages[hit["row"]] for hit in self._searcher.search(query, limit=CANDIDATES)])


class PlainBm25:
    def __init__(self, passages: Sequence[Passage]) -> None:
        from rank_bm25 import BM25Okapi

        self._passages = [passage for passage in passages if passage.words]
        self._index = BM25Okapi([passage.words for passage in self._passages]) if self._passages else None

    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer:
        scores = self._index.get_scores(_asked(typed)) if self._index else np.zeros(0)
        best = np.argsort(-scores, kind="stable")[:CANDIDATES]
        return _whole(typed, [self._passages[row] for row in best if scores[row]])


def _asked(typed: str) -> list[str]:
    return terms(sketch(checked(typed)))


def _whole(question: str, found: Sequence[Passage]) -> Answer:
    entries = [passage.entry for passage in found]
    cited = [citation(entry, [Span(0, len(entry.provision.text))]) for entry in entries[:1]]
    return answer_of(question, cited, entries[1:])
