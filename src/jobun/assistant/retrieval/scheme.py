"""The paragraphs of one scheme. Drafters put its basic rule first, and its amount and its claim soon after."""

import re
from collections.abc import Sequence

from jobun.assistant.points import PointRole
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.sentences import masked
from jobun.resolver.model import Relation

_BEST, _FOLLOWING, _PRECEDING = 6, 30, 25
_SIDES = {
    PointRole.AMOUNT: "[^。]{0,30}(?:の|日|月)額は、",
    PointRole.RULE: "[^。]{0,30}(?:を受けることができる[^。、]{1,8}は、|(?:存続|支給)期間は、|支給する日数)",
    PointRole.PROCEDURE: "[^。]{0,40}(?:ようとする[^。]{0,12}は|(?:請求|申出|申請)は)、[^。]*なければならない",
}
_AS_A_WHOLE = "」?(?:の?制度)?(?:について|って|とは|という|を|の(?:こと|概要|仕組み|しくみ|全体))"
_APPLICATION = re.compile("(?:請求|申請|申込|申出)書")
_GRANTS = re.compile("(?:に(?:対し|は)?、?|として、?[^。]*|を)支給する。")


def basic_rule(ranked: Sequence[Entry], question: str, shelf: Shelf) -> Entry:
    """The paragraph that grants the benefit asked about, else the earliest of the best in one article."""
    best = ranked[0]
    near = [
        one
        for one in ranked[:_BEST]
        if _lie_together(one, best) and one.provision.article_key == best.provision.article_key
    ]
    granting = (one for one in _around(best, _PRECEDING, 0, shelf) if _grants(one, question))
    return next(granting, None) or min(near, key=lambda one: one.id)


def sides_of(rule: Entry, shelf: Shelf) -> dict[PointRole, Entry]:
    """Its amount, who receives it or for how long, and how to claim it, where the law has them."""
    name, found = scheme_name(rule), dict[PointRole, Entry]()
    for entry in _around(rule, -1, _FOLLOWING, shelf):
        opening = masked(entry.provision.text[:600]).replace("＿", "")
        is_of_it = entry.provision.article_key == rule.provision.article_key or (name and name in opening[:40])
        found |= {
            role: entry for role, side in _SIDES.items() if is_of_it and role not in found and re.match(side, opening)
        }
    if PointRole.PROCEDURE not in found:
        links = shelf.backlinks(rule, (Relation.FILLS, Relation.CITES), 40)
        orders = shelf.fetch([link.source for link in links if link.law.title.startswith(rule.law.title + "施行")])
        forms = [one for one in orders if _APPLICATION.search(one.provision.text[:400]) and one.provision.number == 1]
        if form := next((one for one in forms if _opens_by_citing(one, rule)), None):
            found[PointRole.PROCEDURE] = form
    return {role: found[role] for role in _SIDES if role in found}


def _opens_by_citing(order: Entry, rule: Entry) -> bool:
    """A form for something else may cite the rule in passing, far into its text."""
    return any(
        one.position.start < 30
        for one in order.links.references
        for target in one.targets
        if target.provision.startswith(rule.provision.article_key)
    )


def _around(entry: Entry, before: int, after: int, shelf: Shelf) -> list[Entry]:
    whole = shelf.entries(entry.law)
    place = entry.id - whole[0].id
    return [one for one in whole[max(0, place - before) : place + after + 1] if _lie_together(one, entry)]


def _lie_together(one: Entry, other: Entry) -> bool:
    return (one.law, one.provision.scope, one.provision.division) == (
        other.law,
        other.provision.scope,
        other.provision.division,
    )


def is_asked_about(rule: Entry, question: str) -> bool:
    """Its scheme as a whole, and not one side of it: 老齢基礎年金の繰下げについて."""
    name = scheme_name(rule)
    return len(name) > 2 and bool(re.search(re.escape(name) + _AS_A_WHOLE, question))


def _grants(entry: Entry, question: str) -> bool:
    return (
        entry.provision.number == 1 and is_asked_about(entry, question) and bool(_GRANTS.search(entry.provision.text))
    )


def scheme_name(rule: Entry) -> str:
    """Of the benefit or right: its first sentence's subject, or what it grants."""
    plain = masked(rule.provision.text[:600]).replace("＿", "")
    found = re.match("([一-龥]{3,}(?:金|手当|給付))は、", plain) or re.search("([一-龥]{3,})を支給する。", plain)
    return found[1] if found else rule.provision.caption.partition("の")[0]
