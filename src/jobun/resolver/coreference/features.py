"""The features of a pair: the 22 of Tran (2014), table 3.3, and a richer set. 1 is the candidate, 2 the anaphor."""

import numpy as np

from jobun.resolver.coreference.columns import Column, Sets
from jobun.resolver.coreference.mentions import PRONOUNS
from jobun.resolver.coreference.pairs import Pairs

_NEAR, _NEAR_FOR_PRONOUNS, _FAR = 12, 30, 10
_WORDS = ("first", "head", "before", "after")
CANDIDATE_WORDS = tuple(f"{field} 1" for field in _WORDS)


def thesis_features(pairs: Pairs) -> dict[str, Column]:
    mentions, one, two = pairs.mentions, pairs.candidate, pairs.anaphor
    pronoun = Column.flag(mentions.column("kind").among(*PRONOUNS))
    number, gender = pairs.agree("number"), pairs.agree("gender")
    anaphor = {
        "NUMBER_2": mentions.column("number")[two],
        "GENDER_2": mentions.column("gender")[two],
        "PRONOUN_2": pronoun[two],
        "NESTED_2": mentions.column("nested")[two],
        "SEMCLASS_2": mentions.column("semantic_class")[two],
    }
    pair = {
        "PRONOUN_1": pronoun[one],
        "SUBJECT_1": mentions.column("subject")[one],
        "NESTED_1": mentions.column("nested")[one],
        "HEAD_MATCH": Column.flag(pairs.same("head")),
        "STR_MATCH": Column.flag(pairs.same("text")),
        "SUBSTR_MATCH": _substring(pairs),
        "NUMBER": number,
        "GENDER": gender,
        "AGREEMENT": Column(np.where(number.codes == gender.codes, number.codes, 2), number.labels),
        "BOTH_PRONOUNS": Column(pronoun.codes[one] + pronoun.codes[two], ("no", "NA", "yes")),
        "SEMCLASS": pairs.agree("semantic_class"),
        "DISTANCE": _sentences(pairs),
        "NUMBER'": pairs.both("number"),
        "GENDER'": pairs.both("gender"),
        "PRONOUNS'": pronoun[one] & pronoun[two],
        "NESTED'": pairs.both("nested"),
        "SEMCLASS'": pairs.both("semantic_class"),
    }
    return _joined(pairs, pair, anaphor)


def plausible(pairs: Pairs) -> Pairs:
    """The near candidates, and the nearest few that share a head or name or are subjects: a small share of all."""
    mentions = pairs.mentions
    is_pronoun = mentions.column("kind").among(*PRONOUNS)[pairs.anaphor]
    near = pairs.anaphor - pairs.candidate <= np.where(is_pronoun, _NEAR_FOR_PRONOUNS, _NEAR)
    alike = mentions.keys.shared(pairs.anaphor, pairs.candidate) > 0
    subject = mentions.column("subject").among("True")[pairs.candidate]
    for kind in (alike, subject, pairs.same("text")):
        near |= kind & (pairs.nearer(kind) < _FAR)
    return pairs.where(near)


def rich_features(pairs: Pairs) -> dict[str, Column]:
    """Most pair features are joined to the anaphor's kind, since a pronoun and a name want different things."""
    mentions, one, two = pairs.mentions, pairs.candidate, pairs.anaphor
    kind = mentions.column("kind")
    by_kind = _distances(pairs) | _matches(pairs) | _syntax(pairs)
    pair = {name: kind[two] & column for name, column in by_kind.items()}
    pair |= {f"{field} 1": mentions.column(field)[one] for field in _WORDS}
    pair["classes"] = pairs.both("semantic_class")
    pair["persons"] = pairs.both("person") & pairs.agree("number") & pairs.agree("speaker") & kind[two]
    return _joined(pairs, pair, _anaphor(pairs))


def _joined(pairs: Pairs, pair: dict[str, Column], anaphor: dict[str, Column]) -> dict[str, Column]:
    """The anaphor's own features describe the "new entity" row. Among the candidates they would cancel out."""
    new = pairs.is_new
    linked = {name: column.only(~new) for name, column in pair.items()}
    return linked | {f"new {name}": column.only(new) for name, column in anaphor.items()}


def _sentences(pairs: Pairs) -> Column:
    return Column.binned(pairs.gap("sentence"), 1, 2, 3, 4, 6, 11)


def _substring(pairs: Pairs) -> Column:
    text = pairs.mentions.column("text")
    both = zip(text.codes[pairs.candidate].tolist(), text.codes[pairs.anaphor].tolist(), strict=True)
    texts = text.labels
    return Column.flag(np.fromiter((texts[a] in texts[b] or texts[b] in texts[a] for a, b in both), bool))


