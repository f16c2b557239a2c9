"""Walks from a starting place through the steps of one position, and between the ends of a range."""

from itertools import pairwise

from jobun.resolver.address import THIS_LAW, Address, Level
from jobun.resolver.model import State
from jobun.resolver.outline import Outline, Siblings, order_of, unit_of
from jobun.resolver.positions import EACH, IROHA, Form, Step, Way

MOST_MEMBERS = 250
"""A longer range or 各号 is kept as one target, so that the links stay in proportion to the text."""


def walk(outline: Outline, start: Address, form: Form) -> list[Address]:
    """The places that a position names. For 同条 and its like, `start` is the place that was recalled."""
    if form.divisions:
        return _divisions(outline, start, form.divisions)
    places = [start]
    if form.appendix:
        places = [_appendix(outline, start, form.appendix)]
    elif form.article:
        places = _articles(outline, start, form.article)
    if form.paragraph and not form.appendix and places:
        places = [found for place in places[:8] for found in _paragraphs(outline, place, form.paragraph)]
    if form.item and not form.table and places:
        if form.appendix and not places[0].appendix:
            return places
        places = [found for place in places[:8] for found in _items(outline, place, form.item)]
    if form.subitems and not form.table:
        if form.top is Level.SUBITEM:
            return _bare_subitems(outline, start, form.subitems)
        places = [place._replace(subitems=form.subitems) for place in places]
    # の表 or 後段 after something that is no position names no place.
    return places if not places or places[0].key else []


def members(outline: Outline, first: Address, last: Address) -> list[Address] | None:
    """Every place from one to another; None where only another law can tell, or there are too many."""
    if first.law != last.law or first.scope != last.scope:
        return [first, last]
    if first.article == last.article and first.appendix == last.appendix:
        if first.paragraph != last.paragraph:
            numbers = range((first.paragraph or 1) + 1, last.paragraph)
            if len(numbers) > MOST_MEMBERS:
                return None
            return [first, *(Address(first.law, first.scope, first.article, number) for number in numbers), last]
        if first.item == last.item and first.subitems and last.subitems:
            return _subitems_between(first, last)
    if first.law is not THIS_LAW:
        return None
    if first.article != last.article:
        keys = _articles_between(outline, first, last)
        inner = [Address(THIS_LAW, first.scope, key) for key in keys or ()]
    elif first.appendix != last.appendix:
        keys = _between(outline.appendices(first.scope), first.appendix, last.appendix)
        inner = [Address(THIS_LAW, first.scope, appendix=key) for key in keys or ()]
    elif first.item:
        keys = _between(outline.items(first.paragraph_key).under(""), first.item, last.item)
        inner = [first._replace(item=key, subitems=()) for key in keys or ()]
    else:
        keys = _between(outline.divisions_beside(first.division), first.division, last.division)
        inner = [Address(division=key) for key in keys or ()]
    return None if keys is None else [first, *_not_deleted(outline, inner), last]


def _not_deleted(outline: Outline, places: list[Address]) -> list[Address]:
    return [place for place in places if outline.state(place) is not State.DELETED]


def _articles_between(outline: Outline, first: Address, last: Address) -> list[str] | None:
    """An excerpt may leave out a range's ends and still print some of its members."""
    articles = outline.articles(first.scope)
    if outline.is_partial(first.scope) and len(articles.keys) <= MOST_MEMBERS:
        return [key for key in articles.keys if order_of(first.article) < order_of(key) < order_of(last.article)]
    return _between(articles, first.article, last.article)


def _between(siblings: Siblings, first: str, last: str) -> list[str] | None:
    start, end = siblings.place(first), siblings.place(last)
    if start is None or end is None:
        return []
    return siblings.keys[start + 1 : end] if end - start <= MOST_MEMBERS else None


def _subitems_between(first: Address, last: Address) -> list[Address]:
    depth = min(len(first.subitems), len(last.subitems)) - 1
    if first.subitems[0] != last.subitems[0]:
        depth = 0
    start, end = first.subitems[depth], last.subitems[depth]
    labels: list[str] = []
    if start in IROHA and end in IROHA:
        labels = list(IROHA[IROHA.index(start) + 1 : IROHA.index(end)])
    elif order_of(start) and order_of(end):
        labels = [f"({number})" for number in range(order_of(start)[0] + 1, order_of(end)[0])]
    return [first, *(first._replace(subitems=(*first.subitems[:depth], label)) for label in labels), last]


def _neighbours(siblings: Siblings, key: str, step: Step) -> list[str]:
    place = siblings.places.get(key)
    if place is None:
        return []
    if step.way is Way.NEXT:
        return siblings.keys[place + 1 : place + 2]
    count = place if step.way is Way.ALL_BEFORE else step.number
    return siblings.keys[place - count : place] if count <= min(place, MOST_MEMBERS) else []


def _counted(key: str, step: Step, unit: str) -> list[str]:
    """Neighbours by their numbers alone, where the text is not at hand."""
    order = order_of(key)
    if len(order) != 1:
        return []
    return [f"第{number}{unit}" for number in _numbers_beside(order[0], step)]


def _numbers_beside(number: int, step: Step) -> range:
    if step.way is Way.NEXT:
        return range(number + 1, number + 2)
    count = number - 1 if step.way is Way.ALL_BEFORE else step.number
    return range(number - count, number) if count < number and count <= MOST_MEMBERS else range(0)


