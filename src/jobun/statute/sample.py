"""The built-in sample: the pension ordinance of a town that does not exist, and the rules under it."""

from functools import cache

from jobun.japanese.data_files import DATA
from jobun.statute.model import Law
from jobun.statute.sources import read_law

SAMPLE_FOLDER = DATA / "sample"


@cache
def sample_laws() -> tuple[Law, ...]:
    """架空町年金条例, then its 施行規則."""
    return tuple(read_law(SAMPLE_FOLDER / name) for name in ("ordinance.xml", "rules.xml"))
