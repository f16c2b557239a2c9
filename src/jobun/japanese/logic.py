"""The logical parts of a legal sentence: topic, requisite, effectuation and exception.

The rules here are only a feature of the recogniser in `parts`, and its baseline.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from jobun.japanese.sentences import SENTENCE, masked
from jobun.japanese.span import Span


class Role(StrEnum):
    TOPIC = "topic"  # 市町村長は、
    REQUISITE = "requisite"  # 届出を受理したときは、 In a question: what is given.
    EFFECT = "effect"  # 報告しなければならない。 In a question: what is asked.
    EXCEPTION = "exception"  # ただし、…


class Part(NamedTuple):
    role: Role
    span: Span


_PROVISO = re.compile("ただし|但し|但シ")
_ASIDE = "(?:（＿*）)?"
_STATUTE_BOUNDARY = re.compile(
    f"(?P<requisite>(?:とき|トキ|場合|限り|間|際){_ASIDE}(?:は|ハ|に|には|に限り|において[はも]?|にあ[つっ]ては|であ[つっ]ても?|でも|も)、"
    "|(?:なければ|あれば|ても|かかわらず)、)|(?<!又)(?<!若しく)(?<!また)は、"
)
_QUESTION_SENTENCE = re.compile(r"[^。?!\s][^。?!]*[。?!]*")
_QUESTION_BOUNDARY = re.compile(
    "(?P<requisite>(?:とき|時|場合|際|後|あと)(?:には|は|に|において|においては|でも|も)?[、,]|(?:とき|場合)(?:には|は|でも)"
    "|(?:ます|です|ません|した|ない|ある|いる|ぬ)(?:が|けど|けれど|ので|から)[、,]?|(?:たら|なら|[けれえせ]ば|ても|ると|たって)(?![ないよ良?。]|$)[、,]?"
    "|(?:にあたって|に際して|ために?|には)[、,])"
    "|(?<!又)(?<!若しく)(?<!また)(?:は[、,]|って[、,]?(?![いもるかくおし]))"
)
INTERROGATIVE = re.compile(
    "何|なに|なん[さねにかがで]|なぜ|いつ|いく[らつ]|どこ|誰|だれ|どの|どん|どう|どれ|どちら|どっち"
)


def statute_parts_by_rules(text: str, within: Span | None = None) -> list[Part]:
    """The parts of each sentence, in order. Every sentence but a ただし書 ends in an effectuation."""
    start, end = within or (0, len(text))
    parts = []
    plain = masked(text[start:end])
    for sentence in SENTENCE.finditer(plain):
        if _PROVISO.match(sentence[0]):
            parts.append(Part(Role.EXCEPTION, Span(*sentence.span())))
        else:
            parts += _cut(plain, Span(*sentence.span()), _STATUTE_BOUNDARY, sentence.end())
    return [Part(role, span.shifted(start)) for role, span in parts] if start else parts


def question_parts_by_rules(question: str) -> list[Part]:
    """What is asked is the effectuation; sentences and clauses that only set the scene are requisites."""
    sentences = [Span(*found.span()) for found in _QUESTION_SENTENCE.finditer(question)]
    asking = [span for span in sentences if INTERROGATIVE.search(span.of(question))] or sentences
    parts = []
    for sentence in sentences:
        if sentence.start < asking[-1].start:
            parts.append(Part(Role.REQUISITE, sentence))
        else:
            word = INTERROGATIVE.search(question, *sentence)
            parts += _cut(question, sentence, _QUESTION_BOUNDARY, word.start() if word else sentence.end - 3)
    return parts


def _cut(text: str, sentence: Span, boundary: re.Pattern[str], last: int) -> list[Part]:
    """Cuts after each boundary that ends by `last`; the rest is the effectuation."""
    parts, done = [], sentence.start
    for found in boundary.finditer(text, *sentence):
        if found.end() <= last and found.end() < sentence.end:
            parts.append(Part(Role.REQUISITE if found["requisite"] else Role.TOPIC, Span(done, found.end())))
            done = found.end()
    return [*parts, Part(Role.EFFECT, Span(done, sentence.end))]
