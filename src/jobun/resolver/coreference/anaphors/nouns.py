"""The nouns of a paragraph, and the phrase that each one ends."""

import re
from bisect import bisect_left
from typing import NamedTuple

from jobun.japanese.sentences import brackets
from jobun.japanese.span import Span
from jobun.japanese.words import Token, tokenize

COORDINATORS = ("又は", "及び", "若しくは", "並びに", "その他")
ADVERBIAL = re.compile("^(とき|ところ|ため|場合|ほか|うち|際|限り|うえ|上|後|間|こと|ごと|外|いとま|以下|それぞれ|旨)$")
_NOMINAL = ("名詞", "接頭辞", "接尾辞", "記号", "形状詞")
_ENDING = re.compile(
    "について[は]?|に対し|に対する|において[は]?|にあ[つっ]ては|であ[つっ]て|である|に係る|による|により|に関[しす]"
    "|に規定する|とは|には|として|から|まで|又は|及び|若しくは|並びに|その他|のうち|の規定|[はがをにのとでも、。」）]"
)
_ASIDE = ("（", "(")
_LONGEST_PHRASE = 200
_KANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1)))


class Noun(NamedTuple):
    span: Span
    text: str
    ending: str
    """The particle that follows it and any parenthesis after it; する for a verbal noun."""
    ending_at: int
    verb: str
    """The verb that follows at once."""
    aside: int
    """Where the innermost parenthesis around it opens, or -1."""


class Paragraph:
    """A text's words and nouns."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _with_whole_coordinators(text, tokenize(text))
        self._starts = [token.start for token in self.tokens]
        asides = [span for span in brackets(text) if text[span.start] in _ASIDE]
        self.aside_ends = dict(asides)
        self._aside_starts = {end: start for start, end in asides}
        self._asides = [-1] * (len(text) + 1)
        for start, end in asides:
            self._asides[start + 1 : end] = [start] * (end - start - 1)
        self.nouns = [self.noun(span) for span in self._runs()]

    def aside_at(self, offset: int) -> int:
        return self._asides[offset]

    def tokens_from(self, offset: int, count: int) -> list[Token]:
        first = bisect_left(self._starts, offset)
        return self.tokens[first : first + count]

    def past_asides(self, offset: int) -> int:
        while offset in self.aside_ends:
            offset = self.aside_ends[offset]
        return offset

    def noun(self, span: Span) -> Noun:
        after = self.past_asides(span.end)
        particle = found[0] if (found := _ENDING.match(self.text, after)) else ""
        following = self.tokens_from(after + len(particle), 2)
        if not particle and following and following[0].lemma == "為る":
            particle = "する"
        return Noun(span, span.of(self.text), particle, after, verb_of(following), self._asides[span.start])

    def _runs(self) -> list[Span]:
        runs: list[Span] = []
        for token in self.tokens:
            if token.pos not in _NOMINAL and token.surface not in ("・", "何人"):
                continue
            start = token.start + (2 if token.surface.startswith("当該") else 0)
            if runs and runs[-1].end == start:
                runs[-1] = Span(runs[-1].start, token.end)
            elif start < token.end:
                runs.append(Span(start, token.end))
        return runs

    def phrase(self, head: Span, whole_list: bool) -> Span:
        """The noun with its modifiers, and with the earlier members of a list that it closes."""
        start, in_clause, in_list = head.start, False, False
        index = bisect_left(self._starts, start) - 1
        while index >= 0 and head.start - start < _LONGEST_PHRASE:
            token, right = self.tokens[index], self.tokens[index + 1]
            if token.end in self._aside_starts:
                index = bisect_left(self._starts, self._aside_starts[token.end]) - 1
                continue
            if token.surface in COORDINATORS:
                if not (whole_list or in_clause or token.surface == "その他"):
                    break
                in_list = True
            elif token.detail == "読点":
                joins_verbs = in_clause and right.surface in COORDINATORS and self._is_verb(index - 1)
                if not (joins_verbs or ((in_list or whole_list) and self._is_member(index - 1))):
                    break
            elif _ends_phrase(token, in_clause):
                break
            else:
                in_clause = in_clause or token.pos in ("動詞", "形容詞", "助動詞")
                start = start if token.pos in ("助詞", "助動詞") or self._is_bound(index) else token.start
            index -= 1
        return Span(start, head.end)

    def _is_bound(self, index: int) -> bool:
        """A verb that only completes the word before it, as in により and である, cannot open a phrase."""
        return self._is_verb(index) and not self.tokens[index].surface.strip(_KANA)

    def _is_verb(self, index: int) -> bool:
        return index >= 0 and self.tokens[index].pos in ("動詞", "助動詞")

    def _is_member(self, index: int) -> bool:
        """Whether the word before a comma is one of a list of nouns."""
        while index >= 0 and self.tokens[index].end in self._aside_starts:
            index = bisect_left(self._starts, self._aside_starts[self.tokens[index].end]) - 1
        token = self.tokens[max(index, 0)]
        return token.surface == "まで" or (token.pos in _NOMINAL and not ADVERBIAL.match(token.surface))


def _with_whole_coordinators(text: str, tokens: list[Token]) -> list[Token]:
    """The analyser may read 又は as 又 and は, and 及び as a verb."""
    ends = {found.start(): found.end() for found in re.finditer("|".join(COORDINATORS), text)}
    whole: list[Token] = []
    for token in tokens:
        if end := ends.get(token.start):
            word = text[token.start : end]
            whole.append(Token(token.start, end, word, word, "接続詞", "", "*", ()))
        elif not whole or token.end > whole[-1].end:
            whole.append(token._replace(start=max(token.start, whole[-1].end)) if whole else token)
    return whole


def _ends_phrase(token: Token, in_clause: bool) -> bool:
    if token.pos in ("補助記号", "空白"):
        return token.surface != "・"
    if token.detail == "係助詞" or token.surface in ("とき", "場合"):
        return True
    if in_clause:
        return False
    if token.pos in ("動詞", "形容詞", "助動詞"):
        return not token.form.startswith(("連体形", "終止形"))
    return token.pos in ("副詞", "接続詞") or (token.pos == "助詞" and token.surface not in ("の", "から", "まで"))


def verb_of(tokens: list[Token]) -> str:
    """The verb that these words start with: 定める, or 作成 of 作成する."""
    if tokens and (tokens[0].pos == "動詞" or (len(tokens) > 1 and tokens[1].lemma == "為る")):
        return tokens[0].lemma
    return ""
