"""Where a law's title starts. Nothing marks it, so known titles are tried before the shape of the words."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterable
from functools import cache, lru_cache

from jobun.japanese.data_files import LEXICON
from jobun.resolver.positions import KANJI

LONGEST_TITLE = 160
TITLE_END = (
    "法律?|令|規則|条例|規程|条約|協定|議定書|憲章|準則|細則|通則|規約|基準|告示|要綱|定款|約款|典範|規範|罰則|布告"
)

# These are matched against the text read backwards from the title's end.
_WORD = re.compile(f"[{KANJI}ァ-ヶー・Ａ-ＺA-Z0-9０-９]{{1,60}}")
_EDGES = (
    "又は 若しくは 並びに により に基づき に規定する において における について に掲げる に定める "
    "準用する 適用する される された につき それぞれ その他 "
    "改正前の 改正後の 廃止前の 規定の 規定による 規定及び 法律及び 際現に 前に 後に"
)
_CLAUSE_EDGE = re.compile(
    r"[。「」（）()\s]|、(?=[ぁ-ん）条項号法律令則])|"
    + "[はが](?![一-龥]?[又く])|[の中](?=[条項号）])|"
    + "|".join(("び及(?=[条項号法）])", *(edge[::-1] for edge in _EDGES.split())))
)
# 場合国民年金法, 第一条中民法, 会社ニ付テハ商法: words that run into the title with no hiragana between.
_RUN_IN = re.compile(
    "^.*(?:[条項号章節則定文段書]中|[条号]の[二三四五六七八九十]+中|当該|場合|以[後降上内]|性質上|(?<![国実交])際"
    f"|(?<=[{KANJI}])(?<!関)[ハヲニノテシガリルタトモスバヘキクレ]{{1,4}}(?=[{KANJI}])(?!.*関スル))(?=.)"
    "|^中(?![央小間心部国学等])(?=.)|^間(?!接)(?=.)"
)
_CITED = re.compile("(?:の|るす定規に)(?:[条項号の一二三四五六七八九十百千]{2,16}第){1,3}(?=[法令])")
_LINKED = re.compile(
    "(?:[るの]|関スル)(?:法律|[政省府勅命]令|.{1,8}[省府]令|規則|条例|条約|協定|基準|(?:特別|臨時|暫定|緊急)?(?:措置|特例)法)"
    "(?:施行(?:令|規則|細則))?$"
)


class Endings:
    """A set of names, searched for the longest one with which a text ends."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._reversed = sorted({name[::-1] for name in names})

    def add(self, name: str) -> None:
        insort(self._reversed, name[::-1])

    def longest(self, backwards: str) -> int:
        """The length of that name, given the text read backwards; 0 for none."""
        while backwards and (index := bisect_right(self._reversed, backwards)):
            nearest = self._reversed[index - 1]
            if backwards.startswith(nearest):
                return len(nearest)
            shared = next(index for index, char in enumerate(nearest) if not backwards.startswith(char, index))
            backwards = backwards[:shared]
        return 0


@cache
def known_titles() -> Endings:
    lines = (LEXICON / "law-titles.txt").read_text("utf-8").splitlines()
    return Endings(line for line in lines if line and not line.startswith("#"))


def last_word(backwards: str) -> str:
    """The unbroken run of kanji and katakana with which a text ends."""
    found = _WORD.match(backwards)
    if not found:
        return ""
    after_sonota = backwards.startswith("他のそ", found.end() - 1)  # 保険料その他法第九十六条
    return _without_run_in(found[0][:-1] if after_sonota else found[0])


@lru_cache(maxsize=4096)
def _without_run_in(backwards: str) -> str:
    return _RUN_IN.sub("", backwards[::-1])


def guess_title(backwards: str) -> str:
    """The title with which a text ends, by its shape: one word (借地借家法) or a phrase (…に関する法律)."""
    word = last_word(backwards)
    if not _LINKED.search(backwards[: len(word) + 1][::-1]):
        return word
    edge = _CLAUSE_EDGE.search(backwards, len(word) + 1)
    # 架空税法第五条の区域を定める政令: such an order is named after the article that it fills.
    if edge and backwards.startswith("るめ定を", len(word)) and (cited := _CITED.match(backwards, edge.start())):
        return last_word(backwards[cited.end() :]) + backwards[: cited.end()][::-1]
    return backwards[: edge.start() if edge else None][::-1]
