"""Parts a book of several rules (規程集) into its laws: each has a title, and then counts its articles from one."""

import re
from itertools import pairwise, takewhile

from jobun.statute.readers import cues
from jobun.statute.readers.headings import ADVICE, COMMENTARY, SUPPLEMENT, caption_of
from jobun.statute.readers.lines import DIVISIONS, Break, Line
from jobun.statute.readers.sections import first_section
from jobun.statute.readers.title_page import KIND, TITLE, plain_title

_LONGEST_TITLE = 60
_LONGEST_FRONT = 200
"""Lines between a title and its first article, the contents among them."""
_SPEAKS_OF_ITSELF = re.compile(f"(?:この|本)(?:{KIND}|[^、。]{{1,10}}は)|[（(【](?:目\\s*的|趣\\s*旨)[）)】]")
_OWN_RULES = re.compile("[^、。]{1,30}(?:規程|規則|細則|内規|要領|要綱|要項|規約|会則)")
_TAKES_EFFECT = re.compile("(?:施行|実施|適用)(?:する|します)。$")
_BRINGS_IN_TEXT = re.compile("(?:改める|加える|付する|改正する)。$")


def split_book(lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """The title and the lines of each law. A file with one law is left whole, and its title to the title page."""
    starts: dict[int, str] = {}
    floor, has_text, in_article = 0, False, False
    for index, line in enumerate(lines):
        label = line.label("条")
        if has_text and COMMENTARY.fullmatch(line.text) and "の" in line.text:
            break  # what it quotes is no law
        if label and label.numbers == (1,) and _opens_article(line) and "から施行する" not in line.text:
            title = _title_above(lines, index, floor)
            if title and (has_text or not starts) and title[1] != next(reversed(starts.values()), ""):
                starts[title[0] if has_text else 0], has_text = title[1], False
        elif has_text and (heading := _title_of_sections(lines, index)):
            starts[index], floor = heading, index + 1
        in_article |= bool(label and _opens_article(line))
        if label:
            floor = index + 1 if has_text or cues.is_sentence(line.text) else floor
        has_text |= in_article and cues.is_sentence(line.text)
    if not any(starts):
        return [("", lines)]
    return [(starts.get(start, ""), lines[start:end]) for start, end in pairwise([*sorted({0, *starts}), len(lines)])]


def _title_of_sections(lines: list[Line], index: int) -> str:
    """The title, if rules numbered 1., 2. start on this line."""
    line, before = lines[index], lines[index - 1].text
    if (
        line.labels
        or line.cells
        or not before.endswith("。")
        or re.search("次|とおり", before)
        or _BRINGS_IN_TEXT.search(before)
    ):
        return ""
    title = _as_title(line)
    if not _OWN_RULES.fullmatch(title) or cues.is_appendix(line):
        return ""
    own = list(takewhile(lambda one: not one.label("条"), lines[index : index + _LONGEST_FRONT]))
    return title if first_section(own) in (1, 2, 3) else ""


def _opens_article(line: Line) -> bool:
    return line.labels[0].set_apart or line.labels[0].body.startswith(("（", "(", "【"))


def _title_above(lines: list[Line], article: int, floor: int) -> tuple[int, str] | None:
    """Where the title of the law that this first article opens stands, and its words."""
    plain, sentences = None, 0
    in_contents = any(
        re.fullmatch(r"\W*目\s*次\W*", line.text) for line in lines[max(floor, article - _LONGEST_FRONT) : article]
    )
    for index in range(article - 1, max(floor, article - _LONGEST_FRONT) - 1, -1):
        line, before = lines[index], lines[index - 1] if index else Line("")
        if (not in_contents and SUPPLEMENT.fullmatch(line.text)) or cues.is_appendix(line):
            # What a form or a 附則 holds is part of its law.
            return None if plain and plain[0] - index < 3 and not sentences else _if_named(plain, lines, article)
        in_contents &= not re.fullmatch(r"\W*目\s*次\W*", line.text)
        if line.cells or _BRINGS_IN_TEXT.search(line.text):
            break
        if cues.is_sentence(line.text) and not TITLE.fullmatch(line.text):
            sentences += 1
            if plain or sentences > 3:
                break
        elif (title := _as_title(line)) and (not in_contents or _is_listed_above(title, lines[floor:index])):
            if TITLE.fullmatch(title):
                is_quoted = (
                    cues.is_appendix(before) or SUPPLEMENT.fullmatch(before.text) or _BRINGS_IN_TEXT.search(before.text)
                )
                is_item = sentences and cues.is_listed(line)
                return None if is_quoted or is_item else (index, title)
            if not sentences and not line.label(DIVISIONS) and (line.heading or not re.search("[0-9０-９年]", title)):
                plain = index, title
    return _if_named(plain, lines, article)


def _is_listed_above(title: str, above: list[Line]) -> bool:
    """The contents of a book name its laws, and the first title comes again where they end."""
    contents = takewhile(lambda line: not re.fullmatch(r"\W*目\s*次\W*", line.text), reversed(above[-_LONGEST_FRONT:]))
    return bool(TITLE.fullmatch(title)) and any(title in line.text for line in contents)


def _if_named(title: tuple[int, str] | None, lines: list[Line], article: int) -> tuple[int, str] | None:
    """A line that does not end as titles do is one only after a text, above an article that opens as rules do."""
    if not title or not any(cues.is_sentence(line.text) for line in lines[max(0, title[0] - 8) : title[0]]):
        return None
    if _TAKES_EFFECT.search(lines[title[0] - 1].text) and not (
        ADVICE.search(title[1]) or COMMENTARY.fullmatch(title[1])
    ):
        return title
    return title if any(_SPEAKS_OF_ITSELF.search(line.text) for line in lines[article - 1 : article + 2]) else None


def _as_title(line: Line) -> str:
    is_caption = line.text[0] in "（(" and caption_of(line.text)
    if is_caption or len(line.text) > _LONGEST_TITLE or line.break_ is Break.WRAPPED or line.label("条"):
        return ""
    title = plain_title(line.labels[0].body if cues.is_numbered(line) else caption_of(line.text) or line.text)
    is_chapter = line.label(DIVISIONS) and title.endswith(("規定", "基準", "方法", "件", "細則", "令"))
    return "" if is_chapter or re.search(r"。|[附付]\s*則", title) else title
