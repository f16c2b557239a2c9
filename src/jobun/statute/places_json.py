"""How every JSON reply names a law and a provision. Titles are not unique, so the id and revision stand beside them."""

from typing import Any

from jobun.statute.model import LawInfo


def law_json(law: LawInfo | None) -> dict[str, Any]:
    revision = law and law.revision and law.revision.isoformat()
    return {"law": law and law.title, "law_id": law and law.law_id, "revision": revision}


def place_json(law: LawInfo | None, provision: str | None) -> dict[str, Any]:
    return law_json(law) | {"provision": provision}
