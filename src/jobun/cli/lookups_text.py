"""The lookups as lines for a terminal."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from jobun.cli.printing import RELATION_NAMES

if TYPE_CHECKING:
    from jobun.index.browsing.lookups import Citing, Contents, Definitions, Penalties, Verification
    from jobun.statute.model import LawInfo

_KINDS = {"criminal": "刑罰", "non_criminal": "過料", "employer": "両罰規定"}


def citing(found: "Citing") -> Iterator[str]:
    yield _citing_summary(found)
    counts, law = {one.law: one.count for one in found.laws}, None
    for paragraph in found.paragraphs:
        if paragraph.law != law:
            law = paragraph.law
            yield f"\n{_name(law, '')}（{counts[law]:,}件）"
        for _, group in groupby(paragraph.references, lambda one: (one.provision, one.relation)):
            words, *others = group
            relation = f"［{RELATION_NAMES[words.relation]}］" if words.relation in RELATION_NAMES else ""
            broader = f"［{_name(None, words.targets[0])}全体］" if words.is_broader else ""
            yield f"  {_name(None, words.provision)}　{relation}{broader}{words.context}" + (
                f"（ほか{len(others)}か所）" if others else ""
            )
    yield from _unsearched(found)


def citing_counts(found: "Citing") -> Iterator[str]:
    yield _citing_summary(found)
    yield from (f"{one.count:>6,}  {_name(one.law, '')}" for one in found.laws)
    yield from _unsearched(found)


def penalties(found: "Penalties") -> Iterator[str]:
    count = f"{found.total:,}件あります" if found.total else "見つかりませんでした"
    yield f"{_name(found.law, found.provision)}の違反についての罰則は、{count}。"
    for one in found.penalties:
        applied = "・準用される場合" if one.link == "applied" else ""
        yield f"\n{_name(one.law, one.provision)}［{_KINDS[one.kind]}{applied}］{one.punishment}"
        yield _indented(one.text)
    if found.mentions:
        others = "、".join(_name(*one) for one in found.mentions)
        yield f"\n※ 次の罰則も、人や物を特定するためにこの規定を引用しています：{others}"
    yield "\n※ 条文の番号を挙げずに行為を定める罰則は含まれません。ここになくても、罰則がないとは限りません。"
    yield from _unsearched(found)


def definitions(found: "Definitions") -> Iterator[str]:
    yield f"「{found.term}」の定義は、{_count(found)}。"
    for one in found.definitions:
        yield f"\n{_name(one.law, one.provision)}\n{_indented(one.text)}"
    yield "\n※ 決まった書き方の定義だけを探しています。ここになくても、定義がないとは限りません。"
    yield from _unsearched(found)


def contents(found: "Contents") -> Iterator[str]:
    yield _name(found.law, "")
    for one in found.headings:
        label = re.sub("^.*(?=第[^第]*$)", "", one.provision) if one.kind == "division" else _name(None, one.provision)
        held = f"（{'―'.join(dict.fromkeys(one.articles))}）" if one.articles else ""
        yield "  " * one.depth + f"{label}　{one.title}".rstrip() + held


def verification(found: "Verification") -> Iterator[str]:
    from jobun.statute.force import force_in_japanese

    yield f"{found.status}: {found.message}"
    yield _name(found.law, found.provision, force_in_japanese(found.law) if found.law else "")
    if found.text:
        yield _indented(found.text)
    for one in found.differences:
        yield f"{one.kind}: the quotation has 「{one.quoted}」, the law 「{one.actual}」"
    for place in () if found.status in ("misleading", "repealed") or found.ok else found.found:
        yield f"found in {_name(place.law, place.provision, force_in_japanese(place.law))}"
    for warning in found.warnings:
        yield f"warning: {warning.message}" + (f"\n{_indented(warning.words)}" if warning.words else "")


def _unsearched(found: "Citing | Penalties | Definitions") -> Iterator[str]:
    if found.unsearched:
        yield f"\n※ {found.unsearched.in_japanese}"


def _citing_summary(found: "Citing") -> str:
    return f"{_name(found.law, found.provision)}を引用する条文は、{_count(found)}。"


def _count(found: "Citing | Definitions") -> str:
    where = found.laws[0].law.title if len(found.laws) == 1 else f"{len(found.laws):,}の法令"
    return f"{where}に{found.total:,}件あります" if found.total else "見つかりませんでした"


def _name(law: "LawInfo | None", key: str, force: str = "") -> str:
    from jobun.statute.citation_lists import display_list
    from jobun.statute.force import repeal_label

    note = force or (repeal_label(law) if law else "") + ("架空の条例" if law and law.sample else "")
    return (law.title if law else "") + display_list(key) + (f"（{note}）" if note else "")


def _indented(text: str) -> str:
    return "  " + text.replace("\n", "\n  ")
