"""A client for version 2 of e-Gov's law API."""

import os
import re
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from pathlib import Path
from types import TracebackType
from typing import IO, Self, TypeVar

import httpx
import msgspec

from jobun.errors import InputError, NotFoundError, SourceError
from jobun.plumbing.retrying import BusyError, with_retries
from jobun.statute import limits
from jobun.statute.files import Source
from jobun.statute.identity import LAW_ID, with_egov_id
from jobun.statute.links import SITE
from jobun.statute.model import LawInfo
from jobun.statute.numbering import law_number
from jobun.statute.short_titles import full_title

FIRST_DAY = date(2017, 4, 1)
"""e-Gov holds no text from before this day."""

_API = "/api/2"
_ID = re.compile(f"({LAW_ID})(_[0-9]{{8}}_[0-9A-Za-f]{{15}})?")
_BY_HAND = "To go on without it, save the law as a file and run: jobun add FILE"
_PAGE = 100
_MOST_PAGES = 200
_BULK_BYTES = 5_000 * limits.MEGABYTE

Progress = Callable[[int, int | None], None]
"""Takes the bytes received, and their total if the server gave it."""
_T = TypeVar("_T")


class UnreachableError(SourceError):
    """e-Gov does not answer, so asking it about further laws is no use."""


@dataclass(frozen=True, slots=True)
class Revision:
    """One revision that e-Gov holds. Pass `revision_id` to `EGov.download`."""

    revision_id: str
    law_id: str
    title: str
    in_force: date | None
    amendment_id: str
    repealed: bool = False


class _RevisionInfo(msgspec.Struct):
    law_revision_id: str = ""
    law_title: str = ""
    repeal_status: str | None = None


class _LawInfo(msgspec.Struct):
    law_id: str
    law_num: str = ""


class _Entry(msgspec.Struct):
    law_info: _LawInfo
    revision_info: _RevisionInfo


class _Page(msgspec.Struct):
    laws: list[_Entry]
    next_offset: int | None = None


class _History(msgspec.Struct):
    revisions: list[_RevisionInfo]


