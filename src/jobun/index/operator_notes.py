"""An operator's dated notes on provisions, such as this year's amount. They are never the law's words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

import msgspec

from jobun.statute.force import written_day

LONGEST_NOTE = 500


@dataclass(frozen=True, slots=True)
class OperatorNote:
    provision: str
    text: str
    source: str
    since: date
    until: date
    """The last day on which it is shown."""

    @property
    def shown(self) -> str:
        """With its source and dates."""
        since, until = written_day(self.since), written_day(self.until)
        return f"{self.text}（出典：{self.source}。{since}から{until}まで）"

    def to_json(self) -> dict[str, str]:
        return {"text": self.text, "source": self.source, "since": str(self.since), "until": str(self.until)}


def notes_key(law_id: str) -> str:
    """A store keeps a law's notes among the heading files, under a name that no law has."""
    return f"notes of {law_id}"


def pack_notes(notes: Iterable[OperatorNote]) -> str:
    return msgspec.json.Encoder().encode_lines(notes).decode()


def stored_notes(files: Mapping[str, str], law_id: str) -> list[OperatorNote]:
    return msgspec.json.Decoder(OperatorNote).decode_lines(files.get(notes_key(law_id), ""))
