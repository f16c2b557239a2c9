"""What the wording of a line says about its role."""

import re

from jobun.statute.readers.headings import APPENDIX, SUPPLEMENT, caption_of
from jobun.statute.readers.lines import Break, Label, Line

PARAGRAPH_STYLES = ("1", "1.", "○1", "①", "項")
CITATION_GOES_ON = re.compile(
    r"[のにをはでとがも、，,）)」（(・―～]|第|及び|又は|並びに|若しくは|から|まで|中|各|本文|ただし書|但書|[前後]段"
)
NUMBER_GOES_ON = re.compile(r"[0-9０-９年月日時分秒円人歳件回週割倍条項号級%％,，.．、・/か箇ヶカケ万千以のつ]")
_UNIT = (
    "(?:[かヶケカヵ箇][年月]間?|[ヶヵ箇][所国]|[%％㎞㎏㎡]|パーセント|(?:平方|立方)?(?:キロ|センチ|ミリ)?(?:メートル(?!法)|グラム|リットル)"
    "|(?:[kcm]?m|[km]g|[GMT]B|kWh?|ｋｍ|ｋｇ)(?![A-Za-z]))"
)
"""No sentence starts with one of these."""
_COUNTER = (
    "[かヶケカ箇]?[年月]間?|(?:営業|労働|暦)?日間?|週間?|時間?|[分秒歳才名人回件個通部台冊割倍%％]|[千万億]?円"
    f"|親等|単位|[級点泊枚]|ポイント|キロ|トン|{_UNIT}"
)
_BOUNDED = re.compile(f"{_UNIT}|(?:{_COUNTER})(?:以[内上下降後]|未満|を超|前ま?で?に|を(?:限度|上限|下限|経過)|に満た)")
_COUNTED = re.compile(f"(?:{_COUNTER})(?![一-龥])")
FIGURES = re.compile(r"[-+−△▲¥￥]?[0-9０-９](?:[0-9０-９,，.．:：%％～〜\s万千円名人年月日―－-])*")
SENTENCE_GOES_ON = re.compile("ただし|但し|但シ|この場合|なお|また、")
RUNS_ON = re.compile("[のにをはでとがもるれたてし、）」]|[（(](?:明治|大正|昭和|平成|令和).{1,40}号[。）)]")
FINISHED = ("。", "．", "｡", "削除", "略", "略）")


def carries_on(line: Line) -> bool:
    """It reads as the rest of a citation that the line before began."""
    goes_on = CITATION_GOES_ON.match(line.text) and not caption_of(line.text) and not is_appendix(line)
    return bool(goes_on) and line.break_ is not Break.FIRM and not (line.labels and line.labels[0].set_apart)


def is_quantity(label: Label, *, in_turn: bool) -> bool:
    """45 日以内に, and a row of figures: the number is part of the words. 2 年の途中で… may well be a paragraph."""
    if label.style != "1":
        return False
    counted = _BOUNDED.match(label.body) or (not in_turn and _COUNTED.match(label.body))
    return bool(counted or FIGURES.fullmatch(label.body))


def is_plain(line: Line) -> bool:
    labelled = line.labels and (line.labels[0].set_apart or line.label("条"))
    return bool(line.text) and not (labelled or caption_of(line.text) or SUPPLEMENT.fullmatch(line.text))


def is_appendix(line: Line) -> bool:
    return len(line.text) <= 300 and not line.cells and APPENDIX.fullmatch(line.text) is not None


def is_sentence(text: str) -> bool:
    """Laws in katakana have no full stops, but end in a verb."""
    return bool(re.search("(?:。|[一-龥][スムルクフ]|[ヘベ]シ|ヲ得|セ[スズ]|トス|シム)$", text[-3:]))


def is_listed(line: Line) -> bool:
    return bool(line.labels) and line.labels[0].set_apart


def is_numbered(line: Line) -> bool:
    """A bracket or a dot sets a number apart as well as a space does."""
    return is_listed(line) or (bool(line.labels) and line.labels[0].style[-1] in ").①")


def is_caption_like(body: str) -> bool:
    return 0 < len(body) <= 40 and not re.search("。|は、", body) and not body.endswith(FINISHED)
