"""Writing the file that `--out` names."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from jobun.errors import SourceError


@contextmanager
def replacing(out: Path, inputs: Iterable[str | Path] = ()) -> Iterator[Path]:
    """Gives a path to write to. An earlier file stays whole until the new one is, and an input is never replaced."""
    if not out.parent.is_dir() or out.is_dir():
        raise SourceError(f"{out}: name a file in a folder that exists")
    if out.is_file() and any(os.path.isfile(one) and out.samefile(one) for one in inputs):  # noqa: PTH113 (Path raises)
        raise SourceError(f"{out}: it is one of the files being read; name another to write")
    if out.exists() and not out.is_file():  # a pipe or a device
        yield out
        return
    partial = out.with_name(f".{out.name}.{os.getpid()}")
    try:
        yield partial
        partial.replace(out)
    finally:
        partial.unlink(missing_ok=True)
