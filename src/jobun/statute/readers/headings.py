"""The lines that head something and carry no number of a series: captions, 附則 and 別表."""

import re

from jobun.japanese.numerals import NUMBER
from jobun.japanese.sentences import brackets
from jobun.statute.marks import OMISSION
from jobun.statute.numbering import APPENDIX_KINDS

SUPPLEMENT = re.compile(
    r"[【〔]?[附付]\s*則[】〕]?\s*(?:[（(〔](?P<law>[^。]{1,200}?)[）)〕])?\s*(?P<excerpt>抄|[（(]抄[）)])?"
)
APPENDIX = re.compile(
    rf"[（(【〔]?(?:附則)?(?:(?:別\s表|{APPENDIX_KINDS})\s?(?:第?{NUMBER}号?(?:の{NUMBER})*)?"
    rf"(?:様式|書式)?|第{NUMBER}号(?:の{NUMBER})*(?:様式|書式))[）)】〕]?(?:\s*[（(][^。]*[）)](?:\s[^。]*)?|\s[^。]*|[^。の]{{1,40}}関係[）)])?"
)
COMMENTARY = re.compile(
    r"[（(【〔＜<［■●◆]?\s?(?:参考[）)】〕＞>］]?\s?)?"
    r"(?:[^。、]{1,40}の(?:解説|手引き?)|(?:逐条|条文の?)?(?:解説|説明|手引き?|コメント|注釈|Q&A|Ｑ＆Ａ)|参考(?:資料)?)\s?[）)】〕＞>］]?"
)
_MARKED = re.compile(r"(?:[■□●○◆◇◎▼]|第[0-9０-９一二三四五六七八九十]{1,3}\s|[Ⅰ-Ⅻ][.．\s])\s*(.+)|[<〈《](.+)[>〉》]")
_CITED_NUMBER = re.compile(
    rf"(?:明治|大正|昭和|平成|令和).{{1,60}}第{NUMBER}号|[0-9０-９一二三四五六七八九十ア-ン]{{1,2}}|略"
)


def caption_of(text: str) -> str:
    """The words of （目的） or 【目的】; empty for anything else, such as a law's number or a clause in parentheses."""
    if text[:1] + text[-1:] in ("【】", "〔〕", "＜＞", "［］"):
        return "" if OMISSION.search(text) else text[1:-1].strip()
    if text[:1] not in "（(" or len(text) > 300 or brackets(text)[:1] != [(0, len(text))]:
        return ""
    words = text[1:-1].strip()
    return "" if words.endswith(("。", "」略")) or _CITED_NUMBER.fullmatch(words) else words


def marked_words(text: str) -> str:
    """The words of ■総会, 〈総会〉, 第1　総会 or Ⅰ　総会; empty for a line without such a mark."""
    found = _MARKED.fullmatch(text)
    return (found[1] or found[2]).strip() if found else ""


def split_caption(body: str) -> tuple[str, str]:
    """The caption and the rest of what follows the number in 第1条（目的）　この規則は…."""
    if body.startswith(("【", "〔")):
        end = max(body.find("】"), body.find("〕")) + 1
    else:
        end = next((span.end for span in brackets(body[:300])[:1] if span.start == 0), 0)
    caption = caption_of(body[:end]) if end else ""
    return (caption, body[end:].strip()) if caption else ("", body)
