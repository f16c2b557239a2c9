"""Table 1 of the paper, and the three kinds of context that it adds. I is the candidate, J the anaphor."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice, pairwise, takewhile

import numpy as np
from scipy.sparse import csr_array, hstack

from jobun.errors import InputError
from jobun.japanese.span import Span
from jobun.learning.vectoriser import Floats, Matrix, Vectoriser
from jobun.resolver.coreference.chinese.hownet import HowNet, aligned_similarity, padded
from jobun.resolver.coreference.chinese.segmenting import segmented
from jobun.resolver.coreference.columns import Column, Indices, Sets, one_hot
from jobun.resolver.coreference.documents import Document, Word
from jobun.resolver.coreference.mentions import PRONOUNS, EntityMention, Mentions
from jobun.resolver.coreference.pairs import Pairs

_SURFACE_WINDOW = 2
"""Words on each side: with the mention, the paper's window of five."""
_DEFINITE = re.compile("[这那该此]")
_PLURAL = re.compile("们|些|俩|[两二三四五六七八九十几各]+ ?[个位名家]|大家")
_SINGULAR = re.compile("[这那一] ?[个位名家]")
_GENDERS = {"male|男": "m", "female|女": "f"}
_TYPES = {"human|人": "person", "place|地方": "place", "InstitutePlace|场所": "organization"}
_CLAUSE_ENDS = frozenset("，,；;：:")


@dataclass(frozen=True, slots=True)
class Context:
    """Which contextual features are used."""

    words: bool = True
    sememes: bool = False
    similarity: bool = False
    window: int = 5
    """The width of the window for similarity, with the mention in its middle; an even one has more before it."""
    by_mention: bool = False
    """In that window, another mention counts as one word: its head."""

    @property
    def needs_hownet(self) -> bool:
        return self.sememes or self.similarity


