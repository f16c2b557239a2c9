"""How the asker's case stands to the rule: an exception speaks of it, or the rule's list of cases lacks it."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from jobun.assistant.extraction.excerpt import INTRODUCES_LIST, excludes
from jobun.assistant.question.query import Query
from jobun.index.analysis import character_pairs
from jobun.index.model import Entry
from jobun.japanese.quantities import quantities, ranges
from jobun.japanese.sentences import masked, parentheses, without
from jobun.japanese.span import Span
from jobun.japanese.terms import sketch, terms
from jobun.learning.encoders.runtime import Encoders
from jobun.learning.logistic import Logistic
from jobun.statute.model import Provision

_MOST_EXCEPTIONS, _MOST_ITEMS, _LONGEST_READ = 6, 14, 3000
_TELLING, _TERSE = 0.4, 46
_CUES = {
    "switches_off": "(?:適用し|とし|有し|該当し|要し|この限りで|含ま|及ば|妨げ|例によら)ない。",
    "ends_a_right": "(?:消滅する|喪失する|失う|停止する|終了する|解散する|退任する|取り消す)。",
    "disqualifies": "となることができない|なれない",
    "denies": "(?<!なければなら)ない。",
    "enumerates": "次のとおり|次に掲げる[^、。]{0,8}(?:とする|は)|の順位|とする。",
    "defines": "をいう。",
    "any_of": "いずれか",
    "refers_back": "^前[一二三各]?[条項]",
}
_ASKERS_CUES = {
    "fears_a_loss": "(?:もらえ|受けられ|受け取れ)(?:な|ません)"
    "|なくな|消え|消滅|止ま|止め|打ち切|失[ういっ]|切れ|終わ|取り消|外れ|なれな|対象外|減ら",
    "expects": "よね|はず|と聞|って本当|大丈夫",
    "concedes": "でも|ても|それでも|場合も|これも",
    "denies": "ません|ない",
    "counts_as": "にな[るりれ]|入[るりれ]|含ま|あた[るり]|当た[るり]|対象",
}


@dataclass(frozen=True, slots=True)
class CaseModel:
    excepted: Logistic
    not_listed: Logistic
    least: dict[str, float]
    """For each of the two, the chance from which we say so."""

    @classmethod
    def load(cls, path: Path) -> Self:
        kept = json.loads(path.read_text("utf-8"))
        return cls(Logistic(**kept["excepted"]), Logistic(**kept["not_listed"]), kept["least"])


@dataclass(frozen=True, slots=True)
class AskersCase:
    exception: Span | None = None
    """The words that speak of it."""
    is_not_listed: bool = False
    may_be_unlisted: bool = False
    may_be_excepted: bool = False


def relate(query: Query, main: Entry, model: CaseModel, encoders: Encoders | None) -> AskersCase:
    features, nearest = case_features(query, main, encoders)
    unlisted, excepted, least = (
        model.not_listed.probability(features),
        model.excepted.probability(features),
        model.least,
    )
    if nearest and excepted >= least["excepted"]:
        return AskersCase(nearest)
    is_met = max(features["case.best_word"], features["exception.best_word"]) >= _TELLING or features["case.in_range"]
    is_not_listed = (
        unlisted >= least["not_listed"]
        and excepted < least["in_doubt"]
        and not (is_met or features["rule.switches_off"])
    )
    # A telling word that the question shares with one case settles all but real doubt.
    doubt = least["in_doubt"] * (3 if features["case.best_word"] >= _TELLING else 1)
    return AskersCase(
        None, is_not_listed, unlisted >= doubt, bool(main.provision.items) and excepted >= least["in_doubt"]
    )


def leaves_out_the_case(query: Query, provision: Provision, lead: Sequence[Span]) -> bool:
    """Whether a proviso that the lead lacks has a telling word of the question, or a range for its number."""
    text = provision.text[:_LONGEST_READ]
    start = masked(text).find("。ただし")
    if start < 0 or not lead or any(piece.end > start + 1 for piece in lead):
        return False
    found = _likeness(query, text, [Span(start + 1, len(text))], text[:start], None)
    return found["best_word"][0] >= _TELLING or bool(found["in_range"][0])


def case_features(query: Query, main: Entry, encoders: Encoders | None) -> tuple[dict[str, float], Span | None]:
    """Also the exception that is nearest to the question, if the provision has one or is one."""
    provision, question = main.provision, query.question
    text = provision.text[:_LONGEST_READ]
    first = masked(text).partition("。")[0] + "。"
    cues = {f"rule.{name}": float(bool(re.search(cue, first))) for name, cue in _CUES.items()}
    cues |= {f"asker.{name}": float(bool(re.search(cue, question.text[-45:]))) for name, cue in _ASKERS_CUES.items()}
    exceptions, cases = _exceptions(provision), _listed_cases(provision)
    is_exception = bool(cues["rule.switches_off"])
    if is_exception:
        exceptions = [*cases, *exceptions] or [Span(0, len(first))]
    rule = without(text, sorted({one for one in exceptions if not is_exception and text[one.start] != "\n"}))
    of_exceptions = _likeness(query, text, exceptions, "" if is_exception else rule, encoders)
    of_cases = _likeness(query, text, cases, text[: provision.lead.end] if provision.items else "", encoders)
    known = {*query.shelf.analysis(main.id).zones_of, *query.shelf.analysis(main.id).title_terms}
    unexplained = [
        rarity * trust
        for keyword, rarity, trust in zip(question.keywords, query.weights.rarity, query.weights.trust, strict=True)
        if known.isdisjoint({keyword.term, *dict(keyword.synonyms)})
    ]
    features = cues | {
        "has_exception": float(bool(exceptions)),
        "has_proviso": float("。ただし" in text),
        "exceptions": math.log1p(len(exceptions)),
        "exception_share": sum(one.length for one in exceptions) / len(text) * (not is_exception),
        "has_items": float(bool(provision.items)),
        "has_cases": float(bool(cases)),
        "rule_length": math.log(len(text)),
        # A story has more room for a special case, but a terse question may name one too.
        "question_length": math.log(max(len(question.text), _TERSE)),
        "gives_a_number": float(bool(quantities(question.text))),
        "unexplained": sum(unexplained) / (sum(query.weights.rarity) or 1),
        "fears_the_listed_loss": cues["asker.fears_a_loss"] * max(cues["rule.ends_a_right"], cues["rule.disqualifies"]),
    }
    for side, found in (("exception", of_exceptions), ("case", of_cases)):
        features |= {f"{side}.{name}": max(column, default=0.0) for name, column in found.items()}
    features |= {f"switched_off.{name}": is_exception * features[f"exception.{name}"] for name in of_exceptions}
    order = np.sum([column for name, column in of_exceptions.items() if name != "out_of_range"], axis=0)
    return features, exceptions[int(order.argmax())] if exceptions else None


def _exceptions(provision: Provision) -> list[Span]:
    """Provisos and the parentheses that exclude; of a proviso that ends in a list, the items."""
    text = provision.text[:_LONGEST_READ]
    provisos = [Span(*one.span()) for one in re.finditer("(?<=。)(?:ただし|但し)[^。\n]*。", masked(text))]
    if provisos and provisos[0].end <= provision.lead.end and INTRODUCES_LIST.search(provisos[0].of(text)):
        provisos[:1] = _items(provision) or provisos[:1]
    asides = [
        one for one in parentheses(text) if excludes(one.of(text)) and not any(other.covers(one) for other in provisos)
    ]
    return [*provisos, *asides][:_MOST_EXCEPTIONS]


def _listed_cases(provision: Provision) -> list[Span]:
    """Its items, else the members of what its first sentence joins by 又は or 及び."""
    if provision.items:
        return _items(provision)
    first = masked(provision.text[:_LONGEST_READ]).partition("。")[0]
    members = [Span(*one.span()) for one in re.finditer("(?:(?!又は|若しくは|及び|並びに)[^、])+", first)]
    return [one for one in members if one.length > 1][:_MOST_ITEMS] if re.search("又は|及び|とき", first) else []


def _items(provision: Provision) -> list[Span]:
    return [one.span for one in provision.items if not one.depth and one.span.end <= _LONGEST_READ][:_MOST_ITEMS]


def _likeness(
    query: Query, text: str, spans: Sequence[Span], rest: str, encoders: Encoders | None
) -> dict[str, list[float]]:
    """For each span, how far the question speaks of what it adds to `rest`."""
    question, wordings = query.question, [span.of(text) for span in spans]
    old_terms, old_pairs = set(terms(sketch(rest))), character_pairs(rest)
    asked_pairs = {pair for pair in character_pairs(question.text) if not re.search("[ぁ-ん、。?]", pair)}
    given, kanji = quantities(question.text), set(re.findall("[一-龥]", question.text))
    table = []
    for words in wordings:
        fresh = set(terms(sketch(words))) - old_terms
        met = [
            rarity * max((strength for term, strength in ((one.term, 1.0), *one.synonyms) if term in fresh), default=0)
            for one, rarity in zip(question.keywords, query.weights.rarity, strict=True)
        ]
        fresh_kanji, bounds = set(re.findall("[一-龥]", words)) - set(rest), ranges(words)
        fits = [bound.holds(one) for bound in bounds for one in given if one.measure == bound.measure]
        table.append(
            [
                min(sum(met), 2),
                max(met),
                sum(map(bool, met)) / (len(fresh) + 2),
                math.log1p(len(asked_pairs & character_pairs(words) - old_pairs)),
                len(kanji & fresh_kanji) / math.sqrt(len(fresh_kanji) + 4),
                any(fits),
                bool(fits) and not any(fits),
            ]
        )
    names = ("words", "best_word", "share", "pairs", "kanji", "in_range", "out_of_range")
    columns = {name: [float(row[place]) for row in table] for place, name in enumerate(names)}
    if encoders and query.match.vector is not None:
        nearness = encoders.sentences.encode([rest or text, *wordings] if wordings else []) @ query.match.vector
        columns["meaning"], columns["nearer"] = nearness[1:].tolist(), (nearness[1:] - nearness[:1]).tolist()
        columns["stands_out"] = (nearness[1:] - nearness[1:].mean()).tolist() if wordings else []
    return columns
