"""Finds 2.1に定める and 第2.1項, by which rules numbered without 条 cite, among decimals that look the same."""

import re
from collections.abc import Iterator

from jobun.resolver.address import Address
from jobun.resolver.law_names import is_national
from jobun.resolver.outline import Outline
from jobun.resolver.positions import AFTER_LAW, KANJI, Position, find_positions
from jobun.statute.item_index import item_named
from jobun.statute.section_numbers import DOTTED, numbers_of, section_key

_MEMBER = re.compile(f"第?({DOTTED})(?:[項節条号](?![目約件]))?")
_LIST = re.compile(
    f"{_MEMBER.pattern}"
    f"(?: ?(?:、?(?:及び|又は|並びに|若しくは|および|または)|[、，・～〜]|から|ないし) ?{_MEMBER.pattern}){{0,20}}"
)
_POINTED_TO = re.compile("(?:[上下前後]記|[前後]述|(?:この|本)[^、。]{1,4}?)の? ?$")
_IN_ANOTHER_TEXT = re.compile(f"(?:[{KANJI}ァ-ヶーA-Za-zＡ-Ｚ0-9０-９」]の?|[-－×÷+＋=＝/／]) ?$")
_CITES = re.compile("(?:まで)? ?(?:に(?:定め|規定|掲げ|記載|かかわらず)|の(?:規定|定め)|を?(?:参照|準用))")
_MAY_CITE = re.compile(
    f"(?:まで)? ?(?:に(?:よ[るりっ]|基づ|従|該当|示|おい)"
    f"|の(?:とおり|ほか|うち|いずれ|(?![割率係倍比値乗])[{KANJI}ァ-ヶ]))"
)


def find_sections(text: str, outline: Outline) -> Iterator[Position]:
    """A number is a citation where its words say so, or where they allow it and the rules have that section."""
    for cited in _LIST.finditer(text) if not is_national(outline.law.info) else ():
        start, end = cited.span()
        near = (max(0, start - 8), start)
        is_pointed_to = _POINTED_TO.search(text, *near)
        is_outside = not is_pointed_to and AFTER_LAW.search(text, *near)
        if not (is_pointed_to or is_outside) and _IN_ANOTHER_TEXT.search(text, *near):
            continue
        members = list(_MEMBER.finditer(text, start, end))
        keys = [_key(member[1], None if is_outside else outline) for member in members]
        is_sure = any(member[0] != member[1] for member in members) or _CITES.match(text, end)
        is_allowed = (is_pointed_to or _MAY_CITE.match(text, end)) and not is_outside
        if is_sure or (is_allowed and all(_is_held(key, outline) for key in keys)):
            for member, key in zip(members, keys, strict=True):
                yield Position(*member.span(), next(find_positions(key)).form)


def _key(dotted: str, outline: Outline | None) -> str:
    numbers = numbers_of(dotted)
    return section_key(numbers, outline.paragraphs(Address(article=f"第{numbers[0]}条")) if outline else ())


def _is_held(key: str, outline: Outline) -> bool:
    paragraph, unit, item = key.partition("項")
    provision = outline.provisions.get(paragraph + unit)
    return provision is not None and (not item or item_named(provision, item) is not None)
