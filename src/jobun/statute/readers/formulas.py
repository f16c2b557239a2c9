"""Formulas written on one line, so that no two numbers run together: 基本給×(125/100)."""

import re

from jobun.statute.marks import subscript, superscript
from jobun.statute.readers.markup import Element, local_name

_TERM = re.compile(r"[\w.,，．%％]*|[（(][^（）()]*[）)]")
_SHIFTS = {"msub": (subscript,), "msup": (superscript,), "msubsup": (subscript, superscript)}
_FIELD_TOKEN = re.compile(r'\\\*\s*(?:"[^"]*"|\S+)\s*|((?:\\[A-Za-z]+\s*-?[0-9]*\s*)+)\(|\\(.)|(.)', re.DOTALL)


def omml_text(element: Element) -> str:
    """Of an equation in Word."""
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr"):
        return ""
    children = [(local_name(child), omml_text(child)) for child in element]
    parts = dict(children)
    base = parts.get("e", "")
    scripts = subscript(parts.get("sub", "")) + superscript(parts.get("sup", ""))
    if name == "f":
        return fraction(parts.get("num", ""), parts.get("den", ""))
    if name in ("sSub", "sSup", "sSubSup"):
        return _grouped(base) + scripts
    if name == "nary":
        return f"{_setting(element, 'chr', '∫')}{scripts}({base})"
    if name == "rad":
        return _root(base, parts.get("deg", ""))
    if name == "d":
        inner = _setting(element, "sepChr", "|").join(text for kind, text in children if kind == "e")
        return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
    return (" " if name in ("eqArr", "m", "mr") else "").join(text for _, text in children if text)


def mathml_text(element: Element) -> str:
    """Of an equation on a web page."""
    parts = [mathml_text(child) for child in element if child.tag not in ("annotation", "annotation-xml")]
    if element.tag == "mfrac" and len(parts) == 2:
        return fraction(*parts)
    if shifts := _SHIFTS.get(element.tag):
        return "".join(shift(part) for shift, part in zip((_grouped, *shifts), parts, strict=False))
    if element.tag == "mroot" and len(parts) == 2:
        return _root(*parts)
    text = (element.text or "").strip() + "".join(parts)
    return _root(text, "") if element.tag == "msqrt" else text


def field_text(instruction: str) -> str:
    r"""What an EQ field shows, without any ruby: \o\ad(\s\up 9(けん),譴) is 譴. Empty for any other field."""
    found = re.match(r"\s*EQ\s+", instruction, re.IGNORECASE)
    calls = [("", [""])]
    for token in _FIELD_TOKEN.finditer(instruction, found.end()) if found else ():
        switches, escaped, letter = token.groups("")
        if switches or letter == "(":
            calls.append((switches.lower(), [""]))
        elif letter == ")" and len(calls) > 1:
            switches, arguments = calls.pop()
            is_ruby = switches.startswith("\\s") and calls[-1][0].startswith("\\o")
            calls[-1][1][-1] += "" if is_ruby else _drawn(switches, [argument.strip() for argument in arguments])
        elif letter in (",", ";") and calls[-1][0]:
            calls[-1][1].append("")
        else:
            calls[-1][1][-1] += escaped + letter
    return "".join(argument for _, arguments in calls for argument in arguments).strip()


def _drawn(switches: str, arguments: list[str]) -> str:
    if switches.startswith("\\f") and len(arguments) == 2:
        return fraction(*arguments)
    if switches.startswith("\\r"):
        return _root(arguments[-1], "".join(arguments[:-1]))
    if switches.startswith("\\s"):
        return (subscript if "\\do" in switches else superscript)("".join(arguments))
    if switches.startswith("\\o"):  # printed over each other, as a circle and its number are
        return "".join(arguments)
    return f"({' '.join(arguments)})"


def fraction(numerator: str, denominator: str) -> str:
    """In parentheses, or the 1 before a half would make it eleven halves."""
    return f"({_grouped(numerator)}/{_grouped(denominator)})"


def _root(base: str, degree: str) -> str:
    return f"{superscript(degree)}√{_grouped(base)}"


def _grouped(text: str) -> str:
    return text if _TERM.fullmatch(text) else f"({text})"


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else next(map(str, found.values()), default)
