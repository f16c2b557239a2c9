"""Jobun's search beside Whoosh and rank-bm25: the same analysed paragraphs, the same terms, the best 50."""

import statistics
import time

import numpy
from rank_bm25 import BM25Okapi
from whoosh import analysis, fields, index, query

from jobun.index.analysis import decode
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.local.index_files import Watch
from jobun.index.storage.local.search import IndexWriter, LocalSearcher, open_searcher
from jobun.index.storage.store import PackedLaw, Volume
from jobun.japanese.terms import joined_terms, sketch, terms
from jobun.statute.model import LawInfo

BEST = 50


def tantivy_engine(texts, folder):
    """Jobun's own writer and searcher, on one field. The paragraphs stand as one law."""
    volume = Volume(1, LawInfo("all", "all"), len(texts), "", "")
    documents = [([text if field is Field.OWN else "" for field in Field], False) for text in texts]
    writer = IndexWriter(folder, afresh=True)
    writer.add(volume.number, PackedLaw(volume.info, "", "", (), (), documents, ()))
    writer.commit()
    writer.close()
    searcher = LocalSearcher(open_searcher(folder, [volume]), [volume], Watch(folder), lambda: None)
    return lambda words: searcher.search([Term(Field.OWN, word) for word in words], BEST)


def whoosh_engine(texts, folder):
    folder.mkdir()
    schema = fields.Schema(own=fields.TEXT(analyzer=analysis.SpaceSeparatedTokenizer(), phrase=False))
    built = index.create_in(folder, schema)
    with built.writer(limitmb=512) as writer:
        for text in texts:
            writer.add_document(own=text)
    searcher = built.searcher()
    return lambda words: searcher.search(query.Or([query.Term("own", word) for word in words]), limit=BEST).top_n


def rank_bm25_engine(texts, folder):
    model = BM25Okapi([text.split() for text in texts], k1=1.2)
    return lambda words: numpy.argsort(-model.get_scores(words))[:BEST]


def paragraphs(location, count):
    texts = []
    with Library.open(location) as library:
        shelf = library.shelf()
        for law in shelf.laws():
            for entry in shelf.entries(law):
                texts.append(joined_terms(" ".join(segment.sketch for segment in decode(entry.analysis))))
            if len(texts) >= count:
                break
    return texts[:count]


def compare_engines(location, work, questions, count):
    work.mkdir()
    texts = paragraphs(location, count)
    asked = [list(dict.fromkeys(terms(sketch(question)))) for question in questions]
    print(f"\n{len(texts):,} paragraphs, already analysed\n")
    print("| engine | build (s) | median search (ms) | times Jobun's |\n|---|---|---|---|")
    ours = None
    for name, build in (("Jobun", tantivy_engine), ("rank-bm25", rank_bm25_engine), ("Whoosh", whoosh_engine)):
        began = time.process_time()
        search = build(texts, work / name)
        built, times = time.process_time() - began, []
        for words in asked:
            began = time.process_time()
            search(words)
            times.append((time.process_time() - began) * 1000)
        median = statistics.median(times)
        ours = ours or median
        print(f"| {name} | {built:.1f} | {median:.1f} | {median / ours:.0f} |", flush=True)
