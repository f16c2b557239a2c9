"""Jobun answers questions about Japanese law with the statute's own words.

with jobun.open("laws", create=True) as library:
    library.add("国民年金法")
    print(library.ask("保険料はいつまでに納めますか").answer)
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jobun.errors import InputError, JobunError, LibraryError, NotFoundError, SourceError

if TYPE_CHECKING:
    from jobun.assistant.answer import Answer, Status
    from jobun.assistant.assistant import Assistant

__all__ = [
    "Answer",
    "Assistant",
    "InputError",
    "JobunError",
    "LibraryError",
    "NotFoundError",
    "SourceError",
    "Status",
    "open",
]

# Imported on first use, so that a command loads only what it needs.
_MODULES = {"Answer": "assistant.answer", "Status": "assistant.answer", "Assistant": "assistant.assistant"}


def open(
    location: str | Path | None = None, *, create: bool = False, reranker: str | None = None, light: bool = False
) -> "Assistant":
    """Opens the library at `location`, else at JOBUN_LIBRARY, else in the user's data folder."""
    from jobun.assistant.assistant import Assistant

    return Assistant.open(location, create=create, reranker=reranker, light=light)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'jobun' has no attribute '{name}'")
    return getattr(import_module(f"jobun.{_MODULES[name]}"), name)
