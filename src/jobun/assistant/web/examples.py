"""Example questions that fit the loaded laws. Each is tried first, so none leads to "not found"."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from jobun.assistant.answer import Status
from jobun.assistant.assistant import Assistant
from jobun.index.cache import BoundedCache
from jobun.index.model import Entry
from jobun.index.shelf import DatedShelf
from jobun.japanese.wordlists import rows
from jobun.statute.citation import display
from jobun.statute.model import MAIN, LawInfo

_SHOWN = 4
_TRIED = 16
_LAWS_DRAWN_ON = 3
_KEPT = 64
_ASKING_CLAUSE = re.compile("[^、]{8,32}か(?=、|$)")


class Examples:
    def __init__(self, assistant: Assistant, operators: Sequence[str]) -> None:
        self._assistant = assistant
        self._operators = tuple(operators)
        self._found: BoundedCache[int, tuple[str, ...]] = BoundedCache(_KEPT)

    def of(self, shelf: DatedShelf, law: LawInfo | None = None) -> tuple[str, ...]:
        """The operator's own, unless the visitor has chosen a law."""
        if self._operators and not law:
            return self._operators
        key = hash(law or tuple(shelf.laws()))
        found = self._found.get(key)
        return self._found.put(key, self._choose(shelf, law)) if found is None else found

    def _choose(self, shelf: DatedShelf, law: LawInfo | None) -> tuple[str, ...]:
        laws = [law] if law else sorted(shelf.laws(), key=lambda one: len(one.title))[:_LAWS_DRAWN_ON]
        written = [
            text for title, text in rows("examples.tsv") if (law in shelf.named(title) if law else shelf.named(title))
        ]
        drawn = (question for one in laws for question in _drawn_from(shelf.entries(one)))
        answered = (text for text in islice(chain(written, drawn), _TRIED) if self._is_answered(text, shelf, law))
        found = tuple(dict.fromkeys(islice(answered, _SHOWN)))
        return found or tuple(_by_number(shelf, one) for one in laws)

    def _is_answered(self, question: str, shelf: DatedShelf, law: LawInfo | None) -> bool:
        answer = self._assistant.ask(question, law=law.law_id if law else None, as_of=shelf.day)
        return answer.status is Status.ANSWERED


def _drawn_from(entries: Sequence[Entry]) -> Iterator[str]:
    """From everyday headings where the law has them, else from captions; spread over the whole law."""
    main = [entry for entry in entries if entry.provision.scope == MAIN and not entry.provision.deleted]
    headed = [f"{found[0]}？" for entry in main for one in entry.headings if (found := _ASKING_CLAUSE.match(one))]
    captions = (entry.provision.caption for entry in main if 3 <= len(entry.provision.caption) <= 20)
    questions = list(dict.fromkeys(headed or (f"{caption}について教えてください" for caption in captions)))
    step = max(1, len(questions) // (_TRIED // 2))
    yield from questions[step // 2 :: step]


def _by_number(shelf: DatedShelf, law: LawInfo) -> str:
    return f"{law.title}{display(shelf.entries(law)[0].provision.article_key)}の内容は？"
