"""What a web page's styles and tags do to its words: hide, strike out, raise, lower or stack them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2

from jobun.statute.readers.cues import SENTENCE_GOES_ON, is_numbered
from jobun.statute.readers.lines import Line
from jobun.statute.readers.markup import Element

_NEVER_TEXT = {"button", "head", "iframe", "nav", "noscript", "rp", "rt", "script", "select", "style", "template"}
_SITE_PARTS = {"secondary", "sidebar", "side", "footer", "breadcrumb", "breadcrumbs", "menu", "navi", "pagetop"}
_STRUCK = re.compile(r"text-decoration(?:-line)?\s*:[^;]{0,60}line-through", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SHIFTED = re.compile(r"vertical-align\s*:\s*(su[pb])")
_PROPERTIES = {"display", "visibility", "text-decoration", "vertical-align", "border-bottom", "border-top"}
# A saved page lacks its linked sheets. These names mean the same in each framework that has them.
_COMMON_CLASSES = """
.d-none, .is-hidden, .hidden { display: none }
.d-none[class*="-block"], .d-none[class*="-inline"], .hidden[class*=":block"], .hidden[class*=":inline"] {
  display: revert
}
.line-through, .text-decoration-line-through { text-decoration: line-through }
"""
_PANELS = {"article", "body", "dd", "div", "dl", "html", "main", "ol", "section", "table", "ul"}
_OPENERS = {"a", "button", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "input", "label"}
_ARTICLE = re.compile(r"\s*(?:[（(][^）)]{1,40}[）)]\s*)?(第\s?[0-9０-９一二三四五六七八九十百]+\s?条)")
FOLDED = "data-jobun-folded"
"""Marks a part that a sheet hides, but that is read because a click seems to show it."""
_LONGEST_TERM = 40


def apply_sheets(page: Element) -> None:
    """Writes into each element's own style what the page's sheets do to its words."""
    matcher = cssselect2.Matcher()
    sheets = (one.text or "" for one in page.iter("style") if one.get("media") != "print")
    for sheet in (_COMMON_CLASSES, *sheets):
        for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet)):
            matcher.add_selector(selector, declarations)
    hidden = []
    for wrapper in cssselect2.ElementWrapper.from_html_root(page).iter_subtree():
        if said := [one for _, _, pseudo, rule in matcher.match(wrapper) if not pseudo for one in rule]:
            element = wrapper.etree_element
            own = element.get("style", "")
            said += _declarations(own)
            values = {name: value for _, name, value in sorted(said, key=lambda one: one[0])}
            element.set("style", ";".join(f"{name}:{value}" for name, value in values.items()))
            if element.tag in _PANELS and _is_hidden(element) and not _HIDDEN.search(own):
                hidden.append(element)
    shown = {found[1] for words in _shown_texts(page) if (found := _ARTICLE.match(words))} if hidden else set()
    for element in (one for one in hidden if _is_folded(one, shown)):
        element.attrib.update({"style": "", FOLDED: ""})


def _rules(rules: Iterable[Any], *, always: bool = True) -> Iterator[tuple[Any, list[tuple[bool, str, str]]]]:
    """What is hidden only on some screens is text."""
    for rule in rules:
        if rule.type == "at-rule" and rule.content and rule.lower_at_keyword in ("media", "layer", "supports"):
            medium = tinycss2.serialize(rule.prelude).strip() if rule.lower_at_keyword == "media" else "all"
            if medium != "print" and always:
                yield from _rules(tinycss2.parse_rule_list(rule.content), always=medium in ("all", "screen"))
        elif rule.type == "qualified-rule":
            said = [one for one in _declarations(rule.content) if always or one[2] not in ("none", "hidden")]
            with suppress(cssselect2.SelectorError):  # a browser, too, passes over a rule that it does not know
                yield from ((one, said) for one in (cssselect2.compile_selector_list(rule.prelude) if said else ()))


def _declarations(content: Any) -> list[tuple[bool, str, str]]:
    """Whether each is !important, its property and its value."""
    return [
        (one.important, name, tinycss2.serialize(one.value).strip().lower())
        for one in tinycss2.parse_blocks_contents(content)
        if one.type == "declaration" and (name := one.lower_name.removesuffix("-line")) in _PROPERTIES
    ]


def _shown_texts(element: Element) -> Iterator[str]:
    if not is_unseen(element):
        yield element.text or ""
        for child in element:
            yield from _shown_texts(child)
            yield child.tail or ""


def _is_folded(panel: Element, shown: set[str]) -> bool:
    """It holds articles that stand nowhere else, or it is all that stands under a heading or a button."""
    if articles := {found[1] for words in panel.itertext() if (found := _ARTICLE.match(str(words)))}:
        return not articles <= shown
    before, after = panel.getprevious(), panel.getnext()
    is_opener = before is not None and (before.tag in _OPENERS or bool(_ARTICLE.match(words_of(before))))
    is_alone = after is None or (
        before is not None and (after.tag, after.get("class")) == (before.tag, before.get("class"))
    )
    return before is not None and is_opener and is_alone and "。" not in words_of(before)


def words_of(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def is_furniture(element: Element) -> bool:
    """No reader of the page takes it for the law's words."""
    return (
        element.tag in _NEVER_TEXT
        or element.tag in ("del", "s", "strike")
        or bool(_STRUCK.search(element.get("style", "")))
    )


def is_unseen(element: Element) -> bool:
    return is_furniture(element) or _is_hidden(element) or _is_beside_the_text(element)


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") is not None or bool(_HIDDEN.search(element.get("style", "")))


def _is_beside_the_text(element: Element) -> bool:
    """A proviso or a numbered paragraph is the law's, whatever box it is set in."""
    names = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    if element.tag not in ("aside", "footer") and (element.tag == "body" or _SITE_PARTS.isdisjoint(names)):
        return False
    words = words_of(element)
    goes_on = SENTENCE_GOES_ON.match(words.lstrip("※（(")) or is_numbered(Line(words[:40].partition("\n")[0]))
    return not (goes_on and element.tag == "aside" and "。" in words and element.find(".//li/a") is None)


def shown_as(element: Element) -> str:
    """Its tag; sup or sub for a span that is styled as one."""
    shifted = _SHIFTED.search(element.get("style", "")) if element.tag in ("span", "small", "font") else None
    return shifted[1] if shifted else element.tag


def stacked_terms(element: Element) -> list[Element]:
    """The numerator and the denominator, if it is set as a fraction."""
    is_named = re.search("frac|bunsu", element.get("class", ""))
    if not (is_named or element.tag == "span" or "inline-" in element.get("style", "")) or not 2 <= len(element) <= 3:
        return []
    terms = [child for child in element if words_of(child)]
    loose = (element.text or "") + "".join(child.tail or "" for child in element)
    if (
        len(terms) != 2
        or loose.strip()
        or any(len(words_of(one)) > _LONGEST_TERM or "。" in words_of(one) for one in terms)
    ):
        return []
    sides = zip(("bottom", "top"), terms, strict=True)
    has_bar = any(re.search(rf"border-{side}\s*:[^;]*solid", one.get("style", "")) for side, one in sides)
    is_stacked = (
        element.find("br") is not None
        or terms[0].tag == "div"
        or re.search(r"block|flex|grid", element.get("style", "") + terms[0].get("style", ""))
    )
    return terms if is_named or (has_bar and is_stacked) else []
