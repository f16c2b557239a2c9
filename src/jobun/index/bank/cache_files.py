"""Arrays that are worked out on first use and then kept on disk. Any of them may be deleted at any time."""

import os
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def cache_folder() -> Path:
    """JOBUN_CACHE, else in the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("JOBUN_CACHE") or user_cache_path("jobun", appauthor=False)).expanduser()


def cached_arrays(name: str, build: Callable[[], Arrays]) -> Arrays:
    """`name` must change whenever the arrays would. Where nothing can be written, they are built each time."""
    path = cache_folder() / f"{name}.npz"
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as kept:
        return dict(kept)
    arrays = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            np.savez(Path(scratch, path.name), allow_pickle=False, **arrays)
            Path(scratch, path.name).replace(path)
    return arrays
