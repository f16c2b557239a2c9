"""Our own notes on where a bare quotation would mislead. They say what the text does, never what a person is due."""

from collections.abc import Sequence
from dataclasses import dataclass

from jobun.assistant.answer import Caution
from jobun.assistant.chain import Evidence
from jobun.assistant.scope import Scope
from jobun.index.model import Entry, Shelf
from jobun.japanese.span import Span


@dataclass(frozen=True, slots=True)
class Notes:
    cautions: tuple[Caution, ...]
    evidence: tuple[Evidence, ...]
    exceptions: tuple[str, ...]


def review(
    main: Entry, pieces: Sequence[Span], limits: Sequence[Span], chain: Sequence[Evidence], shelf: Shelf
) -> Notes:
    return Notes((), (), ())


def absent(name: str) -> Caution:
    return Caution("not_in_library", f"「{name}」は、ここに収録されている法令の中に見つかりません。")


def on_silence(scope: Scope) -> tuple[Caution, ...]:
    return ()
