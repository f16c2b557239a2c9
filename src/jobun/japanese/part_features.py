"""What the CRF for a question's logical parts sees of each phrase.

Japanese marks a clause at its end, so a phrase is also told how the next clause ends.
"""

from collections.abc import Sequence

from jobun.japanese.logic import INTERROGATIVE, Part, Role
from jobun.japanese.phrases import Phrase
from jobun.japanese.span import Span

_SENTENCE_ENDS = frozenset("。?!")
_CLAUSE_PARTICLES = frozenset({"係助詞", "接続助詞", "副助詞"})
_CONDITIONS = frozenset({"時", "とき", "場合", "際", "間", "限る"})


def roles_of(spans: Sequence[Span], parts: Sequence[Part]) -> list[Role]:
    """For each span, the role of the part in which it starts."""
    roles, at = [], 0
    for span in spans:
        while at < len(parts) - 1 and parts[at].span.end <= span.start:
            at += 1
        roles.append(parts[at].role if parts else Role.EFFECT)
    return roles


def labels_of(roles: Sequence[Role]) -> list[str]:
    """Each role, with $ where its part ends."""
    return [role + "$" * (role != following) for role, following in zip(roles, [*roles[1:], None], strict=True)]


def phrase_features(found: Sequence[Phrase], by_rules: Sequence[Part]) -> list[list[str]]:
    ruled = labels_of(roles_of([phrase.span for phrase in found], by_rules))
    kinds = [_kind(phrase) for phrase in found]
    asks = [bool(INTERROGATIVE.search(phrase.words + phrase.ending)) for phrase in found]
    first_asking = asks.index(True) if any(asks) else None
    features = []
    closing, later_topic, later_condition, later_sentence = "", False, False, False
    for index in range(len(found) - 1, -1, -1):
        phrase, kind = found[index], kinds[index]
        is_last = index == len(found) - 1
        if not is_last and phrase.tokens[-1].surface in _SENTENCE_ENDS:
            later_sentence = True
        if is_last or _closes(phrase):
            closing = "end" if is_last else kind
        place = "none" if first_asking is None else "before" if index < first_asking else "from"
        own = [
            *_own_features(phrase),
            f"kind={kind}",
            f"rule={ruled[index]}",
            f"rule+kind={ruled[index]}/{kind}",
            f"closing={closing}",
            f"asking={place}",
            f"later sentence={later_sentence}",
            f"kind+later sentence={kind}/{later_sentence}",
            f"kind+later topic={kind}/{later_topic}",
            f"kind+later condition={kind}/{later_condition}",
            f"previous={kinds[index - 1] if index else 'start'}",
            f"left={min(len(found) - 1 - index, 3)}",
        ]
        if not is_last:
            own += [f"next={found[index + 1].tokens[0].lemma}", f"next asks={asks[index + 1]}"]
        features.append(own)
        later_topic |= kind.startswith("noun/は")
        later_condition |= kind.startswith("condition")
    return features[::-1]


def _own_features(phrase: Phrase) -> list[str]:
    head, ending, comma = phrase.tokens[phrase.content - 1], phrase.ending, "、" * phrase.has_comma
    return [
        f"head={head.lemma}",
        f"head+ending={head.lemma}/{ending}{comma}",
        f"ending={ending}{comma}",
        f"tail={ending[-2:]}",
        f"comma={comma}",
    ]


def _kind(phrase: Phrase) -> str:
    """Its sort of word, its last particle or inflection, and its punctuation: noun/は、"""
    mark = phrase.tokens[-1]
    if mark.surface in _SENTENCE_ENDS:
        return mark.surface
    last = next((token for token in reversed(phrase.tokens) if token.pos not in ("補助記号", "空白")), mark)
    is_condition = phrase.tokens[phrase.content - 1].lemma in _CONDITIONS
    sort = "condition" if is_condition else "predicate" if phrase.is_predicate else "noun"
    tail = last.surface if last.pos in ("助詞", "接続詞") else last.form[:2]
    return f"{sort}/{tail}{'、' * phrase.has_comma}"


def _closes(phrase: Phrase) -> bool:
    """Whether a part could end with it."""
    last = phrase.tokens[-1]
    is_marked = last.detail in _CLAUSE_PARTICLES and last.surface != "て"
    if is_marked or last.surface in _SENTENCE_ENDS or last.form.startswith("仮定形"):
        return True
    is_condition = phrase.tokens[phrase.content - 1].lemma in _CONDITIONS
    return phrase.has_comma and (is_condition or phrase.ending.endswith(("は", "も", "ば", "ら", "と", "が", "ので")))
