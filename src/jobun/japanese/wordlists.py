"""The package's data files."""

from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def rows(name: str) -> list[list[str]]:
    """The cells of a tab-separated data file, without blank lines and # comments."""
    lines = (DATA / name).read_text("utf-8-sig").splitlines()
    return [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]
