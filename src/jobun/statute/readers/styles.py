"""What a web page's own styles do to its words: hide, strike out, raise or lower them."""

import re
from collections import defaultdict

from jobun.statute.readers.markup import Element

_UNSEEN = {
    "aside", "button", "del", "footer", "head", "iframe", "nav", "noscript", "rp", "rt", "s", "script", "select",
    "strike", "style", "template",
}  # fmt: skip
_SITE_PARTS = {"secondary", "sidebar", "side", "footer", "breadcrumb", "breadcrumbs", "menu", "navi", "pagetop"}
_STRUCK = r"text-decoration(?:-line)?\s*:[^;]{0,60}line-through"
_HIDDEN = re.compile(rf"display\s*:\s*none|{_STRUCK}")
_SHIFTED = re.compile(r"vertical-align\s*:\s*(su[pb])")
# Not display: a class may hide a part of the law only until it is clicked.
_LASTING = re.compile(f"{_STRUCK}|{_SHIFTED.pattern}")
_CLASS = re.compile(r"([a-z0-9]*)\.([\w-]+)")


def inline_classes(page: Element) -> None:
    """Copies to each element what its class does to its letters. Google Docs and Word export pages that way."""
    effects: dict[tuple[str, str], str] = defaultdict(str)
    for sheet in page.iter("style"):
        for rule in (sheet.text or "").split("}"):
            selectors, _, declarations = rule.rpartition("{")
            for selector in selectors.split(",") if (effect := _LASTING.search(declarations)) else ():
                if effect and (named := _CLASS.fullmatch(selector.rpartition("*/")[2].strip())):
                    effects[named[1], named[2]] += f";{effect[0]}"
    for element in page.iterfind(".//*[@class]") if effects else ():
        names = element.get("class", "").split()
        if added := "".join(effects.get((tag, name), "") for name in names for tag in ("", element.tag)):
            element.set("style", " ".join(f"{element.get('style', '')}{added}".split()))


def is_unseen(element: Element) -> bool:
    if element.tag in _UNSEEN or element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return True
    names = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    return element.tag != "body" and not _SITE_PARTS.isdisjoint(names)


def shown_as(element: Element) -> str:
    """Its tag; sup or sub for a span that is styled as one."""
    shifted = _SHIFTED.search(element.get("style", "")) if element.tag == "span" else None
    return shifted[1] if shifted else element.tag
