"""The package's data files, by kind."""

from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
LEXICON = DATA / "lexicon"
MODELS = DATA / "models"
TRAINING_SETS = DATA / "sets" / "train"
DEVELOPMENT_SETS = DATA / "sets" / "dev"


def rows(name: str, folder: Path = LEXICON) -> list[list[str]]:
    """The cells of a tab-separated data file, without blank lines and # comments."""
    lines = (folder / name).read_text("utf-8-sig").splitlines()
    return [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]
