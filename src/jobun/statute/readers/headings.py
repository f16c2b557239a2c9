"""The lines that head something and carry no number of a series: captions, 附則 and 別表."""

import re

from jobun.japanese.numerals import NUMBER
from jobun.japanese.periods import ERAS
from jobun.japanese.sentences import brackets
from jobun.statute.marks import OMISSION
from jobun.statute.numbering import APPENDIX_KINDS

_BARE_DAY = (
    rf"(?:(?:{'|'.join(ERAS)})(?:元|{NUMBER})|[0-9０-９]{{4}})年{NUMBER}月{NUMBER}日"
    rf"(?:\s?(?:一部)?(?:改[正定訂]|施行))?"
)
SUPPLEMENT = re.compile(
    rf"[【〔]?(?:改正)?[附付]\s*則[】〕]?\s*(?:[（(〔](?P<law>[^。]{{1,200}}?)[）)〕]|{_BARE_DAY})?\s*(?P<excerpt>抄|[（(]抄[）)])?"
)
# Without a space, words after a heading are its title only if they do not go on as a sentence would.
_RUN_IN_TITLE = "(?![のにをはでとがも、，中]|及び|又は|並びに|若しくは|から|まで)[^。]+"
APPENDIX = re.compile(
    rf"[（(【〔]?(?:附則)?(?:(?:別\s表|{APPENDIX_KINDS})\s?(?:第?{NUMBER}号?(?:の{NUMBER})*)?"
    rf"(?:様式|書式)?|第{NUMBER}号(?:の{NUMBER})*(?:様式|書式))"
    rf"(?:[】〕:：]{_RUN_IN_TITLE}|[）)】〕]?(?:\s*[（(][^。]*[）)](?:\s[^。]*|(?<=関係.){_RUN_IN_TITLE})?|\s[^。]*|[^。の]{{1,40}}関係[）)])?)"
)
_EXPLAINS = "解説|手引き?|コメント|注釈"
COMMENTARY = re.compile(
    r"[（(【〔＜<［■●◆]?\s?(?:参考[）)】〕＞>］]?\s?)?"
    rf"(?:[^。、]{{1,40}}の(?:解説|手引き?)|(?:逐条|条文の?)?(?:{_EXPLAINS}|説明|Q&A|Ｑ＆Ａ)|参考(?:資料)?)編?"
    r"(?:\s?[（(][^。（(]{1,20}[）)])?\s?[）)】〕＞>］]?"
)
"""A heading that is a commentary's by its words alone."""
ADVICE = re.compile(
    f"{_EXPLAINS}|留意(?:点|事項)|注意(?:点|事項)|補足|説明|趣旨|考え方|ポイント|(?:記載|規定|条文)例|モデル|ひな[形型]"
)
"""Words that make a heading a commentary's where no provision can stand."""
REMARK = re.compile(r"[【〔＜<［]\s?(?:解説|コメント|注釈)\s?[】〕＞>］].+|[※＊*]?\s?(?:解説|コメント|注釈)\s?[:：].+")
"""A commentary that starts on the line of its heading."""
_MARKED = re.compile(
    r"(?:[■□●○◆◇◎▼▽▲△★☆]|(?:第|その)[0-9０-９一二三四五六七八九十]{1,3}\s|[Ⅰ-ⅫA-ZＡ-Ｚ][.．\s])\s*(.+?)[\s■□●○◆◇◎▼▽▲△★☆]*"
    r"|[<〈《\[～〜―](.+)[>〉》\]～〜―]"
)
_QUALIFIER = re.compile(
    "^(?:ただし[^書]|但し[^書]|なお[、，])|(?:に限[るり]|[をは]除く|[をも]含む|をいう|[下て]同じ|のみ|とする|による|参照)$"
    "|(?<![又く])は[^はの]{0,30}(?:ない|する|できる|対象外|不可)$"
    rf"|年(?:{NUMBER})月.{{0,30}}(?:(?<![のる])(?:廃止|削除|改[正定訂]|施行|適用|追加|新設|変更|失効)|まで|から|以[降後])$"
)
"""A clause or a dated note, which limits what stands above it. A caption is a noun."""
HISTORY = re.compile(
    r"[（(【〔＜<［■●◆]?\s?(?:(?:制定・)?(?:改[正定訂版廃]|変更|更新)の?(?:履歴|経[過緯]|記録)|沿\s?革)表?"
    r"\s?(?:[）)】〕＞>］]|[:：].*)?"
)
_CITED_NUMBER = re.compile(
    rf"(?:明治|大正|昭和|平成|令和).{{1,60}}第{NUMBER}号|[0-9０-９一二三四五六七八九十ア-ン]{{1,2}}|略"
)


def caption_of(text: str) -> str:
    """The words of （目的） or 【目的】; empty for anything else, such as a law's number or a clause in parentheses."""
    words = _bracketed(text)
    return "" if words and _QUALIFIER.search(words) else words


def _bracketed(text: str) -> str:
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
    caption = _bracketed(body[:end]) if end else ""
    return (caption, body[end:].strip()) if caption else ("", body)
