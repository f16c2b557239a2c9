"""Undoes what printing and copying do to letters without changing how they look."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\ud800-\udfff]"
)
_STRUCK = re.compile(".\u0336")
# PDF makers store 一 as the radical ⼀, and macOS stores が as か and a mark.
_STAND_INS = re.compile("[\u2f00-\u2fd5]|[ぁ-ヽ][\u3099\u309a]")
_LOOK_ALIKES = str.maketrans(
    "⼾⿊⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲︑︒︵︶﹁﹂﹃﹄︱\xa0", "戸黒母民虎西長青食骨鬼麦黄斉歯竜亀、。（）「」『』― "
)
_PADDING = re.compile(r"(\s{16})\s+")


def as_typed(text: str) -> str:
    text = _PADDING.sub(r"\1", _STRUCK.sub("", _INVISIBLE.sub("", text)).translate(_LOOK_ALIKES))
    return _STAND_INS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).strip()
