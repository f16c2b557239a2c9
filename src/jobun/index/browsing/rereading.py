"""What a stored text lacks of its source, and what one that an earlier release read gains by being added again."""

from collections.abc import Iterator

from jobun.index.shelf import Shelf
from jobun.statute.identity import is_egov_id
from jobun.statute.marks import omission_notice
from jobun.statute.model import READER_VERSION, LawInfo, Provision

UNPLACED_NOTICE = "表は、欄がずれて表示されていることがあります。原文でご確認ください。"


def was_read_earlier(law: LawInfo) -> bool:
    return law.reader_version < READER_VERSION


def has_unplaced_cells(law: LawInfo, provision: Provision) -> bool:
    """Merged cells were once dropped, which leaves rows of unequal length."""
    return was_read_earlier(law) and any(
        not table.places and len({len(row) for row in table.rows}) > 1 for table in provision.tables
    )


def text_notices(law: LawInfo, provision: Provision) -> list[str]:
    """For a citizen: where the stored text is not all that the law prints."""
    unplaced = f"この{UNPLACED_NOTICE}" if has_unplaced_cells(law, provision) else ""
    return list(filter(None, (omission_notice(provision.text), unplaced)))


def known_gains(shelf: Shelf, law: LawInfo) -> list[str]:
    """The faults that show in the stored text. Lost exponents and pictures within a sentence leave no trace."""
    provisions = (entry.provision for entry in shelf.entries(law)) if was_read_earlier(law) else ()
    return sorted({gain for provision in provisions for gain in _gains(law, provision)})


def possible_gain(law: LawInfo) -> str:
    return "exponents, pictures or a repeal" if is_egov_id(law.law_id) else "numbering, exponents or pictures"


def _gains(law: LawInfo, provision: Provision) -> Iterator[str]:
    if has_unplaced_cells(law, provision):
        yield "merged cells"
    if not provision.number and not provision.text and not provision.caption.endswith(("削除", "略", "略）")):
        yield "blank forms or figures"
