"""The Kyoto corpora's KNP format. Each nominal base phrase (基本句) is a mention, with the compound that it ends."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from jobun.japanese.span import Span
from jobun.resolver.coreference.documents import Document, Word, group
from jobun.resolver.coreference.formats.brackets import fault
from jobun.resolver.coreference.formats.tags import as_pronoun

_UNIT = re.compile(r"([*+]) (?:\d+ )?(-?\d{1,9})([DPAI])(?: |$)")
# =≒ links things that are related, not the same.
_LINK = re.compile(r'<rel type="=構?"[^>]*? sid="([^"]+)" (?:id|tag)="(\d{1,9})"')
_NAME = re.compile(r"<NE:([A-Z]+):")
_POS = {"名詞": "noun", "未定義語": "noun", "指示詞": "pronoun", "動詞": "verb", "形容詞": "adjective"}
_POS |= {"助詞": "adposition", "特殊": "mark", "数詞": "number", "名詞性名詞接尾辞": "noun", "名詞性名詞助数辞": "noun"}
_POS |= dict.fromkeys(("人名", "地名", "組織名", "固有名詞"), "name")
_NOMINAL = ("noun", "name", "pronoun", "number")


@dataclass(slots=True)
class _BasePhrase:
    sentence: str
    number: int
    line: int
    governor: int
    dependency: str
    compound: int
    """The first word of its 文節."""
    links: list[tuple[str, int]]
    words: list[int] = field(default_factory=list)


def read_knp(lines: list[str], path: Path) -> list[Document]:
    """A sentence's id starts with its document's: 950101003-001, w201106-0000060050-1, wiki00010002-00-01."""
    name, named = "", []
    for number, line in enumerate(lines, 1):
        if line.startswith("# S-ID:"):
            name = re.sub(r"(-\d{1,3})+$", "", _sentence_id(line))
        if name and line.strip():
            named.append((name, number, line))
    runs = groupby(named, key=lambda row: row[0])
    return [_document(name, [row[1:] for row in rows], path) for name, rows in runs]


def _sentence_id(line: str) -> str:
    return line.removeprefix("# S-ID:").partition(" ")[0]


def _document(name: str, lines: list[tuple[int, str]], path: Path) -> Document:
    words: list[Word] = []
    phrases: list[_BasePhrase] = []
    sentence, sentence_id, first, compound = -1, "", 0, 0
    for number, line in lines:
        if line.startswith("# S-ID:"):
            sentence, sentence_id, first = sentence + 1, _sentence_id(line), len(phrases)
        elif (unit := _UNIT.match(line)) and unit[1] == "*":
            compound = len(words)
        elif unit:
            links = [(target, int(index)) for target, index in _LINK.findall(line)]
            position = len(phrases) - first
            phrases.append(_BasePhrase(sentence_id, position, number, int(unit[2]), unit[3], compound, links))
        elif line.strip() != "EOS":
            if line.count(" ") < 6 or len(phrases) == first:
                raise fault(path, number, "neither a KNP phrase line nor a word within a base phrase")
            phrases[-1].words.append(len(words))
            words.append(_word(line, sentence, number))
    by_id = {(phrase.sentence, phrase.number): phrase for phrase in phrases if phrase.words}
    _attach(by_id, words)
    return Document(name, tuple(words), group(_mentions(by_id, words)), origin=f"{path}, line {lines[0][0]}")


def _word(line: str, sentence: int, number: int) -> Word:
    form, _, lemma, pos, _, detail, *_ = line.split(" ")
    name = found[1].lower() if (found := _NAME.search(line)) else ""
    coarse = _POS.get(detail) or _POS.get(pos, "other")
    return as_pronoun(Word(form, sentence, number, lemma, coarse, semantic_class=name))


def _head(phrase: _BasePhrase, words: list[Word]) -> int:
    return next((index for index in reversed(phrase.words) if words[index].pos in _NOMINAL), phrase.words[0])


def _attach(phrases: dict[tuple[str, int], _BasePhrase], words: list[Word]) -> None:
    """A phrase's relation is its particles, or else its kind of dependency."""
    for phrase in phrases.values():
        head, governor = _head(phrase, words), phrases.get((phrase.sentence, phrase.governor))
        for index in phrase.words:
            words[index] = words[index]._replace(head=head)
        particles = "".join(words[index].form for index in phrase.words if words[index].pos == "adposition")
        relation = particles or (phrase.dependency if governor else "root")
        words[head] = words[head]._replace(head=_head(governor, words) if governor else -1, relation=relation)


def _mentions(phrases: dict[tuple[str, int], _BasePhrase], words: list[Word]) -> list[tuple[tuple[str, int], Span]]:
    parent = {key: key for key in phrases}

    def root(key: tuple[str, int]) -> tuple[str, int]:
        while parent[key] != key:
            key = parent[key]
        return key

    for key, phrase in phrases.items():
        for target in filter(phrases.__contains__, phrase.links):
            parent[root(key)] = root(target)
    mentions = []
    for key, phrase in phrases.items():
        if words[head := _head(phrase, words)].pos in _NOMINAL:
            start = next(index for index in range(phrase.compound, head + 1) if words[index].pos != "mark")
            mentions.append((root(key), Span(start, head + 1)))
    return mentions
