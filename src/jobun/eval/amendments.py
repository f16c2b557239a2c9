"""Amends a law at random as a drafter would, and knows from the edit itself what each reference should reach."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from jobun.japanese.numerals import to_kanji
from jobun.japanese.span import Span
from jobun.resolver.model import Links, State
from jobun.resolver.outline import order_of
from jobun.statute.builder import LawBuilder, TextBuilder
from jobun.statute.model import MAIN, Law, Provision

LEVELS = ("article", "paragraph", "item")
_WORD = re.compile("(?<=[ぁ-ん、])(?![第前次同各附別及又並若本法])[一-龥]{2,4}(?=[をのにがは])")
_NEW_WORDS = ("協議会", "電磁的記録", "事業計画", "管理責任者", "届出書")
_PLAIN = re.compile("(?:第[一二三四五六七八九十百千]+[条項号](?:の[二三四五六七八九十]+)*)+")


@dataclass(eq=False)
class Mark:
    """A reference of the old text. Its span follows the edits of its line."""

    span: Span
    targets: list["Unit"]


@dataclass(eq=False)
class Unit:
    """An article, a paragraph, an item or a sub-item."""

    level: str
    label: str
    """第5条の2, 第3号 or イ; a paragraph has none, being numbered by its place."""
    text: str = ""
    caption: str = ""
    division: str = ""
    children: list["Unit"] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    key: str = ""
    """As last built; empty once it is gone."""
    paragraph: str = ""
    offset: int = 0

    def walk(self) -> Iterator["Unit"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def replace(self, span: Span, words: str) -> None:
        self.text = self.text[: span.start] + words + self.text[span.end :]
        for mark in self.marks:
            growth = len(words) - span.length
            mark.span = Span(*(edge + growth * (edge >= span.end) for edge in mark.span))


class Manuscript:
    """The main provisions of a law, without their tables, in a form that can be edited."""

    def __init__(self, law: Law) -> None:
        self._law = law
        self.articles: list[Unit] = []
        for provision in law.provisions:
            if provision.scope == MAIN and provision.article:
                if not self.articles or self.articles[-1].label != provision.article:
                    self.articles.append(Unit("article", provision.article, "", provision.caption, provision.division))
                self.articles[-1].children.append(_paragraph(provision))

    def units(self) -> list[Unit]:
        return [unit for article in self.articles for unit in article.walk()]

    def build(self) -> Law:
        builder, titles, opened = LawBuilder(), {one.key: one.title for one in self._law.divisions}, set()
        for article in self.articles:
            steps = [f"第{step}" for step in article.division.split("第")[1:]]
            for depth, step in enumerate(steps, 1):
                if (key := "".join(steps[:depth])) not in opened:
                    opened.add(key)
                    builder.open_division(step, titles.get(key, ""))
            article.key = article.label
            for number, paragraph in enumerate(article.children, 1):
                text = TextBuilder()
                text.add_lead(paragraph.text)
                paragraph.key = paragraph.paragraph = f"{article.label}第{number}項"
                _add_items(paragraph, text, 0)
                builder.add_paragraph(article.label, number, text, article.caption)
        return builder.build(self._law.info)

    def mark(self, law: Law, links: tuple[Links, ...]) -> None:
        """Notes each reference into the law itself, from the links of the text as last built."""
        units = {unit.key: unit for unit in self.units()}
        references = {provision.key: own.references for provision, own in zip(law.provisions, links, strict=True)}
        for unit in units.values():
            for reference in references.get(unit.paragraph, ()):
                span = reference.position.shifted(-unit.offset)
                own = [target for target in reference.targets if not target.law and target.state is State.FOUND]
                targets = [units[target.provision] for target in own if target.provision in units]
                if targets and 0 <= span.start < len(unit.text):
                    unit.marks.append(Mark(span, targets))

    def amend(self, level: str, action: str, chance: random.Random, *, reword: bool) -> bool:
        """Inserts, deletes or moves one unit, and renumbers. False if the law has no place for that."""
        holders = [unit.children for unit in self.units() if unit.children and unit.children[0].level == level]
        rows = [row for row in ([self.articles] if level == "article" else holders) if len(_plain(row)) > 2]
        # Where nothing is cited, nothing would be tested.
        cited = {target for unit in self.units() for mark in unit.marks for target in mark.targets}
        if not (rows := [row for row in rows if level == "article" or not cited.isdisjoint(row)]):
            return False
        row = chance.choice(rows)
        place = chance.choice(_plain(row))
        if action == "insert":
            unit = _copy(chance.choice([one for other in rows for one in other]), chance)
            unit.label, unit.division = row[place].label, row[place].division
        else:
            unit = row.pop(place)
            _renumber(row[place:], -1)
        if action == "delete":
            for gone in unit.walk():
                gone.key = ""
            return True
        if action == "move":
            # One paragraph or item in four goes to another article.
            row = chance.choice(rows) if chance.random() < 0.25 else row
            place = chance.choice([other for other in _plain(row) if other != place])
            unit.label, unit.division = row[place].label, row[place].division
            if reword:
                _reword(unit, chance)
        _renumber(row[place:], 1)
        row.insert(place, unit)
        return True

    def mend(self, old_keys: dict[Unit, str], chance: random.Random) -> None:
        """Gives half of the plainly numbered references their new numbers. Keys must be those of the amended text."""
        for unit in self.units():
            for mark in unit.marks:
                words, (target, *others) = mark.span.of(unit.text), mark.targets
                is_plain = not others and target.key and _PLAIN.fullmatch(words)
                if is_plain and words == _in_kanji(old_keys[target]) and chance.random() < 0.5:
                    unit.replace(mark.span, _in_kanji(target.key))


def _paragraph(provision: Provision) -> Unit:
    path = [(Unit("paragraph", "", provision.lead.of(provision.text)), "")]
    for item in provision.items:
        del path[item.depth + 1 :]
        label = item.key.removeprefix(path[-1][1])
        unit = Unit("subitem" if item.depth else "item", label, item.body.of(provision.text))
        path[-1][0].children.append(unit)
        path.append((unit, item.key))
    return path[0][0]


def _add_items(holder: Unit, text: TextBuilder, depth: int) -> None:
    for unit in holder.children:
        text.add_item(
            depth, unit.label, unit.label if depth else re.sub("[第号]", "", _in_kanji(unit.label)), unit.text
        )
        unit.key, unit.paragraph, unit.offset = holder.key + unit.label, holder.paragraph, text.items[-1].body.start
        _add_items(unit, text, depth + 1)


def _plain(row: list[Unit]) -> list[int]:
    """The places of those that are no branch and have none, and so can come and go alone."""
    labels = [unit.label for unit in row] + [""]
    return [place for place in range(len(row)) if "の" not in labels[place] + labels[place + 1]]


def _renumber(units: list[Unit], step: int) -> None:
    for unit in units:
        if unit.label:
            unit.label = re.sub("[0-9]+", str(order_of(unit.label)[0] + step), unit.label, count=1)


def _copy(model: Unit, chance: random.Random) -> Unit:
    """New text is modelled on a provision of the law, references and all, which makes a look-alike."""
    caption = model.caption and f"{chance.choice(_NEW_WORDS)}の{model.caption}"
    unit = Unit(model.level, model.label, model.text and f"{chance.choice(_NEW_WORDS)}に係る{model.text}", caption)
    _reword(unit, chance)
    unit.children = [_copy(child, chance) for child in model.children]
    return unit


def _reword(top: Unit, chance: random.Random) -> None:
    """Replaces about one noun in four, and adds a sentence with a reference of its own."""
    for unit in top.walk():
        for word in reversed(list(_WORD.finditer(unit.text))):
            span = Span(*word.span())
            if chance.random() < 0.25 and not any(mark.span.overlaps(span) for mark in unit.marks):
                unit.replace(span, chance.choice(_NEW_WORDS))
        if unit.level == "paragraph" and unit.text.endswith("。") and chance.random() < 0.5:
            unit.text += f"この場合においては、第{to_kanji(chance.randint(1, 9))}条の例による。"


def _in_kanji(key: str) -> str:
    return re.sub("[0-9]+", lambda number: to_kanji(int(number[0])), key)
