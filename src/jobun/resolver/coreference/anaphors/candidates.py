"""An anaphor's candidate antecedents, and their features."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from jobun.japanese.data_files import rows
from jobun.japanese.span import Span
from jobun.learning import Features
from jobun.resolver.coreference.anaphors.collocations import Collocations
from jobun.resolver.coreference.anaphors.finding import Kind
from jobun.resolver.coreference.anaphors.nouns import ADVERBIAL, COORDINATORS, Noun, Paragraph, verb_of

_NEAR, _FAR, _LEAD = 45, 400, 25
_SUFFIX = re.compile("以[前後内外上下降]|[内中前後分上]|ごと")
_RELATIVE_SUFFIX = re.compile(f"(?<=..)({_SUFFIX.pattern})$")
_DATE = re.compile("[元一二三四五六七八九十〇0-9０-９](年度?|月|日)$")
_CLASSES = {name: re.compile(f"({'|'.join(ends.split())})等?$") for name, ends in rows("anaphor-classes.tsv")}
_OPENING = re.compile(f"({'|'.join(COORDINATORS)}|[（。、は])$")
_PARTICLE = re.compile("に対し|について|により|に係る|に[準類相代基]|[をにのとがはも]|から|[）。]")


class Site:
    """One anaphor in its paragraph."""

    def __init__(self, paragraph: Paragraph, kind: Kind, span: Span) -> None:
        self.paragraph, self.kind, self.span = paragraph, kind, span
        text = paragraph.text
        self.plural = span.of(text) == "これら"
        self._before = bisect_right(paragraph.nouns, span.start, key=lambda noun: noun.span.end)
        self._particle = found[0] if (found := _PARTICLE.match(text, span.end)) else ""
        self._opening = found[0] if (found := _OPENING.search(text, max(span.start - 4, 0), span.start)) else ""
        self._line = text.rfind("\n", 0, span.start) + 1
        self._lead_end = text.find("\n")
        self._noun_at = span.start + 1 if kind == "同" else span.end + (self.plural and self._particle == "の")
        self.noun = self._own_noun()
        self._following = re.split("[、。（）]|当該", text[self._noun_at : self._noun_at + 40])[0]
        if self.kind != "当該" or (self.noun and _RELATIVE_SUFFIX.search(self._written_noun())):
            self._following = self.noun
        self._first_repeat = text.find(f"当該{self.noun}", 0, span.start) if kind == "当該" and self.noun else -1
        self._verb = self._own_verb()

    def _own_verb(self) -> str:
        """The particle and the kanji of the verb that takes the anaphor: を保存."""
        tokens = self.paragraph.tokens_from(self.span.end + 1, 16)
        for index, token in enumerate(tokens):
            if token.detail == "句点" or self._particle[:1] not in ("を", "に"):
                break
            if verb_of(tokens[index : index + 2]) and (kanji := re.match("[一-龥]{1,2}", token.surface)):
                return self._particle[0] + kanji[0]
        return ""

    def _own_noun(self) -> str:
        """届出 of 当該届出, 日 of 同日, 規定 of これらの規定."""
        if self.kind == "同":
            return self.span.of(self.paragraph.text)[1:]
        if self.kind != "当該" and self._noun_at == self.span.end:
            return ""
        return _RELATIVE_SUFFIX.sub("", self._written_noun())

    def _written_noun(self) -> str:
        nouns = self.paragraph.nouns[self._before : self._before + 2]
        return next((noun.text for noun in nouns if noun.span.start == self._noun_at), "")

    def repeated(self, noun: Noun) -> int:
        """How many characters that end the candidate are repeated after the 当該 or 同."""
        text, end = self.paragraph.text, noun.span.end
        following = self._following
        size = following.rfind(text[end - 1]) + 1
        while size and not text.endswith(following[:size], 0, end):
            size = following.rfind(text[end - 1], 0, size - 1) + 1
        return size

    def candidates(self) -> list[Noun]:
        """Nearest first: the near nouns, those that open the paragraph, and farther ones that hold the same word."""
        nouns, found = self.paragraph.nouns, []
        indices = {*range(max(self._before - _FAR, 0), self._before), *range(min(_LEAD, self._before))}
        for index in sorted(indices, reverse=True):
            noun = nouns[index]
            at = noun.text.rfind(self.noun) if self.noun else -1
            if at >= 0 and self._may_cut(noun.text, size := at + len(self.noun)):
                found.append(self.paragraph.noun(Span(noun.span.start, noun.span.start + size)))
            if self.kind in ("当該", "同") and not self._is_alike(noun) and index < self._before - 8:
                continue
            if at >= 0 or index >= self._before - _NEAR or index < _LEAD or self.kind == "当該":
                found.append(noun)
        return [noun for noun in found if self._may_be(noun)]

    def _may_cut(self, compound: str, size: int) -> bool:
        """A compound may start with the antecedent: 都道府県 of 都道府県知事, but not 国民年 of 国民年金."""
        if size == len(compound) or self.plural:
            return False
        return len(self.noun) > 1 or bool(_DATE.search(compound[:size]) or _SUFFIX.fullmatch(compound[size:]))

    def _may_be(self, noun: Noun) -> bool:
        """An earlier 当該〜 or 同〜 explains nothing to another."""
        text = self.paragraph.text
        if ADVERBIAL.match(noun.text) or (self.kind == "同" and not noun.text.endswith(self.noun)):
            return False
        if self.noun and noun.text.endswith((f"被{self.noun}", f"非{self.noun}", f"曜{self.noun}")):
            return False
        if self.kind in ("これ", "その者"):
            repeats_anaphor = text.endswith(f"これらの{self.noun}", 0, noun.span.end) and bool(self.noun)
            return not repeats_anaphor and not text.endswith("その者", 0, noun.span.end)
        if self._is_derived(noun):
            return False
        starts = (noun.span.start, noun.span.end - self.repeated(noun))
        return not any(text.endswith(("当該", "同") if self.kind == "同" else "当該", 0, start) for start in starts)

    def _is_derived(self, noun: Noun) -> bool:
        """当該年度の前年度 is reckoned from 当該年度, so it cannot be what 当該年度 means."""
        if not 0 <= self._first_repeat < noun.span.start:
            return False
        return f"当該{self.noun}" in self.paragraph.phrase(noun.span, whole_list=False).of(self.paragraph.text)

    def _is_alike(self, noun: Noun) -> bool:
        return noun.text[-1] in self.noun or self.repeated(noun) > 1

    def features(self, nouns: list[Noun], collocations: Collocations) -> list[Features]:
        """A row for each candidate, and a last one for "nothing in this paragraph"."""
        seen = Counter[str]()
        repeats = [self.repeated(noun) if self.kind in ("当該", "同") or self.noun else 0 for noun in nouns]
        described = []
        for noun, repeat in zip(nouns, repeats, strict=True):
            place = self._place(noun)
            match = self._match(noun, repeat, max(repeats))
            traits = {"any": "", "ending": noun.ending, "class": _class_of(noun), "match": match}
            ranks = {name: min(seen[f"{name} {value}"], 3) for name, value in traits.items()}
            if place != "aside":
                seen.update(f"{name} {value}" for name, value in traits.items())
            if self.kind in ("当該", "同"):
                names = list(self._named(noun, place, match, ranks))
            else:
                affinity = f"affinity {self._particle[:1]} {collocations.affinity(noun.text, self._verb)}"
                names = [*self._pronoun(noun, place, match, ranks), affinity]
            described.append(dict.fromkeys(names, 1.0))
        return [*described, dict.fromkeys(self._nothing(), 1.0)]

    def _nothing(self) -> Iterator[str]:
        yield f"{self.kind} none"
        if self._first_repeat >= 0 and self.paragraph.text.find(self.noun) == self._first_repeat + 2:
            # 当該年度 and 当該職員 are often terms of art, with no antecedent from their first use on.
            yield "none from the first use"
        yield f"{self.kind} none {self._particle if self.kind in ('これ', 'その者') else bool(self.noun)}"

    def _place(self, noun: Noun) -> str:
        paragraph, start = self.paragraph, self.span.start
        if noun.aside >= 0 and paragraph.aside_ends[noun.aside] <= start:
            return "aside"
        if noun.span.end <= start < noun.ending_at:
            return "host" if paragraph.aside_at(start) >= 0 and noun.aside != paragraph.aside_at(start) else "aside"
        if noun.span.start < self._line:
            return "lead" if noun.span.start < self._lead_end else "other item"
        if noun.aside != paragraph.aside_at(start):
            return "outside"
        return "earlier sentence" if re.search("。(?![）以])", paragraph.text[noun.ending_at : start]) else "sentence"

    def _match(self, noun: Noun, repeat: int, longest: int) -> str:
        if not self.noun:
            return "longest" if repeat > 1 and repeat == longest else ""
        if self.plural and noun.text.removesuffix("等").endswith(self.noun):
            return "longest"
        if repeat >= len(self.noun):
            return "longest" if repeat == longest else "whole"
        if noun.text[-1] == self.noun[-1]:
            return "tail" if noun.text[-2:] == self.noun[-2:] else "letter"
        return "start" if repeat > 1 else "none"

    def _is_anaphoric(self, noun: Noun) -> bool:
        return self.paragraph.text.endswith(("当該", "その", "これらの"), 0, noun.span.start)

    def _named(self, noun: Noun, place: str, match: str, ranks: dict[str, int]) -> Iterator[str]:
        """For 当該〜 and 同〜, which mostly repeat their antecedent's noun."""
        text, cut = self.paragraph.text, not noun.ending and noun.ending_at == noun.span.end
        yield f"named {match}"
        yield f"{self.kind} {match} rank {ranks['match']}"
        if match == "none":
            return
        yield f"named place {place}"
        if 0 <= self._first_repeat < noun.span.start and place != "sentence":
            yield "named after its first repeat, elsewhere"
        elif 0 <= self._first_repeat < noun.span.start:
            yield "named after its first repeat"
        yield f"{self.kind} ending {noun.ending}"
        yield f"{self.kind} {match} exact {noun.text == self.noun}"
        yield f"{self.kind} cut {cut}"
        yield f"{self.kind} anaphoric {self._is_anaphoric(noun)} {ranks['match'] > 0}"
        yield f"{self.kind} other {text.endswith(('他の', '以外の'), 0, noun.span.start)}"
        yield f"{self.kind} modified {_last_kana(text, noun)}"
        if self.kind == "同":
            yield f"同 date {bool(_DATE.search(noun.text))} {self.noun == '日'}"
            yield f"同 followed by {text[noun.span.end]}"

    def _pronoun(self, noun: Noun, place: str, match: str, ranks: dict[str, int]) -> Iterator[str]:
        kind, kinds, text = self.kind, _class_of(noun), self.paragraph.text
        role = f"{kind}{'ら' * self.plural}{self._particle}"
        between = text[noun.ending_at : self.span.start]
        commas = min(between.count("、"), 4)
        yield f"{kind} place {place}"
        yield f"{role} place {place}"
        yield f"{kind} opening {self._opening} place {place}"
        yield f"{kind} class {kinds}"
        yield f"{role} class {kinds} {self.noun == '者'}"
        yield f"{kind} class {kinds} rank {ranks['class']}"
        yield f"{kind} last {noun.text[-1]}"
        yield f"{kind} word {noun.text[-2:]}"
        yield f"ending {noun.ending}"
        yield f"{kind} ending {noun.ending}"
        yield f"{role} ending {noun.ending}"
        yield f"{role} ending {noun.ending} rank {ranks['ending']}"
        yield f"{kind} ending {noun.ending} class {kinds}"
        yield f"{role} rank {ranks['any']}"
        yield f"{kind} opening {self._opening} rank {ranks['any']}"
        yield f"{kind} commas {commas}"
        yield f"{kind} anaphoric {self._is_anaphoric(noun)}"
        yield f"{kind} modified {_last_kana(text, noun)}"
        yield f"{kind} verb {noun.ending}{noun.verb}"
        yield f"{kind} clause {noun.ending} {self._clause(noun)}"
        yield f"{kind} own verb {self._verb} {noun.ending}"
        yield f"{kind} own verb {self._verb} {noun.text[-2:]}"
        yield f"{kind} topic {noun.ending == 'は' and place == 'sentence' and not _has_object(between)} {kinds}"
        yield f"{kind} list {self._in_list(noun)}"
        if noun.ending == "を" and self._verb and text.startswith(self._verb, noun.ending_at):
            yield "same verb"
        if self.noun:
            yield f"named {match}"
            yield f"pronoun match {match}"
            yield f"pronoun match {match} class {kinds} {self.noun == '者'} {self.noun == '規定'}"
            yield f"pronoun match {match} rank {ranks['match']}"
        if between in COORDINATORS:
            yield "coordinated"
            yield f"coordinated {role} {match} {_last_kana(text, noun) == 'の'}"
        if re.fullmatch(f"の[^、ぁ-ん]+({'|'.join(COORDINATORS)})", between):
            # 危険物の除去及びこれらの処理
            yield f"owner of the coordinated {role} {match}"
        if place == "host":
            yield f"host {noun.span.end + 1 == self.span.start}"
        if self.plural:
            before = text[max(noun.span.start - 12, 0) : noun.span.start]
            yield f"plural list {any(word in before for word in COORDINATORS)}"

    def _in_list(self, noun: Noun) -> str:
        """Whether a list goes on after the candidate, and whether the anaphor's own list starts with it."""
        between = self.paragraph.text[noun.ending_at : self.span.start]
        if noun.ending not in (*COORDINATORS, "、"):
            return "no"
        return "own" if not re.search("[、はをが]", re.sub("|".join(COORDINATORS), "", between)) else "other"

    def _clause(self, noun: Noun) -> str:
        """How the words after the candidate go on: to a comma, to a condition, or into another noun's modifier."""
        for token in self.paragraph.tokens_from(noun.ending_at + len(noun.ending), 12):
            if token.detail in ("読点", "句点") or token.start >= self.span.start:
                return "ends"
            if token.form.startswith("連体形") and (after := self.paragraph.tokens_from(token.end, 1)):
                return "condition" if after[0].surface in ("とき", "場合") else "modifier"
        return "long"


def _has_object(words: str) -> bool:
    return "を" in re.sub("をも[つっ]て|を除", "", words)


def _class_of(noun: Noun) -> str:
    patterns = _CLASSES | {"date": _DATE}
    return next((name for name, pattern in patterns.items() if pattern.search(noun.text)), "thing")


def _last_kana(text: str, noun: Noun) -> str:
    """The letter before it, which tells a verb or の from the start of a phrase."""
    letter = text[noun.span.start - 1] if noun.span.start else "。"
    return letter if letter in "たるのきいな、。「" else ""
