"""How plain text shows what print shows otherwise: raised and lowered letters, and pictures that are left out."""

import re

from jobun.japanese.span import Span

FIGURE, FORMULA, FORM = "［図は省略］", "［式は省略］", "［様式は省略］"
OMISSION = re.compile("|".join((FIGURE, FORMULA, FORM)))
"""Our marks for a picture, which are the only words in a provision that are not the law's."""

_RAISED = dict(
    zip("0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)
)
_LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def superscript(text: str) -> str:
    """３ is ³. Where Unicode lacks a raised letter, all are written as in TeX: ^{０．７}."""
    return _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    """２ is ₂. Where Unicode lacks a lowered letter, all are written as in TeX: _{Ａ}."""
    return _shifted(text, _LOWERED, "_")


def omissions(text: str) -> list[Span]:
    return [Span(*found.span()) for found in OMISSION.finditer(text)]


def omission_notice(text: str) -> str:
    """For a citizen: what the marks in the text are. Empty where it has none."""
    found = "".join(dict.fromkeys(OMISSION.findall(text)))
    return (
        found
        and f"{found}は、表示できない図・式・様式の場所を示す印で、法令の文言ではありません。原文でご確認ください。"
    )


def _shifted(text: str, letters: dict[str, str], sign: str) -> str:
    text = text.strip()
    narrow = text.translate(_NARROW)
    return "".join(map(letters.__getitem__, narrow)) if set(narrow) <= letters.keys() else f"{sign}{{{text}}}"
