"""Splits the question into topic, requisite and effectuation, and find its keywords and their synonyms."""

import re
from dataclasses import dataclass

from jobun.errors import InputError
from jobun.japanese.logic import INTERROGATIVE, Part, Role
from jobun.japanese.parts import parts_of_question
from jobun.japanese.slots import Slot, slot_of
from jobun.japanese.span import Span
from jobun.japanese.spelling import modernised, tidied
from jobun.japanese.terms import compound_terms, sketch
from jobun.japanese.vocabulary import EVERYDAY_STRENGTH, paraphrases
from jobun.japanese.words import tokenize

LONGEST_QUESTION = 1000
_MOST_KEYWORDS = 60
_NOT_ASKING = re.compile(
    "(?:何|なに|なん|いつ|どこ|誰|だれ|どちら|どっち|いくら)(?:[年日回度人]|[かヶ]月)?(?:に|と|から|まで)?で?[もか](?![?。ら月年所国]|$)|[かど]どうか|かどうか|どうしても|なん(?:で[すし]|だ|か|て|と)"
)
_OPEN = re.compile(f"{INTERROGATIVE.pattern}|教えて|知りたい|とは[?。]*$|(?<![てで])は[?。]*$")
_CLOSED = re.compile("(?:[すんの]か|でしょうか|の|よね|[るいた]|本当|ダメ|だめ|違法|OK)[?。]*$")
_CLAUSE = re.compile(r"[^、,。?!]+[、,。?!]*")
_SENTENCE_BREAK = re.compile(r"[。?!]|(?:ます|です|ません)(?:が|けど|けれど)、")


@dataclass(frozen=True, slots=True)
class Keyword:
    term: str
    """Empty where only the synonyms can be searched for, as with いくら."""
    synonyms: tuple[tuple[str, float], ...]
    """Each with the strength of a match by it, below 1."""
    roles: frozenset[Role]
    distance: int
    """In compounds, from the interrogative or else from the end."""
    background: bool
    """True where it stands only in a sentence before the one that asks."""

    @property
    def name(self) -> str:
        return self.term or f"~{self.synonyms[0][0]}"


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    parts: tuple[Part, ...]
    slot: Slot
    keywords: tuple[Keyword, ...]
    sketch: str
    asking: Span
    """The sentence that asks."""

    @property
    def asks_whether(self) -> bool:
        """True for a yes-or-no question, whatever slot its nouns suggest: 期限はありますか."""
        asking = _NOT_ASKING.sub("", self.asking.of(self.text))
        return not _OPEN.search(asking) and (self.slot.name == "yes_no" or bool(_CLOSED.search(asking)))

    def words(self, *roles: Role) -> str:
        return "".join(span.of(self.text) for role, span in self.parts if role in roles)


def validate_question(typed: str) -> str:
    """The question, tidied. Raises InputError where it is empty or too long."""
    if not isinstance(typed, str):
        raise InputError("a question must be text")
    if len(typed) > LONGEST_QUESTION:
        raise InputError(f"the question is too long: {len(typed)} characters, and the limit is {LONGEST_QUESTION}")
    if not (text := tidied(typed)):
        raise InputError("the question is empty")
    return text[:LONGEST_QUESTION]


def analyse_question(text: str, *, paraphrased: bool = True) -> Question:
    """`text` has been through `validate_question`."""
    text = modernised(text)
    parts = tuple(parts_of_question(text))
    effect = next((span for role, span in reversed(parts) if role is Role.EFFECT), Span(0, len(text)))
    breaks = [found.end() for found in _SENTENCE_BREAK.finditer(text, 0, effect.start)]
    asking = Span(breaks[-1] if breaks else 0, effect.end)
    clauses = _clauses(text, parts)
    slot = slot_of(effect.of(text), asking.of(text))
    if slot.name in ("what", "yes_no"):
        # In 期限はどう決まっていますか it is the topic that names what is asked for.
        topics = "".join(span.of(text) for role, span in parts if role is Role.TOPIC and asking.covers(span))
        slot = slot_of(topics + effect.of(text), asking.of(text))
    whole = " ".join(sketched for _, _, sketched in clauses if sketched)
    return Question(text, parts, slot, _keywords(text, clauses, asking, paraphrased), whole, asking)


def _clauses(text: str, parts: tuple[Part, ...]) -> list[tuple[Role, Span, str]]:
    spans = [(role, Span(*found.span())) for role, span in parts for found in _CLAUSE.finditer(text, *span)]
    return [(role, span, sketch(span.of(text))) for role, span in spans]


def _keywords(text: str, clauses: list[tuple[Role, Span, str]], asking: Span, paraphrased: bool) -> tuple[Keyword, ...]:
    interrogative = INTERROGATIVE.search(text, *asking)
    centre = len(sketch(text[: interrogative.start() if interrogative else asking.end]).split()) - 0.5
    places: dict[str, list[tuple[Role, Span, int]]] = {}
    count = 0
    for role, span, sketched in clauses:
        for compound in sketched.split():
            for term in compound_terms(compound):
                if not term.startswith("何"):
                    places.setdefault(term, []).append((role, span, int(abs(count - centre))))
            count += 1
    synonyms: dict[str, dict[str, float]] = {term: {} for term in places}
    unattached = []
    for paraphrase in paraphrases(tokenize(text)) if paraphrased else ():
        compounds = sketch(paraphrase.span.of(text)).split()
        own = [term for term in compound_terms(compounds[-1]) if term in places] if compounds else []
        for term in own:
            for other in paraphrase.terms:
                if other not in places:
                    synonyms[term][other] = max(paraphrase.strength, synonyms[term].get(other, 0))
        stand_ins = tuple((other, paraphrase.strength) for other in paraphrase.terms if other not in places)
        if not own and stand_ins and paraphrase.strength == EVERYDAY_STRENGTH:
            given = paraphrase.span.start < asking.start
            unattached.append(Keyword("", stand_ins, frozenset({Role.REQUISITE if given else Role.EFFECT}), 2, given))
    keywords = [
        Keyword(
            term,
            tuple(synonyms[term].items()),
            frozenset(role for role, _, _ in found),
            min(distance for _, _, distance in found),
            all(span.end <= asking.start for _, span, _ in found),
        )
        for term, found in places.items()
    ]
    return tuple(sorted([*keywords, *dict.fromkeys(unattached)], key=lambda keyword: keyword.distance)[:_MOST_KEYWORDS])
