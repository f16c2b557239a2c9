"""Keyword search as it comes: Whoosh and rank-bm25 over each paragraph's own words. The answer is the paragraph."""

from collections.abc import Sequence

import numpy as np

from jobun.assistant.answer import Answer
from jobun.assistant.question.analysis import validate_question
from jobun.eval.answers.collection import CANDIDATES, answer_of, citation
from jobun.index.analysis import Analysis
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms


class PlainWhoosh:
    def __init__(self, analyses: Sequence[Analysis]) -> None:
        from whoosh import fields
        from whoosh.analysis import SpaceSeparatedTokenizer
        from whoosh.filedb.filestore import RamStorage

        self._analyses = analyses
        words = fields.TEXT(analyzer=SpaceSeparatedTokenizer(), phrase=False)
        index = RamStorage().create_index(fields.Schema(row=fields.STORED, words=words))
        with index.writer() as writer:
            for row, analysis in enumerate(analyses):
                writer.add_document(row=row, words=" ".join(analysis.words))
        self._searcher = index.searcher()

    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer:
        from whoosh.query import Or, Term

        query = Or([Term("words", term) for term in _asked(typed)])
        return _whole(typed, [self._analyses[hit["row"]] for hit in self._searcher.search(query, limit=CANDIDATES)])


class PlainBm25:
    def __init__(self, analyses: Sequence[Analysis]) -> None:
        from rank_bm25 import BM25Okapi

        self._analyses = [analysis for analysis in analyses if analysis.words]
        self._index = BM25Okapi([analysis.words for analysis in self._analyses]) if self._analyses else None

    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer:
        scores = self._index.get_scores(_asked(typed)) if self._index else np.zeros(0)
        best = np.argsort(-scores, kind="stable")[:CANDIDATES]
        return _whole(typed, [self._analyses[row] for row in best if scores[row]])


def _asked(typed: str) -> list[str]:
    return terms(sketch(validate_question(typed)))


def _whole(question: str, found: Sequence[Analysis]) -> Answer:
    entries = [analysis.entry for analysis in found]
    cited = [citation(entry, [Span(0, len(entry.provision.text))]) for entry in entries[:1]]
    return answer_of(question, cited, entries[1:])
