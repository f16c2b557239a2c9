"""A paragraph as the neural models read it."""

from jobun.japanese.sentences import parentheses, without
from jobun.japanese.spelling import modernised

_LONGEST_READ = 1000


def passage_text(text: str, *labels: str) -> str:
    """Its caption or other labels, then the text without its parentheses."""
    text = modernised(text[:_LONGEST_READ])
    return "。".join(filter(None, (*labels, " ".join(without(text, parentheses(text)).split()))))
