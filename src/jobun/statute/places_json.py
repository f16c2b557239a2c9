"""How every JSON reply names a law and a provision. Titles are not unique, so the id and revision stand beside them."""

from typing import Any

from jobun.statute.force import UNDECIDED, is_provisional
from jobun.statute.model import LawInfo


def law_json(law: LawInfo | None) -> dict[str, Any]:
    """`repeal` and `provisional` are there only where they apply."""
    revision = law and law.revision and law.revision.isoformat()
    named: dict[str, Any] = {"law": law and law.title, "law_id": law and law.law_id, "revision": revision}
    if law and (repeal := law.repeal):
        day = repeal.day and repeal.day.isoformat()
        named["repeal"] = {"status": repeal.status, "date": day, "remains_in_force": repeal.remains_in_force}
    if law and is_provisional(law):
        named["provisional"] = {"latest": None if law.revision == UNDECIDED else revision, "rule": law.day_rule or None}
    return named


def place_json(law: LawInfo | None, provision: str | None) -> dict[str, Any]:
    return law_json(law) | {"provision": provision}
