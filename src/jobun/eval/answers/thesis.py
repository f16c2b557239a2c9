"""The two systems of Tran (2014): the traditional baseline (section 5.5.1) and the proposed method (section 5.4).

They use Jobun's words, logical parts and references, and none of its headings, everyday words or learned rankers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from jobun.assistant.answer import Answer
from jobun.assistant.points import Citation, Hop
from jobun.assistant.question.analysis import validate_question
from jobun.assistant.ranking import similarity
from jobun.eval.answers.collection import answer_of, citation
from jobun.eval.answers.vectors import VectorSpace
from jobun.index.analysis import Analysis
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.logic import INTERROGATIVE, Role, statute_parts_by_rules
from jobun.japanese.parts import parts_of_question, parts_of_statute
from jobun.japanese.span import Span
from jobun.japanese.terms import bigrams, dependencies, sketch, terms
from jobun.japanese.vocabulary import synonyms
from jobun.japanese.words import tokenize
from jobun.resolver.model import Reference
from jobun.resolver.referents import explain

ARTICLES_RETRIEVED = 5
_DENSITY = [column for column, name in enumerate(similarity.NAMES) if not name.startswith(("bm25", "tfidf"))]
_ASKS_FOR_A_CONDITION = re.compile(
    "(?:どんな|ど[のう](?:ような|いう|いった))(?:とき|時(?![期点])|場合)"
    f"|(?:{INTERROGATIVE.pattern})[^、。]*(?:なければ|ないと)(?!な[らり]|いけ)"
)


class Articles:
    """The collection, as both systems retrieve from it and score it."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        self.analyses = analyses
        rows_of: dict[tuple[str, str], list[int]] = defaultdict(list)
        for row, analysis in enumerate(analyses):
            rows_of[analysis.entry.law.law_id, analysis.entry.provision.article_key].append(row)
        self._rows = list(rows_of.values())
        self._articles = VectorSpace([Counter(w for row in rows for w in analyses[row].words) for rows in self._rows])
        self._views = [VectorSpace([analysis.bags[view] for analysis in analyses]) for view in range(3)]

    def retrieve(self, text: str) -> list[int]:
        """Section 5.4.2: the paragraphs of the articles nearest to the words and their synonyms."""
        asked = Counter(terms(sketch(text)))
        asked |= Counter({term: 1 for paraphrase in synonyms(tokenize(text)) for term in paraphrase.terms})
        return [row for article in self._articles.nearest(asked, ARTICLES_RETRIEVED) for row in self._rows[article]]

    def total_scores(self, text: str, rows: Sequence[int]) -> dict[int, float]:
        """Equation 5.5, with every weight 1."""
        if not rows:
            return {}
        sketched, found = sketch(text), [self.analyses[row] for row in rows]
        total = np.array(similarity.measure(sketched, found))[:, _DENSITY].sum(axis=1)
        total += [_same_sentence_matches(sketched, analysis.entry) for analysis in found]
        for view, space in zip((terms, bigrams, dependencies), self._views, strict=True):
            asked = Counter(view(sketched))
            total += np.add(space.bm25(asked, rows), space.cosines(asked, rows))
        return dict(zip(rows, total.tolist(), strict=True))

    def best(self, text: str) -> list[Entry]:
        scores = self.total_scores(text, self.retrieve(text))
        return [self.analyses[row].entry for row in sorted(scores, key=lambda row: -scores[row])]


class Traditional:
    """The whole question against single paragraphs. It knows nothing of references."""

    def __init__(self, articles: Articles) -> None:
        self._articles = articles

    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer:
        text = validate_question(typed)
        ranked = self._articles.best(text)
        return answer_of(text, [citation(main, _logical_part(text, main)) for main in ranked[:1]], ranked[1:])


@dataclass(frozen=True, slots=True)
class _Pair:
    score: float
    main: Entry
    """The one that holds the reference."""
    reference: Reference
    referred: Entry