def _distances(pairs: Pairs) -> dict[str, Column]:
    mentions, one, two = pairs.mentions, pairs.candidate, pairs.anaphor
    compatible = ~pairs.agree("number").among("no") & ~pairs.agree("gender").among("no")
    subject = mentions.column("subject").among("True")[one] & compatible
    between = mentions.numbers("start")[two] - mentions.numbers("end")[one]
    return {
        "sentences": _sentences(pairs) & mentions.column("kind")[one],
        "mentions": Column.binned(two - one, 2, 3, 4, 5, 7, 10, 15, 25, 50),
        "words": Column.binned(between, 0, 1, 2, 3, 6, 12, 25),
        "nearer subjects": Column.binned(pairs.nearer(subject), 1, 2, 3, 5) & Column.flag(subject),
        "nearer agreeing": Column.binned(pairs.nearer(compatible), 1, 2, 4) & Column.flag(compatible),
        "position 1": Column.binned(mentions.position[one], 1, 3, 8),
    }


def _overlap(pairs: Pairs, sets: Sets) -> Column:
    """Whether each side has members, and how the two sets lie to each other."""
    shared = sets.shared(pairs.candidate, pairs.anaphor)
    one, two = sets.sizes[pairs.candidate], sets.sizes[pairs.anaphor]
    cases = {
        "neither": one + two == 0,
        "only 1": two == 0,
        "only 2": one == 0,
        "apart": shared == 0,
        "equal": (shared == one) & (shared == two),
        "2 in 1": shared == two,
        "1 in 2": shared == one,
        "mostly": 2 * shared >= np.minimum(one, two),
    }
    return Column(np.select(list(cases.values()), range(len(cases)), len(cases)), (*cases, "partly"))


def _matches(pairs: Pairs) -> dict[str, Column]:
    mentions, one, two = pairs.mentions, pairs.candidate, pairs.anaphor
    head = pairs.same("head")
    heads, keys = Column.flag(head), Column.flag(mentions.keys.shared(one, two) > 0)
    return {
        "text": Column.flag(pairs.same("text")) & heads & keys & mentions.column("kind")[one],
        "nearer heads": Column.binned(pairs.nearer(head), 1, 2) & heads,
        "content": _overlap(pairs, mentions.content) & heads,
        "names": _overlap(pairs, mentions.names) & heads,
        "numerals": _overlap(pairs, mentions.numerals) & heads,
        "head letters": _overlap(pairs, mentions.head_grams),
        "agreement": pairs.agree("number") & pairs.agree("gender") & pairs.agree("person"),
        "class": pairs.agree("semantic_class") & keys,
        "class 1": mentions.column("semantic_class")[one],
        "repeats 1": Column.binned(np.add(*mentions.repeats)[one], 1, 2, 4, 8),
    }


def _syntax(pairs: Pairs) -> dict[str, Column]:
    mentions, one, two = pairs.mentions, pairs.candidate, pairs.anaphor
    head, governor = mentions.numbers("head_at"), mentions.numbers("governor_at")
    cases = {
        "same head": head[one] == head[two],
        "2 under 1": governor[two] == head[one],
        "1 under 2": governor[one] == head[two],
        "sisters": (governor[one] == governor[two]) & (governor[one] >= 0),
        "same verb": pairs.same("governor"),
    }
    tie = Column(np.select(list(cases.values()), range(len(cases)), len(cases)), (*cases, "none"))
    inside = pairs.overlap
    return {
        "tie": tie & Column.flag(inside) & Column.flag(pairs.same("relation")),
        "enclosing": Column.binned(pairs.nearer(inside), 1, 2) & Column.flag(inside),
        "relation 1": mentions.column("relation")[one],
        "clause 1": mentions.column("governor_relation")[one],
        "subjects": pairs.both("subject") & pairs.both("nested"),
        "length 1": Column.binned((mentions.numbers("end") - mentions.numbers("start"))[one], 2, 3, 5, 10),
    }


def _anaphor(pairs: Pairs) -> dict[str, Column]:
    mentions, two = pairs.mentions, pairs.anaphor
    earlier, later = mentions.repeats
    own = {
        **{field: mentions.column(field) for field in ("relation", "governor_relation", "semantic_class")},
        "form": mentions.column("number") & mentions.column("person") & mentions.column("nested"),
        "length": Column.binned(mentions.numbers("end") - mentions.numbers("start"), 2, 3, 4, 6, 10),
        "position": Column.binned(mentions.position, 1, 3, 8, 20, 50),
        "repeats": Column.binned(earlier, 1, 2, 4) & Column.binned(later, 1, 3),
    }
    columns = {name: (mentions.column("kind") & column)[two] for name, column in own.items()}
    return columns | {field: mentions.column(field)[two] for field in (*_WORDS, "governor")}
