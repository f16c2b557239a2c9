"""Dependencies from the phrase trees of AnCora and CoNLL-2012."""

import re
from dataclasses import dataclass, field

from jobun.resolver.coreference.documents import Word

_NOMINAL = {"noun", "name", "pronoun", "relative", "number"}
_VERBAL = ("grup.verb", "infinitiu", "gerundi", "participi", "VP", "verb", "S", "IP")
_HEAD_LABELS = {
    **dict.fromkeys(("sentence", "S", "SINV", "SQ", "SBAR", "IP", "VP"), _VERBAL),
    **dict.fromkeys(("sp", "PP"), ("sn", "NP", "S", "sp")),
    "sn": ("grup.nom", "sn"),
    "grup.nom": ("noun", "name", "pronoun", "number", "grup.nom", "sn"),
    "NP": ("NP",),
}


@dataclass(slots=True)
class Node:
    label: str
    """A phrase's category, or a word's part of speech."""
    function: str = ""
    word: int = -1
    children: list["Node"] = field(default_factory=list)


def attach(node: Node, words: list[Word]) -> int:
    """Sets the head and relation of the words under the node, and returns its own head word, or -1."""
    headed = [(child, head) for child in node.children if (head := attach(child, words)) >= 0]
    if headed:
        node.word = _head_child(node.label, [child for child, _ in headed]).word
    for child, head in headed:
        if head != node.word:
            words[head] = words[head]._replace(head=node.word, relation=child.function or _role(node, child))
    return node.word


def _head_child(label: str, children: list[Node]) -> Node:
    if label == "NP" and (nouns := [child for child in children if child.label in _NOMINAL]):
        return nouns[-1]
    if label == "grup.verb":
        return children[-1]
    preferred = (child for wanted in _HEAD_LABELS.get(label, ()) for child in children if child.label == wanted)
    return next(preferred, next((child for child in children if child.label != "mark"), children[0]))


def _role(parent: Node, child: Node) -> str:
    if child.label == "NP" and parent.label in ("S", "SINV", "SQ", "IP"):
        return "nsubj"
    return f"{parent.label}>{child.label}"


def attach_parse_bits(bits: list[str], words: list[Word]) -> None:
    """For the last words, one sentence, whose tree is in pieces such as (S(NP* and *)). A broken tree is ignored."""
    stack = [Node("TOP")]
    for index, bit in enumerate(bits, len(words) - len(bits)):
        for piece in re.findall(r"\([^(*)]+|\*|\)", bit):
            if piece == "*":
                stack[-1].children.append(Node(words[index].pos, word=index))
            elif piece != ")":
                stack[-1].children.append(node := Node(piece[1:]))
                stack.append(node)
            elif len(stack) > 1:
                stack.pop()
        if len(stack) > 200:
            return
    if len(stack) == 1 and len(stack[0].children) == 1:
        attach(stack[0], words)