class Proposed:
    """A paragraph for the requisite and one for the effectuation, linked by a reference."""

    def __init__(self, articles: Articles, shelf: Shelf) -> None:
        self._articles = articles
        self._shelf = shelf

    def ask(self, typed: str, history: Sequence[str] = ()) -> Answer:
        text = validate_question(typed)
        pairs = sorted(self._pairs(text), key=lambda pair: -pair.score)
        # The thesis does not say what happens without any pair, but its system answered every question.
        ranked = list({pair.main.id: pair.main for pair in pairs}.values()) or self._articles.best(text)
        if not ranked:
            return answer_of(text, (), ())
        main = ranked[0]
        pieces = _logical_part(text, main)
        evidence = {one.entry: one for one in self._referents(main, pieces)}
        for pair in pairs[:1]:
            evidence.setdefault(pair.referred.id, citation(pair.referred, hop=_hop(main, pair.reference)))
        return answer_of(text, [citation(main, pieces), *evidence.values()], ranked[1:])

    def _pairs(self, text: str) -> Iterator[_Pair]:
        """Sections 5.4.1 to 5.4.4. The topic belongs to both parts of the question."""
        parts = parts_of_question(text)
        sides = []
        for wanted in (Role.REQUISITE, Role.EFFECT):
            words = "".join(span.of(text) for role, span in parts if role in (Role.TOPIC, wanted)) or text
            scores = self._articles.total_scores(words, self._articles.retrieve(words))
            sides.append({self._articles.analyses[row].entry.id: score for row, score in scores.items()})
        for citing, cited in (sides, sides[::-1]):
            for main in self._shelf.fetch(list(citing)):
                for reference in main.links.references:
                    for other in self._targets(main, reference):
                        if other.id in cited:
                            yield _Pair(citing[main.id] + cited[other.id], main, reference, other)

    def _targets(self, source: Entry, reference: Reference) -> list[Entry]:
        """A reference to a chapter or a whole law names no paragraph in particular."""
        near = [target for target in reference.targets if "条" in target.provision or "項" in target.provision]
        return [other for target in near for other in self._shelf.locate(source.law, target) if other.id != source.id]

    def _referents(self, main: Entry, pieces: Sequence[Span]) -> Iterator[Citation]:
        """Section 5.4.5: the referent of each reference that stands in the answer."""
        for reference in main.links.references:
            if any(piece.overlaps(reference.position) for piece in pieces):
                for other in self._targets(main, reference)[:1]:
                    referent = explain(main.provision, reference, [other.provision]).referent
                    span = referent.span if referent else other.provision.lead
                    yield citation(other, [span], _hop(main, reference))


def _hop(main: Entry, reference: Reference) -> Hop:
    return Hop(0, reference.relation.value, reference.position.of(main.provision.text))


def _same_sentence_matches(sketched: str, entry: Entry) -> float:
    """Over bigrams and dependencies; `similarity.measure` gives it for words."""
    sentences = [sketch(span.of(entry.provision.text)) for span in entry.provision.sentences]
    return sum(
        max((len(asked.intersection(view(sentence))) for sentence in sentences), default=0) / len(asked)
        for view in (bigrams, dependencies)
        if (asked := set(view(sketched)))
    )


def _logical_part(question: str, main: Entry) -> list[Span]:
    """Section 5.4.5: the side of the main sentence on which the question has its interrogative."""
    provision = main.provision
    if not provision.sentences:
        return [Span(0, len(provision.text))]
    parts = parts_of_statute(provision.text, provision.sentences[0])
    has_requisite = any(role is Role.REQUISITE for role, _ in parts)
    wanted = Role.REQUISITE if has_requisite and _asks_for_requisite(question) else Role.EFFECT
    return [span for role, span in parts if role is wanted] or provision.sentences[:1]


def _asks_for_requisite(question: str) -> bool:
    """The question is cut as a statute would be: the model for questions calls whatever is asked the effectuation."""
    in_requisite = any(
        role is Role.REQUISITE and INTERROGATIVE.search(question, *span)
        for role, span in statute_parts_by_rules(question)
    )
    return in_requisite or bool(_ASKS_FOR_A_CONDITION.search(question))