def _articles(outline: Outline, start: Address, step: Step) -> list[Address]:
    if step.way is Way.NUMBER:
        return [Address(start.law, start.scope, step.key)]
    if not start.article:
        return []
    if step.way in (Way.SAME, Way.THIS):
        return [Address(start.law, start.scope, start.article)]
    if start.law is not THIS_LAW:
        return []  # a branch article may stand between
    keys = _neighbours(outline.articles(start.scope), start.article, step)
    if outline.is_partial(start.scope) and not _unbroken(
        [start.article, *keys] if step.way is Way.NEXT else [*keys, start.article]
    ):
        keys = _counted(start.article, step, "条")
    return [Address(THIS_LAW, start.scope, key) for key in keys]


def _unbroken(keys: list[str]) -> bool:
    numbers = [(order_of(key) or (0,))[0] for key in keys]
    return len(keys) > 1 and all(later - earlier in (0, 1) for earlier, later in pairwise(numbers))


def _paragraphs(outline: Outline, start: Address, step: Step) -> list[Address]:
    if start.appendix:
        return []  # in a table, a 項 is a row
    if step.way is Way.NUMBER:
        return [Address(start.law, start.scope, start.article, step.number)]
    if step.way in (Way.SAME, Way.THIS):
        return [Address(start.law, start.scope, start.article, start.paragraph or 1)]
    if step.way is Way.EACH:
        count = len(outline.paragraphs(start)) if start.law is THIS_LAW else 0
        each = range(1, count + 1) if 0 < count <= MOST_MEMBERS else [0]
        return [Address(start.law, start.scope, start.article, number) for number in each]
    numbers = _numbers_beside(start.paragraph, step) if start.paragraph else ()
    return [Address(start.law, start.scope, start.article, number) for number in numbers]


def _items(outline: Outline, start: Address, step: Step) -> list[Address]:
    law, scope, article, paragraph, _, _, _, appendix = start
    if step.way is Way.NUMBER:
        keys = [step.key]
    elif step.way in (Way.SAME, Way.THIS):
        keys = [start.item] if start.item else []
    elif step.way in EACH:
        keys = outline.items(start.paragraph_key).under("").keys if law is THIS_LAW else []
        if not 0 < len(keys) <= MOST_MEMBERS:
            return [Address(law, scope, article, paragraph, appendix=appendix)]
        return _not_deleted(
            outline, [Address(law, scope, article, paragraph or 1, key, (), "", appendix) for key in keys]
        )
    elif law is THIS_LAW:
        keys = _neighbours(outline.items(start.paragraph_key).under(""), start.item, step)
        if step.way is Way.ALL_BEFORE:
            return _not_deleted(outline, [start._replace(item=key, subitems=(), division="") for key in keys])
        if not keys and outline.is_partial(scope):
            keys = _counted(start.item, step, "号")
    else:
        keys = []
    return [Address(law, scope, article, paragraph or 1, key, (), "", appendix) for key in keys]


def _bare_subitems(outline: Outline, start: Address, labels: tuple[str, ...]) -> list[Address]:
    """イ is a sibling or a child of where it stands, whichever bears such a label."""
    above = start.subitems
    if start.law is THIS_LAW:
        items = outline.items(start.paragraph_key)
        for depth in range(len(above), -1, -1):
            if labels[0] in items.under(start.item + "".join(above[:depth])).places:
                return [start._replace(subitems=above[:depth] + labels)]
        return []
    alike = [depth for depth, label in enumerate(above) if _label_kind(label) == _label_kind(labels[0])]
    return [start._replace(subitems=above[: alike[0] if alike else None] + labels)] if start.item else []


def _label_kind(label: str) -> tuple[bool, bool]:
    return label in IROHA, bool(order_of(label))


def _appendix(outline: Outline, start: Address, step: Step) -> Address:
    if step.way is Way.SAME and not start.appendix:
        return start  # the table within a paragraph
    key = start.appendix if step.way is Way.SAME else step.key
    if start.law is THIS_LAW:
        key = outline.appendix_called(start.scope, key)
    return Address(start.law, start.scope, appendix=key)


def _divisions(outline: Outline, start: Address, steps: tuple[Step, ...]) -> list[Address]:
    first, below = steps[0], "".join(step.key for step in steps[1:])
    unit = unit_of(first.key)
    if first.way is Way.NUMBER:
        keys = [_above(start.division, unit) + first.key]
        if start.law is THIS_LAW and keys[0] not in outline.parents and first.key in outline.parents:
            keys = [first.key]
    elif unit not in start.division:
        keys = []
    else:
        own = _down_to(start.division, unit)
        same = first.way in (Way.SAME, Way.THIS)
        keys = [own] if same else _neighbours(outline.divisions_beside(own), own, first) * (start.law is THIS_LAW)
    return [Address(start.law, division=key + below) for key in keys]


def _above(division: str, unit: str) -> str:
    """The part of a division's key that is above a unit: of 第3章第2節 and 節, 第3章."""
    units = "編章節款目"
    steps = ["第" + step for step in division.split("第")[1:]]
    return "".join(step for step in steps if units.find(unit_of(step)) < units.index(unit))


def _down_to(division: str, unit: str) -> str:
    end = division.find("第", division.index(unit))
    return division if end < 0 else division[:end]
