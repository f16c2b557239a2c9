"""Rules alone: what the learned steps are compared with."""

import re
from collections.abc import Sequence

from jobun.japanese.span import Span
from jobun.resolver.model import Reference
from jobun.resolver.referents.model import Explanation, Referent
from jobun.statute.model import Provision

_NOUN = "[一-龥々ァ-ヶー]{1,30}"
_CONTENT = re.compile(
    rf"(?:の規定による|に規定する|に掲げる|に定める|に係る|の)(?P<head>(?:{_NOUN}の){{0,3}}{_NOUN}|いずれか|もの)"
)
_WHOLE_HEADS = ("規定", "いずれか", "部分")


def explain_by_rules(source: Provision, reference: Reference, target: Sequence[Provision]) -> Explanation:
    """The mention ends with its first noun; the referent runs from the last comma to that noun in the target."""
    start, end = reference.position
    if source.text.startswith("の規定", end) and not source.text.startswith("の規定による", end):
        return Explanation(Span(start, end + len("の規定")))
    content = _CONTENT.match(source.text, end)
    if not content:
        return Explanation(reference.position)
    mention, head = Span(start, content.end()), content["head"].rpartition("の")[2]
    if head in _WHOLE_HEADS or not head or not reference.targets:
        return Explanation(mention)
    for paragraph in target:
        first, last = paragraph.span_of(reference.targets[0].provision)
        found = paragraph.text.rfind(head, first, last)
        if found >= 0:
            opening = max(first, *(paragraph.text.rfind(mark, first, found) + 1 for mark in "、。\n\u3000"))
            return Explanation(mention, Referent(paragraph.key, Span(opening, found + len(head))))
    return Explanation(mention)
