"""What stands before a law's first provision: its title and number, among dates and names."""

import re

from jobun.japanese.numerals import NUMBER
from jobun.japanese.periods import ERAS
from jobun.statute.numbering import law_number
from jobun.statute.readers.cues import is_listed, is_sentence
from jobun.statute.readers.drafts import joined
from jobun.statute.readers.headings import SUPPLEMENT, caption_of
from jobun.statute.readers.lines import Break, Line

_YEAR = f"(?:{'|'.join(ERAS)})(?:元|{NUMBER})年"
_DAY = f"{NUMBER}月{NUMBER}日"
_LAW_NUMBER = re.compile(
    rf"({_YEAR}(?:{_DAY})?)\s*(?:号外)?([^\s（()）。、年]{{0,80}}?(?:法律|令|規則|条例|規程|告示|布告|達)第{NUMBER}号)"
)
_NUMBER_ALONE = re.compile(rf"(?:^|[（(]|\n){_LAW_NUMBER.pattern}")
KIND = (
    "(?:法|法律|令|規則|条例|規程|規定|規約|要綱|要領|要項|細則|定款|会則|学則|校則|内規|約款|基準|準則|指針|憲章|典範|件"
    "|ガイドライン|ポリシー|申し?合わ?せ(?:事項)?|きまり|決まり|ルール|心得|綱領|寄附行為)"
)
TITLE = re.compile(rf".*{KIND}\s*(?:[（(][^（(]*[）)]|）)?\s*抄?")
_EVENT = "(?:最終|一部)?(?:制定|改[正定訂]|施行|作成|議決|承認|決定|現在|版)"
_ANY_YEAR = (
    rf"(?:(?:{'|'.join(ERAS)})\s?(?:元|{NUMBER})\s?年|[0-9０-９]{{4}}\s?年"
    rf"|[RHS][0-9]{{1,2}}(?=[./])|[0-9]{{4}}(?=[./-]))"
)
_DATE = rf"{_ANY_YEAR}[0-9０-９一二三四五六七八九十月日度\s./-]*+"
_EDITION = r"(?:(?i:ver(?:sion)?|rev)\.?\s?[0-9][0-9.]*+|第\s?[0-9０-９.]+\s?版)"
_NOTE = (
    rf"[（(【]?(?:{_EDITION}|(?:{_EVENT}日?[\s:：]*)?{_DATE}(?:\S{{0,6}}?{_EVENT})?"
    rf"(?:\s?[（(][^（()）]{{1,20}}[）)])?)[）)】]?"
)
_DATED = re.compile(rf"{_NOTE}(?:\s*{_NOTE}){{0,3}}")
_DATE_AFTER = re.compile(rf"(?<=\S)(?:\s+|(?=[（(【])){_DATED.pattern}$")
_NOT_A_TITLE = re.compile(
    rf"目\s*次|{_YEAR}(?:{_DAY})?\S{{0,3}}|[0-9０-９\s年月日./-]+\S{{0,3}}|.*[:：].*|[-=＝―─*\s]+"
)
_LONGEST_FRONT_LINE = 5000


def unwrapped(lines: list[Line]) -> dict[int, str]:
    """The writer's own lines, each by the index at which it starts."""
    texts: dict[int, str] = {}
    start = 0
    for index, line in enumerate(lines):
        before = texts.get(start, "。")
        ended = before.endswith("。") or len(before) > _LONGEST_FRONT_LINE or _stands_alone(before)
        if line.break_ is not Break.WRAPPED or ended or is_listed(line) or _stands_alone(line.text):
            start = index
        texts[start] = joined(texts.get(start, ""), line.text)
    return texts


def number_in(front: list[str]) -> str:
    """The law's own number stands apart, unlike those that the enacting words or a history cite."""
    found = _NUMBER_ALONE.search("\n".join(text for text in front[:60] if not text.endswith("。")))
    return law_number(found[1] + found[2]) if found else ""


def title_in(front: list[str], hint: str) -> str:
    titles = []
    for text in front[:60]:
        text = plain_title(text)
        if (
            text
            and not (_NOT_A_TITLE.fullmatch(text) or SUPPLEMENT.fullmatch(text) or is_sentence(text))
            and not _stands_alone(text)
            and not caption_of(text)
        ):
            titles.append(text)
    likely = [title for title in titles if TITLE.fullmatch(title)]
    hinted = [hint] if TITLE.fullmatch(hint) else []
    return next(iter([title for title in likely if title in hint] or likely or hinted or titles), hint)


def plain_title(text: str) -> str:
    """Without the marks, number and date that are printed around it."""
    text = re.sub(rf"\s*[（(]{_LAW_NUMBER.pattern}[）)]\s*抄?$", "", text[:600]).lstrip("○◯●■ \u3000")
    text = _DATE_AFTER.sub("", text)
    # A title page spaces its letters out: 就　業　規　則
    return re.sub(r"\s", "", text) if re.fullmatch(r"(\S\s+)+\S", text) else text.strip()


def _stands_alone(text: str) -> bool:
    return is_number(text) or is_dated(text)


def is_dated(text: str) -> bool:
    """It says only when the law was made or revised, or which edition this is."""
    return len(text) < 60 and bool(
        _DATED.fullmatch(text) and re.search(rf"{_EVENT}|{_EDITION}|月\s?{NUMBER}\s?日$", text)
    )


def is_number(text: str) -> bool:
    return _NUMBER_ALONE.fullmatch(text.rstrip("）)抄\u3000 ")) is not None