class Evidence:
    """All that the features need of some documents, worked out once for any number of models."""

    def __init__(self, documents: Sequence[Document], hownet: HowNet | None) -> None:
        self.originals, self._hownet = documents, hownet
        self.mentions = Mentions([segmented(document) for document in documents])
        self.mentions.rows = [self._completed(row) for row in self.mentions.rows]
        self._word_similarities: dict[int, tuple[dict[str, int], Floats]] = {}

    @property
    def has_hownet(self) -> bool:
        return self._hownet is not None

    @property
    def hownet(self) -> HowNet:
        if not self._hownet:
            raise InputError("this model uses HowNet: give its folder with --hownet")
        return self._hownet

    def _words(self, mention: EntityMention) -> Sequence[Word]:
        return self.mentions.documents[mention.document].words

    def _completed(self, mention: EntityMention) -> EntityMention:
        """Chinese marks neither number nor gender, so they are guessed from counters and from HowNet."""
        number = "p" if _PLURAL.search(mention.text) else "s" if _SINGULAR.search(mention.text) else ""
        gender, kind = "", ""
        if mention.kind in PRONOUNS:
            kind = "person" if mention.person and mention.gender != "n" else ""
        elif self._hownet:
            genders = [value for sememe, value in _GENDERS.items() if sememe in self._hownet.bag(mention.head)]
            gender = genders[0] if len(genders) == 1 else ""
            category = self._hownet.category(mention.head)
            kind = _TYPES.get(category, category and "thing")
        return mention._replace(
            number=mention.number or number or ("s" if mention.kind == "name" else ""),
            gender=mention.gender or gender,
            semantic_class=mention.semantic_class or kind,
        )

    def names(self, pairs: Pairs, context: Context) -> list[str]:
        """The features that these training pairs give rise to."""
        names = [name for key, column in self._baseline(pairs).items() for name in column.names(key)]
        counts = Counter(name for row in self.mentions.rows for name in self._surface(row, context))
        surface = [f"{side} {name}" for side in "IJ" for name, count in sorted(counts.items()) if count > 1]
        return [*names, *surface, "StringMatch", "ContextSimilarity", "bias"]

    def matrices(
        self, blocks: Iterable[Pairs], context: Context, names: Sequence[str]
    ) -> Iterator[tuple[Pairs, Matrix]]:
        """For names in the order that `names` gives them."""
        own = Vectoriser(name[2:] for name in names if name.startswith("I "))
        surface = own.sparse(dict.fromkeys(self._surface(row, context), 1.0) for row in self.mentions.rows)
        for pairs in blocks:
            baseline = one_hot(self._baseline(pairs), names[: len(names) - 2 * len(own.names) - 3])
            similarity = self._similarity(pairs, context) if context.similarity else np.zeros(len(pairs.anaphor))
            numeric = csr_array(np.column_stack([self._string_match(pairs), similarity, np.ones(len(similarity))]))
            yield pairs, hstack([baseline, surface[pairs.candidate], surface[pairs.anaphor], numeric], format="csr")

    def _baseline(self, pairs: Pairs) -> dict[str, Column]:
        mentions, one, two = self.mentions, pairs.candidate, pairs.anaphor
        kind, definite, clause, turn = self._traits
        adjacent = mentions.numbers("end")[one] == mentions.numbers("start")[two]
        return {
            "MenType_I": kind[one],
            "MenType_J": kind[two],
            "Definite_I": definite[one],
            "Definite_J": definite[two],
            "Number": pairs.agree("number"),
            "Gender": pairs.agree("gender"),
            "Appositive": Column.flag(adjacent & pairs.same("semantic_class") & pairs.same("sentence")),
            "EntityType": pairs.agree("semantic_class"),
            "CrossPara": Column.flag(turn[one] != turn[two]),
            "CrossSenNum": Column.binned(pairs.gap("sentence"), 1, 2, 3, 6, 11),
            "CrossSubSenNum": Column.binned(clause[two] - clause[one], 1, 2, 3, 6),
        }

    @cached_property
    def _traits(self) -> tuple[Column, Column, Indices, Indices]:
        """Each mention's type and definiteness, and the number of its clause and of its paragraph or speaker's turn."""
        rows, clauses, turns = self.mentions.rows, [], []
        for document in self.mentions.documents:
            steps = list(pairwise(document.words))
            clauses.append([0, *accumulate(a.form in _CLAUSE_ENDS or a.sentence != b.sentence for a, b in steps)])
            turns.append([0, *accumulate(a.speaker != b.speaker or a.paragraph != b.paragraph for a, b in steps)])
        return (
            Column.of("PRO" if row.kind in PRONOUNS else "NAM" if row.kind == "name" else "NOM" for row in rows),
            Column.of(bool(_DEFINITE.search(row.text)) for row in rows),
            np.array([clauses[row.document][row.start] for row in rows], int),
            np.array([turns[row.document][row.start] for row in rows], int),
        )

    @cached_property
    def _letters(self) -> Sets:
        """A member for each character of each word, so that the members two mentions share measure equation 1."""
        return Sets(
            (f"{word} {at}" for word in row.text.split() for at in range(len(word))) for row in self.mentions.rows
        )

    def _string_match(self, pairs: Pairs) -> Floats:
        sizes = self._letters.sizes
        longer = np.maximum(sizes[pairs.candidate], sizes[pairs.anaphor]).clip(1)
        degree: Floats = self._letters.shared(pairs.candidate, pairs.anaphor) / longer
        return degree

    def _surface(self, mention: EntityMention, context: Context) -> Iterator[str]:
        """The words and tags at each place of the window, and the sememes before and after the mention."""
        words = self._words(mention)
        before = [(at - mention.start, at) for at in range(mention.start - _SURFACE_WINDOW, mention.start)]
        after = [(at - mention.end + 1, at) for at in range(mention.end, mention.end + _SURFACE_WINDOW)]
        for place, at in (*before, (0, mention.head_at), *after):
            if not 0 <= at < len(words) or words[at].sentence != mention.sentence:
                continue
            if context.words:
                yield from (f"word {place} {words[at].form}", f"tag {place} {words[at].pos}")
            if context.sememes and place:
                yield from (f"sememe {'after' if place > 0 else 'before'} {s}" for s in self.hownet.bag(words[at].form))

    def _similarity(self, pairs: Pairs, context: Context) -> Floats:
        owner = self.mentions.numbers("document")
        result = np.zeros(len(pairs.anaphor))
        for document in np.unique(owner[pairs.anaphor]).tolist():
            first, last = np.searchsorted(owner, [document, document + 1])
            rows = self.mentions.rows[first:last]
            vocabulary, matrix = self._word_similarity(document)
            words = self._words(rows[0])
            windows = padded([[vocabulary[words[at].form] for at in each] for each in windows_of(rows, words, context)])
            own = owner[pairs.anaphor] == document
            result[own] = aligned_similarity(
                matrix, windows[pairs.candidate[own] - first], windows[pairs.anaphor[own] - first]
            )
        return result

    def _word_similarity(self, document: int) -> tuple[dict[str, int], Floats]:
        if document not in self._word_similarities:
            forms = list(dict.fromkeys(word.form for word in self.mentions.documents[document].words))
            vocabulary = {form: index for index, form in enumerate(forms)}
            self._word_similarities[document] = vocabulary, self.hownet.word_similarity(forms)
        return self._word_similarities[document]


def windows_of(mentions: Sequence[EntityMention], words: Sequence[Word], context: Context) -> Iterator[list[int]]:
    """For each mention of one document, the words around it in its sentence, without punctuation."""
    for mention in mentions:
        own, hidden = Span(mention.start, mention.end), set[int]()
        for other in mentions if context.by_mention else ():
            if other.sentence == mention.sentence and not own.overlaps(Span(other.start, other.end)):
                hidden.update(at for at in range(other.start, other.end) if at != other.head_at)
        before = _first_words(range(mention.start - 1, -1, -1), words, mention.sentence, hidden)
        after = _first_words(range(mention.end, len(words)), words, mention.sentence, hidden)
        yield [*islice(before, context.window // 2), *islice(after, (context.window - 1) // 2)]


def _first_words(outward: range, words: Sequence[Word], sentence: int, hidden: set[int]) -> Iterator[int]:
    in_sentence = takewhile(lambda at: words[at].sentence == sentence, outward)
    return (at for at in in_sentence if at not in hidden and words[at].pos != "mark")
