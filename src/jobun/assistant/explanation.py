"""What `ask --explain` shows."""

from dataclasses import dataclass
from typing import Any

from jobun.statute.model import LawInfo
from jobun.statute.places_json import place_json


@dataclass(frozen=True, slots=True)
class Scored:
    law: LawInfo
    provision: str
    score: float
    features: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """How the question was read, and how the candidates ranked."""

    parts: tuple[tuple[str, str], ...]
    """Each part's role and words."""
    slot: str
    keywords: tuple[tuple[str, tuple[str, ...]], ...]
    """Each search term with its synonyms."""
    candidates: tuple[Scored, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "parts": [{"role": role, "words": words} for role, words in self.parts],
            "slot": self.slot,
            "keywords": {term: list(synonyms) for term, synonyms in self.keywords},
            "candidates": [
                {**place_json(one.law, one.provision), "score": round(one.score, 3), "features": dict(one.features)}
                for one in self.candidates
            ],
        }
