"""The matters that a statute says rules must contain, read from its own list and looked for in the rules."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobun.assistant.review.matters import Sign, knowledge
from jobun.assistant.review.mentions import Clause
from jobun.assistant.review.model import Passage, Presence, Requirement
from jobun.assistant.review.statutes import Statutes
from jobun.japanese.sentences import masked, parentheses
from jobun.japanese.span import Span
from jobun.japanese.words import stem, tokenize
from jobun.statute.model import Item

_DOCUMENT = "(?P<name>[一-龥]{0,12}(?:規則|規程|規約|定款|約款|細則|学則|会則|寄附行為))"
_LISTED = "(?:次|左)[^。、]{0,24}?事項"
_LISTS = [
    re.compile(pattern + "[^。]*(?:なければならない|ものとする)。")
    for pattern in (
        f"{_LISTED}に関する規程（以下[^「」。]*「{_DOCUMENT}」",
        f"{_LISTED}(?:について|を定めた|を記載した|に関する|を内容とする)、?{_DOCUMENT}(?:（[^（）]*）)?を(?:作成|定め|作)",
        f"{_DOCUMENT}(?:中?には|においては|で)、?(?:少な?くとも、?)?{_LISTED}(?:を|について)(?:記載|定め|規定)",
        f"{_DOCUMENT}を(?:もつて|もって|作成し|定め)、(?:少な?くとも、?)?{_LISTED}を(?:記載|定め|規定)",
    )
]
_SCHEME = re.compile("(?P<scheme>.+?)(?:に関する|の)?定めを(?:する|した)(?:場合|とき)(?:において|に)?は、?")
_CONDITION = re.compile("(?:場合|とき)(?:において|にあつて|にあって|に)?は、?")
_CATCH_ALL = re.compile("前各号|その他[^、]*(?:重要|必要な)事項$|[省政]令で定める事項$")
_ENDING = re.compile("(?:に関する|に係る)?事項$")
_LONGEST_SUBJECT = 20
_ONLY_NAMES = re.compile("に関する事項|明示")
_LEFT_TO = re.compile(
    "(?:別に|別途)(?:定める)?「?(?P<named>[一-龥・]{1,16}(?:規程|規則|規定|細則))|「?(?P<other>(?![本当同])[一-龥・]{2,16}(?:規程|細則))」?(?:の定め|に定め|によ|で定め|に従)"
    "|(?:別に|別途)定める(?:。|もの|ところ)"
)


class _Wanted(NamedTuple):
    span: Span
    subject: str
    """What the words are a side of: 賃金 for 支払の方法."""
    always: bool


def requirements(rules: Sequence[Clause], statutes: Statutes) -> tuple[list[Requirement], list[str]]:
    """And the lists that were passed over, since they are for another kind of rules."""
    found, passed = [], []
    for clause in (clause for statute in statutes.all for clause in statute.clauses if clause.provision.items):
        lead = clause.provision.lead.of(clause.provision.text)
        name = next((one["name"] for pattern in _LISTS if (one := pattern.search(lead))), None)
        if name and _are_such(rules, name):
            items = (one for one in clause.provision.items if not one.depth and one.body.of(clause.plain) != "削除")
            found += [one for item in items for one in _of_item(clause, item, rules)]
        elif name:
            passed.append(f"{name}（{clause.law.title}{clause.provision.article_key}）")
    return found, passed


def _are_such(rules: Sequence[Clause], name: str) -> bool:
    """By a title, or by an opening that says この就業規則は."""
    pattern = knowledge().documents.get(name, re.escape(name))
    openings = {one.law: one.plain for one in reversed(rules)}
    return any(
        re.search(pattern, law.title) or re.match(f"(?:この|本)(?:{pattern})", text) for law, text in openings.items()
    )


def _of_item(clause: Clause, item: Item, rules: Sequence[Clause]) -> Iterator[Requirement]:
    text = clause.provision.text
    if _CATCH_ALL.search(item.body.of(text)):
        yield Requirement(item.body.of(text), _passage(clause, item, None), False, Presence.UNCHECKED)
        return
    scheme = _SCHEME.match(masked(text), *item.body)
    if not scheme:
        for wanted in _wanted(text, item.body):
            yield _looked_for(clause, item, wanted, rules, rules)
        return
    whole = Span(*scheme.span("scheme"))
    # 食費、作業用品その他の負担 is one scheme, and 表彰及び制裁 two.
    schemes = [whole] if "その他" in scheme["scheme"] else list(_pieces(text, whole))
    for span in schemes:
        found = _looked_for(clause, item, _Wanted(span, "", False), rules, rules)
        yield found
        if found.presence is Presence.FOUND and len(schemes) == 1 and not text.startswith("これ", scheme.end()):
            its_own = [one for one in rules if _holds(one, found.matter) or _holds_in(one.law.title, found.matter)]
            for side in _pieces(text, Span(scheme.end(), item.body.end)):
                yield _looked_for(clause, item, _Wanted(side, found.matter, False), its_own, rules, has_scheme=True)


def _pieces(text: str, within: Span) -> Iterator[Span]:
    plain = re.sub("及び|並びに", lambda found: "、" * len(found[0]), masked(text))
    for found in re.compile("[^、]+").finditer(plain, *within):
        words = re.sub("（＿*）$", "", found[0])
        yield Span(found.start(), found.start() + len(_ENDING.sub("", words) or words))


def _wanted(text: str, body: Span) -> Iterator[_Wanted]:
    plain = masked(text)
    opening = re.compile("([一-龥]+)(?:（＿*）)?の").match(plain, *body)
    is_conditional = False
    for span in _pieces(text, body):
        condition = _CONDITION.search(plain, *span)
        is_conditional = is_conditional or bool(condition)
        start = condition.end() if condition else span.start
        if start < span.end:
            yield _Wanted(Span(start, span.end), opening[1] if opening else "", not is_conditional)
    for span in (one for one in parentheses(text) if body.covers(one)):
        if included := re.compile("（([^、。（）]+)を含む。）").fullmatch(text, *span):
            yield _Wanted(Span(*included.span(1)), "", not is_conditional)


def _looked_for(
    clause: Clause,
    item: Item,
    wanted: _Wanted,
    among: Sequence[Clause],
    rules: Sequence[Clause],
    *,
    has_scheme: bool = False,
) -> Requirement:
    words = re.sub("（＿*）", "", masked(wanted.span.of(clause.provision.text)))
    name = words if not wanted.subject or wanted.subject in words else f"{wanted.subject}：{words}"
    statute = _passage(clause, item, wanted.span)
    titles = {one.law.title for one in rules}
    holding = [one for one in among if _holds(one, name) and not _left_to(one)]
    topic, implied = (sign.topic, sign.implied) if (sign := _sign(name)) else ("", "")
    if holding:
        best = max(holding, key=lambda one: (_holds_in(f"{one.caption}\n", name), bool(re.search(topic, one.caption))))
        return Requirement(name, statute, wanted.always, Presence.FOUND, best.passage())
    has_scheme = has_scheme or any(implied and re.search(implied, one.plain) for one in rules)
    for one in rules:
        is_on_it = _holds(one, name) or (topic and re.search(topic, one.plain.partition("は")[0][:_LONGEST_SUBJECT]))
        if is_on_it and (other := _left_to(one)) and not any(other in title for title in titles):
            return Requirement(name, statute, wanted.always, Presence.ELSEWHERE, one.passage(), other)
    return Requirement(
        name, statute, wanted.always, Presence.MISSING if wanted.always or has_scheme else Presence.NO_SCHEME
    )


def _passage(clause: Clause, item: Item, focus: Span | None) -> Passage:
    return Passage(clause.law, clause.provision, item.span, focus)


def _sign(name: str) -> Sign | None:
    return next((one for one in knowledge().signs if re.search(one.matter, name)), None)


def _holds(clause: Clause, name: str) -> bool:
    """A line that only names the matter, as a list of what a contract states does, settles nothing."""
    lines = [line for line in clause.shape().split("\n") if not (_sign(name) and _ONLY_NAMES.search(line))]
    return bool(lines) and _holds_in("\n".join([clause.caption, *lines]), name)


def _holds_in(text: str, name: str) -> bool:
    if sign := _sign(name):
        return bool(re.search(sign.says, text))
    nouns = [one.surface for one in tokenize(name.rpartition("：")[2]) if one.pos == "名詞" and len(one.surface) > 1]
    bare = stem(text)
    return sum(stem(noun) in bare for noun in nouns) * 3 >= len(nouns) * 2 if nouns else name in text


def _left_to(clause: Clause) -> str:
    """The rules that a paragraph of one sentence leaves its matter to."""
    found = _LEFT_TO.search(clause.plain) if len(clause.sentences) == 1 else None
    return (found["named"] or found["other"] or "別の定め") if found else ""
