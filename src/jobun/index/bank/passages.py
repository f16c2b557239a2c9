"""A paragraph as the neural models read it."""

from jobun.japanese.sentences import parentheses, without
from jobun.japanese.spelling import modernised

_LONGEST_READ, _LONGEST_TITLE = 1000, 24


def passage_text(text: str, title: str = "", caption: str = "") -> str:
    """Its law's title and its caption or heading, then the text without its parentheses."""
    text = modernised(text[:_LONGEST_READ])
    plain = " ".join(without(text, parentheses(text)).split())
    return "。".join(filter(None, (title[:_LONGEST_TITLE], caption, plain)))
