"""Checks the lines against the web page that they came from, as `accounting` checks the law against the lines."""

import re
import unicodedata
from collections.abc import Iterator

from jobun.statute.readers.lines import Line
from jobun.statute.readers.markup import Element
from jobun.statute.readers.reading import listed, quoted
from jobun.statute.readers.styles import FOLDED, is_furniture, is_unseen, words_of

_LAW_STARTS = re.compile(r"\s*(?:第\s?[1１一]\s?条|[1１][.．\s])")
_REACH = 5000
"""A table inside a table moves words out of the page's order."""


def account_for_page(page: Element, lines: list[Line]) -> list[str]:
    """Warns of words among the law's that the lines lack. Those before and after it are the site's."""
    read = _bare("".join(line.text for line in lines))
    lost: dict[Element, None] = {}
    waiting: list[Element] = []
    cursor, has_started = 0, False
    for element, text, is_left_out in _texts(page):
        if not (words := _bare(text)):
            continue
        found = -1 if is_left_out else read.find(words, cursor, cursor + len(words) + _REACH)
        if found >= 0:
            cursor = found + len(words)
            has_started |= bool(_LAW_STARTS.match(text))
            if "。" in text:
                lost |= dict.fromkeys(waiting)
                waiting.clear()
        elif has_started and (is_left_out or read.find(words, max(0, cursor - _REACH), cursor + len(words)) < 0):
            waiting.append(element)
    lost |= dict.fromkeys(filter(_may_close_the_law, dict.fromkeys(waiting)))
    folded = [one for one in page.iterfind(f".//*[@{FOLDED}]") if "。" in words_of(one)]
    return [
        *listed("hidden or set-aside words left out", list(map(_named, lost))),
        *listed("hidden words read, since a click seems to show them", list(map(_named, folded))),
    ]


def line_number(element: Element) -> int:
    """In the Markdown that the page was made from, if it was."""
    typed = next(filter(None, (at.get("data-line") for at in (element, *element.iterancestors()))), "")
    return int(typed) if re.fullmatch("[0-9]{1,7}", typed) else element.sourceline or 1  # type: ignore[return-value]


def _texts(element: Element, left_out: Element | None = None) -> Iterator[tuple[Element, str, bool]]:
    """Each piece of text, with the part that was left out around it, or else its own element."""
    if is_furniture(element) or element.tag in ("svg", "math"):
        return
    left_out = element if left_out is None and is_unseen(element) else left_out
    if left_out is not None and element.tag == "a":
        return
    owner = element if left_out is None else left_out
    yield owner, element.text or "", left_out is not None
    for child in element:
        yield from _texts(child, left_out)
        yield owner, child.tail or "", left_out is not None


def _may_close_the_law(element: Element) -> bool:
    is_inside = next(element.iterancestors("article", "main", "section"), None) is not None
    before = element.getprevious()
    follows_sentence = before is not None and before.tag in ("p", "ol", "ul") and element.tag != "footer"
    return (is_inside or follows_sentence) and "。" in words_of(element)


def _named(element: Element) -> str:
    return f"{quoted(words_of(element))} (line {line_number(element)})"


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text))