class EGov:
    """Use it in a `with` block. `url` defaults to JOBUN_EGOV_URL, then to e-Gov itself; /api/2 may be left off."""

    def __init__(self, url: str | None = None, *, timeout: float = 30.0, retries: int = 3, pause: float = 1.0) -> None:
        url = (url or os.environ.get("JOBUN_EGOV_URL") or SITE).strip().rstrip("/")
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError("JOBUN_EGOV_URL must be an address that starts with http:// or https://")
        self._host = address.netloc.decode()
        self._site = url.removesuffix(_API)
        # A mirror may serve the API at its root; the first answer settles it.
        self._bases = [self._site + _API] + ([] if url.endswith(_API) or url == SITE else [url])
        self._timeout, self._retries, self._pause = timeout, retries, pause
        self._has_answered = False
        self._http = httpx.Client(
            follow_redirects=True,
            headers={"User-Agent": "jobun"},
            trust_env=address.host not in ("127.0.0.1", "localhost", "::1"),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._http.close()

    def download(self, law: str, as_of: date | None = None) -> Source:
        """The XML of a law named by its exact title, its id or a revision's id, as in force today or on `as_of`."""
        if as_of and as_of < FIRST_DAY:
            raise InputError(f"e-Gov holds no text from before {FIRST_DAY}; add an older one as a file")
        law_id = self.find(law)
        options = {"response_format": "xml", "law_full_text_format": "xml"}
        body = self._get(f"/law_data/{law_id}", options | ({"asof": as_of.isoformat()} if as_of else {}), law)
        return Source(f"{law_id}.xml", body)

    def find(self, law: str) -> str:
        """The id of the law with exactly this title or short title. An id is returned as it is."""
        law = full_title(law.strip())
        name = _plain(law)
        if law_id := _ID.fullmatch(name) or _ID.fullmatch(name.upper()):
            return law_id[0]
        if not 0 < len(name) <= 500:
            raise InputError("give a law's title or its id at e-Gov")
        entries = list(self._search("".join(law.split())))
        exact = [entry for entry in entries if _plain(entry.revision_info.law_title) == name]
        exact = [entry for entry in exact if not _is_repealed(entry.revision_info)] or exact
        choices = {entry.law_info.law_id: law_number(entry.law_info.law_num) for entry in exact}
        if len(choices) > 1:
            listed = ", ".join(f"{law_id} ({number})" for law_id, number in choices.items())
            raise InputError(f"several laws are titled {name}; give one of their ids: {listed}")
        if not choices:
            near = sorted({entry.revision_info.law_title for entry in entries}, key=lambda title: (len(title), title))
            raise NotFoundError(
                f"e-Gov has no law titled {name}" + (f"; nearest: {', '.join(near[:3])}" if near else "")
            )
        return next(iter(choices))

    def revisions(self, law: str) -> list[Revision]:
        """Every revision of a law, oldest first, with those not yet in force."""
        law_id = self.find(law).partition("_")[0]
        history = self._json(f"/law_revisions/{law_id}", {}, law, _History)
        # e-Gov lists the newest first, and several revisions may share a day.
        found = [_revision(info) for info in reversed(history.revisions) if _ID.fullmatch(info.law_revision_id)]
        return sorted(found, key=lambda revision: revision.in_force or date.min)

    def download_all(self, target: Path, progress: Progress | None = None) -> Path:
        """Saves the zip of all laws, about 300 MB. `target` appears whole or not at all."""
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".download-", dir=target.parent) as folder:
                partial = Path(folder, target.name)
                with partial.open("w+b") as file:
                    options = {"file_section": "1", "only_xml_flag": "true"}
                    if not self._fetch(f"{self._site}/bulkdownload", options, file, _BULK_BYTES, progress):
                        raise SourceError(f"{self._host} has no file of all laws. {_BY_HAND}")
                    if not zipfile.is_zipfile(file):
                        raise SourceError(f"what {self._host} sent is not a whole zip file; try again later")
                return partial.replace(target)
        except OSError as error:
            raise SourceError(f"cannot save {target}: {error.strerror}") from error

    def _search(self, title: str) -> Iterator[_Entry]:
        offset = 0
        for _ in range(_MOST_PAGES):
            try:
                page = self._json(
                    "/laws", {"law_title": title, "limit": str(_PAGE), "offset": str(offset)}, title, _Page
                )
            except NotFoundError:
                return
            yield from page.laws
            if not page.laws or (page.next_offset or 0) <= offset:
                return
            offset = page.next_offset or 0

    def _json(self, path: str, options: dict[str, str], law: str, shape: type[_T]) -> _T:
        try:
            return msgspec.json.decode(self._get(path, options | {"response_format": "json"}, law), type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise UnreachableError(f"{self._host} did not answer as e-Gov's API does. {_BY_HAND}") from None

    def _get(self, path: str, options: dict[str, str], law: str) -> bytes:
        for base in self._bases:
            body = BytesIO()
            if self._fetch(base + path, options, body, limits.FILE_BYTES):
                self._bases = [base]
                return body.getvalue()
        when = f" in force on {options['asof']}" if "asof" in options else ""
        raise NotFoundError(f"e-Gov has no law {law}{when}")

    def _fetch(
        self, url: str, options: dict[str, str], into: IO[bytes], most: int, progress: Progress | None = None
    ) -> bool:
        """False if there is no such thing. Tries again, ever more slowly, when the server is busy or breaks off."""

        def attempt() -> bool:
            try:
                with self._http.stream("GET", url, params=options, timeout=self._patience(url)) as response:
                    self._has_answered = True
                    if response.status_code == httpx.codes.NOT_FOUND:
                        return False
                    if response.is_success:
                        _receive(response, into, most, progress)
                        return True
                    failure = _refusal(response)
                    if response.status_code not in (403, 429) and not response.is_server_error:
                        raise SourceError(f"e-Gov refused the request ({failure})")
                    asked = response.headers.get("Retry-After", "")
                    raise BusyError(
                        self._unreachable(failure), float(asked) if asked.isascii() and asked.isdecimal() else 0
                    )
            except httpx.HTTPError as error:
                failure = "no answer in time" if isinstance(error, httpx.TimeoutException) else str(error)
                raise (
                    BusyError(self._unreachable(failure)) if self._has_answered else self._unreachable(failure)
                ) from None

        return with_retries(attempt, [self._pause * 2**count for count in range(self._retries)])

    def _unreachable(self, failure: str) -> UnreachableError:
        return UnreachableError(f"cannot reach e-Gov at {self._host} ({' '.join(failure.split())}). {_BY_HAND}")

    def _patience(self, url: str) -> httpx.Timeout:
        """A host that has never answered gets seconds; one that has gets time to put a large law together."""
        patient = self._has_answered or url.endswith("/bulkdownload")
        return httpx.Timeout(self._timeout if patient else min(self._timeout, 8), connect=min(self._timeout, 3))


def _receive(response: httpx.Response, into: IO[bytes], most: int, progress: Progress | None) -> None:
    length = response.headers.get("Content-Length", "")
    total = int(length) if length.isdecimal() else None
    into.seek(0)
    into.truncate()
    for piece in response.iter_bytes():
        into.write(piece)
        if max(into.tell(), total or 0) > most:
            raise SourceError(f"the download is larger than the limit of {most // limits.MEGABYTE:,} MB")
        if progress:
            progress(into.tell(), total)


def _refusal(response: httpx.Response) -> str:
    start = next(response.iter_bytes(4096), b"").decode(errors="replace")
    message = re.search(r'"message"\s*:\s*"([^"]*)"|<message>([^<]*)<', start)
    return f"HTTP {response.status_code}" + (
        f": {' '.join((message[1] or message[2] or '').split())}" if message else ""
    )


def _revision(info: _RevisionInfo) -> Revision:
    known = with_egov_id(LawInfo("", info.law_title), info.law_revision_id)
    return Revision(
        info.law_revision_id, known.law_id, known.title, known.revision, known.amendment_id, _is_repealed(info)
    )


def _is_repealed(info: _RevisionInfo) -> bool:
    return info.repeal_status not in (None, "", "None")


def _plain(title: str) -> str:
    return "".join(unicodedata.normalize("NFKC", title).split())
