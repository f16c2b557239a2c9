"""Phrases (文節) and what each depends on. Legal drafting is regular and head-final, so rules suffice."""

from dataclasses import dataclass, field

from jobun.japanese.sentences import parentheses
from jobun.japanese.span import Span
from jobun.japanese.words import Token, tokenize

_FUNCTION = frozenset({"助詞", "助動詞", "補助記号", "空白"})
_PREDICATES = frozenset({"動詞", "形容詞"})
_NOUNS = frozenset({"名詞", "接頭辞", "接尾辞", "形状詞", "記号"})
_COORDINATORS = frozenset({"又は", "及び", "若しくは", "並びに", "且つ", "又"})
# The verbs of に関する, による, について, に対し, をもつて: they work as particles.
_PARTICLE_VERBS = frozenset(
    {"関する", "よる", "因る", "つく", "付く", "対する", "おく", "於く", "係る", "おける", "於ける"}
)
_CONDITIONS = frozenset({"時", "とき", "場合"})


@dataclass(frozen=True, slots=True)
class Phrase:
    span: Span
    """With its particles, punctuation and any parenthesis in or after it."""
    tokens: tuple[Token, ...]
    """Without what stands in parentheses."""
    content: int
    """How many of the tokens come before its particles and endings."""
    head: int
    """The index of the phrase it depends on; -1 at the end of a sentence."""
    words: str = field(init=False)
    ending: str = field(init=False)
    """Its particles and auxiliaries, without punctuation."""

    def __post_init__(self) -> None:
        rest = [token.surface for token in self.tokens[self.content :] if token.pos not in ("補助記号", "空白")]
        object.__setattr__(self, "words", "".join([token.surface for token in self.tokens[: self.content]]))
        object.__setattr__(self, "ending", "".join(rest))

    @property
    def has_comma(self) -> bool:
        return self.tokens[-1].detail == "読点"

    @property
    def is_predicate(self) -> bool:
        return _is_predicate(self.tokens, self.content)


def phrases(text: str, within: Span | None = None) -> list[Phrase]:
    """The phrases of the text or of a span of it. To look inside a parenthesis, pass its inside as the span."""
    start, end = within or (0, len(text))
    groups = _chunk(_tokens_outside_parentheses(text, Span(start, end)))
    contents = [_content_length(group) for group in groups]
    heads = _attach(groups, contents)
    starts = [group[0].start for group in groups] + [end]
    return [
        Phrase(_trimmed(text, starts[index], starts[index + 1]), tuple(group), contents[index], heads[index])
        for index, group in enumerate(groups)
    ]


def _trimmed(text: str, start: int, end: int) -> Span:
    return Span(start, start + len(text[start:end].rstrip()))


def _tokens_outside_parentheses(text: str, within: Span) -> list[Token]:
    """Analysed with the parentheses taken out, so that 者（…）は reads as 者は."""
    piece = within.of(text)
    offsets: list[int] = []
    done = 0
    for aside in parentheses(piece, narrow=True, in_quotes=True):
        offsets += range(done, aside.start)
        done = aside.end
    if not done:
        return tokenize(text, within)
    offsets += range(done, len(piece))
    return [
        Token(within.start + offsets[token.start], within.start + offsets[token.end - 1] + 1, *token[2:])
        for token in tokenize("".join(piece[offset] for offset in offsets))
    ]


def _chunk(tokens: list[Token]) -> list[list[Token]]:
    groups: list[list[Token]] = []
    for token in tokens:
        if groups and _continues(groups[-1], token):
            groups[-1].append(token)
        elif token.pos != "空白":
            groups.append([token])
    return groups


def _continues(group: list[Token], token: Token) -> bool:
    last = group[-1]
    if last.detail == "括弧開":
        return True
    if token.pos in _FUNCTION:
        return token.detail != "括弧開"
    if token.lemma in _COORDINATORS:
        return last.pos not in ("補助記号", "空白")
    if last.pos == "接頭辞" or (token.pos == "接尾辞" and last.pos not in _FUNCTION):
        return True
    if token.pos in _NOUNS:
        return last.surface == "・" or (last.pos in _NOUNS and last.surface != "当該")
    if token.pos in _PREDICATES and last.surface == "に" and token.lemma in _PARTICLE_VERBS:
        return True
    is_auxiliary = token.detail == "非自立可能"
    follows_verb = last.detail == "接続助詞" or last.pos in _PREDICATES or last.surface in ("で", "は")
    return is_auxiliary and (last.pos in _NOUNS or (follows_verb and _is_predicate(group, _content_length(group))))


def _content_length(group: list[Token]) -> int:
    for index, token in enumerate(group[1:], 1):
        is_function = token.pos in _FUNCTION and token.surface != "・"
        if is_function or token.lemma in _COORDINATORS or (token.pos in _PREDICATES and token.detail == "非自立可能"):
            return index
    return len(group)


def _is_predicate(group: tuple[Token, ...] | list[Token], content: int) -> bool:
    if group[content - 1].pos in _PREDICATES:
        return True
    return content < len(group) and group[content].pos in ("動詞", "形容詞", "助動詞")


def _attach(groups: list[list[Token]], contents: list[int]) -> list[int]:
    """One pass from the right, remembering the nearest predicate, clause end and sentence end."""
    heads = [-1] * len(groups)
    predicate = clause_end = sentence_end = -1
    for index in range(len(groups) - 1, -1, -1):
        group, content = groups[index], contents[index]
        if index == len(groups) - 1 or group[-1].detail == "句点" or "\n" in group[-1].surface:
            predicate = clause_end = sentence_end = index
            continue
        comma, verbal = group[-1].detail == "読点", _is_predicate(group, content)
        last = group[-2] if comma and len(group) > 1 else group[-1]
        if comma and (last.surface == "は" or group[content - 1].lemma in _CONDITIONS):
            heads[index] = sentence_end
        elif _modifies_next(last, comma):
            heads[index] = index + 1
        else:
            heads[index] = clause_end if comma else predicate
        if verbal:
            predicate = index
            following = groups[index + 1]
            if comma or following[0].lemma in _CONDITIONS:
                clause_end = index
    return heads


def _modifies_next(last: Token, comma: bool) -> bool:
    """Adnominal forms, and the members of a list of nouns."""
    if last.lemma in _COORDINATORS or last.pos in _NOUNS or last.pos == "連体詞" or last.surface in ("の", "や"):
        return True
    return not comma and last.form.startswith(("連体形", "終止形"))
