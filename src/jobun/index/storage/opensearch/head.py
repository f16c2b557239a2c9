"""The head: what a library holds and who may write to it, in one document that changes by compare-and-set."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from jobun.errors import LibraryError
from jobun.index.storage.opensearch import layout
from jobun.index.storage.opensearch.client import Client, RefusedError

FORMAT = 1
LEASE_SECONDS = 8.0
"""A writer that gives no sign for so long is taken for dead. Less than the next writer waits."""
_SIGNS_PER_LEASE = 5


@dataclass(frozen=True, slots=True)
class Retired:
    at: float
    numbers: bytes
    """A Roaring bitmap."""


@dataclass(frozen=True, slots=True)
class Head:
    format: int
    identity: str
    generation: int = 0
    pages: tuple[int, ...] = ()
    """The numbers of the volume list's pages."""
    headings: int = 0
    retired: tuple[Retired, ...] = ()
    reserved: int = 0
    """No number above it has been used, even by a writer that died."""
    writer: str = ""

    @property
    def version(self) -> str:
        return f"{self.identity}/{self.generation}" if self.generation else ""


class _Written(msgspec.Struct, frozen=True):
    sequence: int = msgspec.field(name="_seq_no")
    term: int = msgspec.field(name="_primary_term")


class _Stored(_Written, frozen=True):
    source: dict[str, Any] = msgspec.field(name="_source")


def read_head(client: Client) -> Head | None:
    found = _read(client)
    return found[0] if found else None


class Lease:
    """The right to write. Whoever takes it over changes the head, so a writer that has lost it can commit nothing."""

    def __init__(self, client: Client, head: Head, written: _Written) -> None:
        self.head = head
        self._client, self._written, self._name = client, written, head.writer
        self._lock = threading.Lock()

    def update(self, change: Callable[[Head], Head]) -> Head:
        """`change` may be applied twice, where a write went in but its reply was lost."""
        with self._lock:
            while True:
                head = change(self.head)
                if written := _swap(self._client, head, self._written):
                    self.head, self._written = head, written
                    return head
                found = _read(self._client, preference="_primary")
                if not found or found[0].writer != self._name:
                    location = self._client.settings.location
                    raise LibraryError(f"another process took over writing to {location}; run this again")
                self.head, self._written = found

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        done = threading.Event()

        def give_signs() -> None:
            while not done.wait(LEASE_SECONDS / _SIGNS_PER_LEASE):
                with suppress(LibraryError):  # the commit will find out
                    self.update(lambda head: head)

        thread = threading.Thread(target=give_signs, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def take_lease(client: Client, wait: float) -> Lease:
    """A dead writer is told by a head that stands still, so no two machines' clocks need agree."""
    name, deadline = secrets.token_hex(8), time.monotonic() + wait
    seen, since = None, 0.0
    while True:
        head, written = _read(client) or _first_head(client)
        if head.writer == name:
            return Lease(client, head, written)
        if written != seen:
            seen, since = written, time.monotonic()
        if not head.writer or time.monotonic() - since >= LEASE_SECONDS:
            head = replace(head, writer=name)
            if taken := _swap(client, head, written):
                return Lease(client, head, taken)
        elif time.monotonic() >= deadline:
            location = client.settings.location
            raise LibraryError(f"another process is writing to {location}; try again when it is done")
        else:
            time.sleep(LEASE_SECONDS / 40)


def _first_head(client: Client) -> tuple[Head, _Written]:
    # The head is made before the other indices. Starting afresh beside old ones would overwrite their laws.
    is_orphaned = _exists(client, layout.CHUNKS)
    if not is_orphaned:
        layout.create(client, layout.STATE)
        _put(client, Head(FORMAT, secrets.token_hex(8)), op_type="create")
    if found := _read(client, preference="_primary"):
        return found
    raise LibraryError(
        f"{client.settings.location} has lost its index {layout.alias(client, layout.STATE)}; "
        f"restore it, or delete {client.settings.name}.*"
    )


def _exists(client: Client, index: str) -> bool:
    try:
        client.search(layout.alias(client, index), [{"size": 0, "track_total_hits": False}])
    except RefusedError as error:
        if error.status != 404:
            raise
        return False
    return True


def _read(client: Client, **params: str) -> tuple[Head, _Written] | None:
    try:
        stored = client.read(_Stored, "GET", _path(client), None, **params)
    except RefusedError as error:
        if error.status != 404:
            raise
        return None
    location, number = client.settings.location, stored.source.get("format")
    if isinstance(number, int) and number > FORMAT:
        raise LibraryError(
            f"the library at {location} has format {number}, and this Jobun reads up to format {FORMAT}; upgrade Jobun"
        )
    try:
        return msgspec.convert(stored.source, Head), _Written(stored.sequence, stored.term)
    except msgspec.ValidationError:
        raise LibraryError(f"{location} is not a Jobun library") from None


def _swap(client: Client, head: Head, written: _Written) -> _Written | None:
    return _put(client, head, if_seq_no=written.sequence, if_primary_term=written.term)


def _put(client: Client, head: Head, **condition: object) -> _Written | None:
    """None where the condition no longer holds."""
    try:
        return client.read(_Written, "PUT", _path(client), msgspec.json.encode(head), require_alias="true", **condition)
    except RefusedError as error:
        if error.status != 409:
            raise
        return None


def _path(client: Client) -> str:
    return f"/{layout.alias(client, layout.STATE)}/_doc/head"
