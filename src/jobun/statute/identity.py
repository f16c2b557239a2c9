"""Which law, and which revision of it, a file holds."""

import hashlib
import re
from dataclasses import replace
from datetime import date

from jobun.japanese.data_files import LEXICON
from jobun.japanese.periods import ERAS
from jobun.statute.model import LawInfo

LAW_ID = "[1-5][0-9]{2}[A-Z][0-9A-Za-f]{11}|321CONSTITUTION"
"""A pattern for e-Gov's ids."""
NO_AMENDMENT = "0" * 15
SAMPLE_TITLES = ("架空町年金条例", "架空町年金条例施行規則")

_LAW_ID = re.compile(LAW_ID)
_FILE_ID = re.compile(f"(?<![0-9A-Z])({LAW_ID})(?:_([0-9]{{8}})_([0-9A-Za-f]{{15}}))?(?![0-9A-Z])")
_NUMBER = re.compile("(明治|大正|昭和|平成|令和)(元|[0-9]{1,2})年(.+)第([0-9]{1,3})号")
_ERA_CODES = {"明治": 1, "大正": 2, "昭和": 3, "平成": 4, "令和": 5}
_KIND_CODES = {"法律": "AC", "政令": "CO", "勅令": "IO", "太政官布告": "DF", "太政官達": "DT"}
# The days on which e-Gov loaded laws whose history it does not hold.
_PLACEHOLDER_DAYS = ("20150801", "20161001")


def with_egov_id(info: LawInfo, name: str) -> LawInfo:
    """Fills in what `<law id>_<date in force>_<amending law id>` tells, wherever it stands in `name`."""
    found = _FILE_ID.search(name)
    if not found or info.law_id not in ("", found[1]):
        return info
    law_id, day, amendment = found.groups("")
    if not day or info.revision or (amendment == NO_AMENDMENT and day in _PLACEHOLDER_DAYS):
        return replace(info, law_id=law_id)
    try:
        return replace(info, law_id=law_id, revision=date.fromisoformat(day), amendment_id=amendment)
    except ValueError:
        return replace(info, law_id=law_id)


def derived_id(title: str, number: str) -> str:
    """e-Gov's id where the law's number gives it, else one that the same title and number always get."""
    found = _NUMBER.fullmatch(number)
    if found:
        era, kind, year = found[1], found[3], 1 if found[2] == "元" else int(found[2])
        if code := _KIND_CODES.get(kind) or _issuer_code(kind, ERAS[era] + year):
            law_id = f"{_ERA_CODES[era]}{year:02}{code}{int(found[4]):0{12 - len(code)}}"
            return _as_members_bill(law_id) or law_id
    return "X" + hashlib.sha256(f"{title}\n{number}".encode(errors="replace")).hexdigest()[:14].upper()


def _as_members_bill(law_id: str) -> str:
    bills = (LEXICON / "egov-members-bills.txt").read_text("utf-8").splitlines()
    return next((bill for bill in bills if (bill[:5], bill[-3:]) == (law_id[:5], law_id[-3:])), "")


def _issuer_code(kind: str, year: int) -> str:
    period = "2001" if year >= 2001 else "1950" if year >= 1950 else ""
    rows = (line.split("\t") for line in (LEXICON / "egov-issuers.tsv").read_text("utf-8").splitlines())
    return next((row[2] for row in rows if row[:2] == [kind, period]), "")


def is_egov_id(text: str) -> bool:
    return _LAW_ID.fullmatch(text) is not None


def lasting_id(law_id: str) -> str:
    """An Act's id also says who brought the bill, which e-Gov has corrected over the years. This leaves that out."""
    return f"{law_id[:5]}0000000{law_id[-3:]}" if law_id[3:5] == "AC" and is_egov_id(law_id) else law_id
