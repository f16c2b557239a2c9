"""From lines to a law: tidies them, reads the title page, passes over the contents and outlines the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from jobun.errors import SourceError
from jobun.japanese.numerals import NUMBER
from jobun.japanese.periods import ERAS
from jobun.statute import limits
from jobun.statute.builder import COLUMN_GAP, LawBuilder, TextBuilder
from jobun.statute.model import Law, LawInfo
from jobun.statute.numbering import law_number
from jobun.statute.readers.body import BodyReader
from jobun.statute.readers.cues import CITATION_GOES_ON
from jobun.statute.readers.drafts import joined
from jobun.statute.readers.headings import SUPPLEMENT, caption_of, split_caption
from jobun.statute.readers.letters import as_typed
from jobun.statute.readers.lines import DIVISIONS, Break, Label, Line

_ARTICLE = f"第{NUMBER}条(?:の{NUMBER})*(?:\\s|$)"
_CAPTION = "[（(](?![0-9０-９]{1,3}[）)]|.[）)])(?:[^（）()。]|[（(][^（）()]{1,60}[）)]){1,120}[）)]"
_RUN_ON = re.compile(rf"(?:(?<=。)|^)\s?({_CAPTION})\s?(?={_ARTICLE})|(?<=。)(?={_ARTICLE})")
_OPENS_BRACKET = re.compile(r"(?:[附付]\s*則|別表[^（(]{0,12})?\s*[（(]")
_CHANGE = "(?:一部改正|全改|全部改正|追加|改称|旧.{1,20}繰[上下]げ?)"
# The two ways in which 例規集 note an article's history.
_HISTORY_NOTE = re.compile(
    rf"[（(][明大昭平令][^。]{{1,400}}・{_CHANGE}[）)]|(?:{_CHANGE}〔[^。〕]{{1,400}}〕[、\s]?){{1,5}}"
)

_YEAR = f"(?:{'|'.join(ERAS)})(?:元|{NUMBER})年"
_DAY = f"{NUMBER}月{NUMBER}日"
_LAW_NUMBER = re.compile(
    rf"({_YEAR}(?:{_DAY})?)\s*(?:号外)?([^\s（()）。、年]{{0,80}}?(?:法律|令|規則|条例|規程|告示|布告|達)第{NUMBER}号)"
)
_NUMBER_ALONE = re.compile(rf"(?:^|[（(]|\n){_LAW_NUMBER.pattern}")
_KIND = "(?:法|法律|令|規則|条例|規程|規定|規約|要綱|要領|細則|定款|会則|約款|基準|準則|憲章|典範|件)"
_TITLE = re.compile(rf".*{_KIND}\s*(?:[（(][^（(]*[）)]|）)?\s*抄?")
_NOT_A_TITLE = re.compile(
    rf"目\s*次|{_YEAR}(?:{_DAY})?\S{{0,3}}|[0-9０-９\s年月日./-]+\S{{0,3}}|.*[:：].*|[-=＝―─*\s]+"
)
_LONGEST_FRONT_LINE = 5000
_ENACTMENT_ENDS = re.compile("(?:制定する|定める|改正する|公布する|せしめる|定めた|定ム|セシム|改正ス|制定ス)。?$")
_ENACTS = re.compile("基づ|基い|基き|基ヅ|基キ|実施するため|施行するため|公布|次のように|次のとおり|左ノ|全部を改正")


def read_lines(lines: Iterable[Line], title: str = "") -> Law:
    """`title` is what the file's properties say; it helps to pick the title among the first lines."""
    tidy = list(_with_brackets_closed(_without_echoes(_tidied(_without_layout_tables(lines)))))
    if tidy and re.fullmatch(r"以\s*上", tidy[-1].text) and tidy[-1].break_ is not Break.WRAPPED:
        tidy.pop()
    contents, start = _contents(tidy)
    front = list(_unwrapped(tidy[:contents]).values())
    number = _number(front)
    law = LawBuilder()
    if start == len(tidy) or not any(line.label("条") for line in tidy[start : _first_supplement(tidy, start)]):
        start, enactment = _without_articles(tidy, number)
    else:
        enactment = _read_preamble(_unwrapped(tidy[:start]).values(), law)
    BodyReader(tidy[start:], law).read()
    return law.build(LawInfo("", _title(front, title), number), enactment)


