"""What each … of a quotation leaves out. All may change the meaning but the few things known to be harmless."""

import re
from dataclasses import dataclass

from jobun.japanese.sentences import masked, parentheses, without
from jobun.japanese.span import Span

NUMERAL = "[〇一二三四五六七八九十百千万億兆0-9０-９]"
NEGATION = re.compile(
    "(?<!少)な(?:い|く(?!なる|なつ|なっ)|か[つっ]た)|(?<![必らま])ず(?!れ|つ)|[せらか]ず|ぬ|ません|[ベヘ]カラ[ズス]|[得セ][ズス]"
)
MUST = re.compile("な(?:ければ|くては)ならない?")

_CITED = rf"第{NUMERAL}+[編章節款条項号](?:の{NUMERAL}+)*"
_LAW_NUMBER = rf"(?:明治|大正|昭和|平成|令和)(?:元|{NUMERAL}+)年[^ぁ-ん、。（）]{{1,30}}第{NUMERAL}+号"
_RISKS = {
    "a border between items or paragraphs": re.compile("\n"),
    "a condition": re.compile("場合|とき|時に|ければ|あれば|あ[つっ]ては|ても、|かつ|且つ|ただし|但し|トキ"),
    "a negation": NEGATION,
    "a figure": re.compile(f"(?![一][部方般定切]){NUMERAL}|半[数分額]"),
    "a limit": re.compile("除[くきい]|限[るりつっ度]|のみ|以[上下内外前後降]|未満|超え|[をも]含[むみ]|まで|に満た"),
    "the end of a sentence": re.compile("。(?!）)"),
}
_NAMING = re.compile(rf"{_LAW_NUMBER}|(?:以下|{_CITED}|[こ次前同])[^。]*(?:「＿*」と(?:いう|総称する)|同じ)")
_LABEL = rf"(?:第?{NUMERAL}+[条号]?(?:の{NUMERAL}+)*|[ア-ン])\u3000"
_TOP_ITEM = rf"[一二三四五六七八九十百]+(?:の{NUMERAL}+)*\u3000"
_ANY_ITEM = re.compile("各号の(?:いずれか|一)に")
_OR = "又は|若しくは|または|もしくは"
_JOINER = re.compile(f"、?(?:{_OR})|、")
_NOUN = rf"(?:{_CITED}|(?!{_OR})[一-龥々ァ-ヶー])++"
# The last member must end there: in 故意又は重大な過失 and 甲の父又は乙の母 it does not.
_ALTERNATIVES = re.compile(rf"{_NOUN}(?:(?:、{_NOUN})*(?:{_OR}){_NOUN})+(?=[はがをにでとへ]|から|の規定)")
# 当分の間、 looks like a member, and one punishment of two would pass for the only one.
_NO_MEMBER = re.compile("[間後前際時上中内外合年月日回度則]、|毎|刑|罰金|[科過]料|懲役|拘留")
_AROUND = 100


@dataclass(frozen=True, slots=True)
class Gap:
    words: str
    risk: str
    """What in them may change the meaning; empty where they are harmless."""


def gap_at(text: str, span: Span) -> Gap:
    words, before, after = span.of(text), text[: span.start], text[span.end :]
    rest = without(words, [one for one in parentheses(words) if _only_names(one.of(words)[1:-1])])
    is_harmless = (
        not rest.strip("、。 \u3000")
        or _is_a_label(before, rest)
        or _are_other_items(before, rest, after)
        or _are_alternatives(before[-_AROUND:], rest, after[:_AROUND])
    )
    qualifies = "a qualifier of the next words" if re.search("[のなるたい]$", rest) else "words that may matter"
    return Gap(words, "" if is_harmless else _risk(rest) or qualifies)


def _risk(words: str) -> str:
    plain = MUST.sub("", re.sub(f"{_LAW_NUMBER}|{_CITED}", "", words))
    return next((name for name, sign in _RISKS.items() if sign.search(plain)), "")


def _only_names(aside: str) -> bool:
    """以下「甲」という。, a law's number, or …をいう。 without a figure or a limit."""
    for found in re.finditer("[^。]+", masked(aside)):
        sentence = aside[found.start() : found.end()]
        if _NAMING.fullmatch(found[0]):
            # 第五条を除き、以下同じ limits only where the name is used.
            sentence = re.sub("以下|「[^「」]*」|まで|を除き、(?=以下)", "", sentence)
        elif not sentence.endswith("をいう"):
            return False
        if _risk(sentence):
            return False
    return True


def _is_a_label(before: str, gap: str) -> bool:
    """Only the number of what follows a whole sentence."""
    found = re.fullmatch(rf"(。?)\s*(?:{_LABEL})?", gap)
    return bool(found and (found[1] or before[-1:] in "。\n"))


def _are_other_items(before: str, gap: str, after: str) -> bool:
    """Whole items of a list of which any one is enough."""
    leads = [line for line in before.split("\n") if not re.match(rf"{_TOP_ITEM}|[ア-ン（(]", line)]
    whole = re.fullmatch(rf"。?(?:\n{_TOP_ITEM}.*(?:\n[ア-ン（(].*)*)*\n({_TOP_ITEM})?", gap)
    return bool(whole and (whole[1] or re.match(_TOP_ITEM, after)) and leads and _ANY_ITEM.search(leads[-1]))


def _are_alternatives(before: str, gap: str, after: str) -> bool:
    """Whole members of 甲、乙又は丙, of which one at least is kept."""
    text, span = before + gap + after, Span(len(before), len(before) + len(gap))
    for found in _ALTERNATIVES.finditer(text):
        listed = Span(*found.span())
        edges = {*listed, *(edge for joiner in _JOINER.finditer(text, *listed) for edge in joiner.span())}
        if listed != span and set(span) <= edges and _JOINER.sub("", gap):
            return not _risk(found[0]) and not _NO_MEMBER.search(found[0])
    return False