def _without_layout_tables(lines: Iterable[Line]) -> Iterator[Line]:
    """Some writers set the whole law in a table. A table is that kind if the first article stands in it."""
    is_layout = None
    for is_table, run in groupby(lines, lambda line: bool(line.cells)):
        block = list(run)
        loose = [Line(text.strip()) for line in block for text in line.text.splitlines()] if is_table else block
        has_article = is_layout is not False and any(line.label("条") for line in loose)
        if has_article and is_layout is None and any(line.text.endswith("。") for line in loose):
            is_layout = is_table
        yield from loose if is_layout and has_article else block


def _tidied(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        text = as_typed(line.text)
        if line.cells:
            if text:
                cells = tuple(" ".join(as_typed(cell).splitlines()) for cell in line.cells)
                yield replace(line, text=COLUMN_GAP.join(cells), cells=cells)
        elif not _HISTORY_NOTE.fullmatch(text):
            limits.check_sentence(text)
            # 「…とする。（見出し）第八十条　…」: a copy that lost its line breaks
            for count, piece in enumerate(filter(None, _RUN_ON.split(text))):
                yield Line(piece.strip(), Break.LOOSE) if count else replace(line, text=piece.strip())


def _without_echoes(lines: Iterable[Line]) -> list[Line]:
    """Some converters print a table twice: run together after the sentence that announces it, and then as a table."""
    kept: list[Line] = []
    for is_table, run in groupby(lines, lambda line: bool(line.cells)):
        block = list(run)
        if is_table and kept:
            kept[-1] = replace(kept[-1], text=_before_echo(kept[-1].text, block))
        kept += block
    return kept


def _before_echo(text: str, rows: list[Line]) -> str:
    echo = "".join("".join(row.text.split()) for row in rows)
    places = [index for index, letter in enumerate(text) if not letter.isspace()]
    if len(places) <= len(echo) or not "".join(text.split()).endswith("。" + echo):
        return text
    return text[: places[-len(echo) - 1] + 1]


def _with_brackets_closed(lines: list[Line]) -> Iterator[Line]:
    """Puts a caption or heading that was broken inside its parentheses back on one line."""
    index = 0
    while index < len(lines):
        line, taken = lines[index], 1
        if _OPENS_BRACKET.match(line.text) and _is_open(line.text):
            text = line.text
            for count, later in enumerate(lines[index + 1 : index + 8], 2):
                if later.break_ is Break.FIRM:
                    break
                text = joined(text, later.text)
                if not _is_open(text):
                    line, taken = replace(line, text=text), count
                    break
        yield line
        index += taken


def _is_open(text: str) -> bool:
    return text.count("（") + text.count("(") > text.count("）") + text.count(")")


def _contents(lines: list[Line]) -> tuple[int, int]:
    """Where the table of contents starts and where the body does; the same place if there is none."""
    marks = [(index, label) for index, line in enumerate(lines) if (label := _structural_label(line))]
    if not marks or marks[0][0] > _first_supplement(lines, 0):
        return len(lines), len(lines)
    first, opening = marks[0]
    again = next((i for i, label in marks[1:] if (label.style, label.numbers) == (opening.style, opening.numbers)), 0)
    start = again if again and _is_contents(lines[:first], lines[first:again]) else first
    has_caption = start > 0 and lines[start].label("条") and caption_of(lines[start - 1].text)
    return min(first, start - bool(has_caption)), start - bool(has_caption)


def _structural_label(line: Line) -> Label | None:
    label = line.label("条" + DIVISIONS)
    if label is None or label.set_apart:
        return label
    cited = not split_caption(label.body)[0] and CITATION_GOES_ON.match(label.body)
    return None if cited or line.break_ is Break.WRAPPED else label


def _is_contents(before: list[Line], lines: list[Line]) -> bool:
    """Whether the lines up to the second 第一章 or 第一条 only list what follows. 附則 number from one again, too."""
    articles = [label for line in lines if (label := _structural_label(line)) and label.style == "条"]
    sentences = sum(map(_is_sentence, _unwrapped(lines).values()))
    if any(re.fullmatch(r"\W*目\s*次\W*", line.text) for line in before):
        # A preamble may stand between the contents and the body.
        return not articles or sentences * 4 < len(articles)
    return not articles or (not sentences and len(articles) > 2 and all(len(label.body) < 80 for label in articles))


def _first_supplement(lines: list[Line], start: int) -> int:
    return next((index for index in range(start, len(lines)) if SUPPLEMENT.fullmatch(lines[index].text)), len(lines))


def _unwrapped(lines: list[Line]) -> dict[int, str]:
    """The writer's own lines, each by the index at which it starts."""
    texts: dict[int, str] = {}
    start = 0
    for index, line in enumerate(lines):
        before = texts.get(start, "。")
        ended = before.endswith("。") or len(before) > _LONGEST_FRONT_LINE or _is_number(before)
        if line.break_ is not Break.WRAPPED or ended or _is_listed(line) or _is_number(line.text):
            start = index
        texts[start] = joined(texts.get(start, ""), line.text)
    return texts


def _number(front: list[str]) -> str:
    """The law's own number stands apart, unlike those that the enacting words or a history cite."""
    found = _NUMBER_ALONE.search("\n".join(text for text in front[:60] if not text.endswith("。")))
    return law_number(found[1] + found[2]) if found else ""


def _title(front: list[str], hint: str) -> str:
    titles = []
    for text in front[:60]:
        text = re.sub(rf"\s*[（(]{_LAW_NUMBER.pattern}[）)]\s*抄?$", "", text[:600]).lstrip("○◯●■ \u3000")
        # A title page spaces its letters out: 就　業　規　則
        text = re.sub(r"\s", "", text) if re.fullmatch(r"(\S\s+)+\S", text) else text.strip()
        if (
            text
            and not (_NOT_A_TITLE.fullmatch(text) or SUPPLEMENT.fullmatch(text) or _is_sentence(text))
            and not _is_number(text)
            and not caption_of(text)
        ):
            titles.append(text)
    likely = [title for title in titles if _TITLE.fullmatch(title)]
    hinted = [hint] if _TITLE.fullmatch(hint) else []
    return next(iter([title for title in likely if title in hint] or likely or hinted or titles), hint)


def _read_preamble(front: Iterable[str], law: LawBuilder) -> str:
    """Adds the 前文, if any, and returns the enacting words."""
    sentences = [text for text in front if text.endswith("。") or _is_enacting(text)]
    count = next((i for i, text in enumerate(sentences) if not _is_enacting(text)), len(sentences))
    if sentences[count:]:
        text = TextBuilder()
        text.add_lead("\n".join(sentences[count:]))
        law.add_appendix("", text, "前文")
    return "\n".join(sentences[:count])


def _is_enacting(text: str) -> bool:
    return bool(_ENACTS.search(text) and _ENACTMENT_ENDS.search(text[-8:]))


def _without_articles(lines: list[Line], number: str) -> tuple[int, str]:
    """Where the paragraphs of a law without articles start, and its enacting words."""
    end = _first_supplement(lines, 0)
    if not number and end == len(lines):
        raise SourceError("it does not read as a statute: no line starts with an article's number, such as 第1条")
    texts = _unwrapped(lines[:end])
    body = [
        (index, text) for index, text in texts.items() if index and (_is_sentence(text) or _is_listed(lines[index]))
    ]
    enactment = (
        body.pop(0)[1] if len(body) > 1 and _is_enacting(body[0][1]) and not _is_listed(lines[body[0][0]]) else ""
    )
    after_number = [index for (_, text), (index, _) in pairwise(texts.items()) if _is_number(text) and index > 1]
    start = body[0][0] if body else next(iter(after_number), end)
    return start - bool(start and caption_of(lines[start - 1].text)), enactment


def _is_sentence(text: str) -> bool:
    """Laws in katakana have no full stops, but end in a verb."""
    return bool(re.search("(?:。|[一-龥][スムルクフ]|[ヘベ]シ|ヲ得|セ[スズ]|トス|シム)$", text[-3:]))


def _is_listed(line: Line) -> bool:
    return bool(line.labels) and line.labels[0].set_apart


def _is_number(text: str) -> bool:
    return _NUMBER_ALONE.fullmatch(text.rstrip("）)抄\u3000 ")) is not None
