"""A client for version 2 of e-Gov's law API."""

import os
import re
import ssl
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from pathlib import Path
from types import TracebackType
from typing import IO, Any, Self, TypeVar

import httpx
import msgspec
import truststore

from jobun.errors import InputError, NotFoundError, SourceError
from jobun.japanese.numerals import NUMBER, to_int, to_kanji
from jobun.japanese.periods import ERAS
from jobun.plumbing.retrying import BusyError, with_retries
from jobun.statute import limits
from jobun.statute.files import Source
from jobun.statute.force import with_egov_facts
from jobun.statute.identity import LAW_ID, with_egov_id
from jobun.statute.links import SITE
from jobun.statute.model import LawInfo
from jobun.statute.numbering import law_number
from jobun.statute.short_titles import bare_title, full_title

FIRST_DAY = date(2017, 4, 1)
"""e-Gov holds no text from before this day."""

_API = "/api/2"
_ID = re.compile(f"({LAW_ID})(_[0-9]{{8}}_[0-9A-Za-f]{{15}})?")
_LAW_NUMBER = re.compile(f"({'|'.join(ERAS)})(元|{NUMBER})年([一-龥ぁ-んァ-ヶー・、]+?)第?({NUMBER})号")
_NOT_FOUND = re.compile(rb'"code"\s*:\s*"?404[0-9]{3}|<code>\s*404[0-9]{3}')
_WEB_PAGE = re.compile(rb"<(?:!doctype\s+html|html|head|body)\b", re.IGNORECASE)
_BY_HAND = "To go on without it, save the law as a file and run: jobun add FILE"
_FIRST_WAIT = 8.0
_PAGE = 100
_MOST_PAGES = 200
_BULK_BYTES = 5_000 * limits.MEGABYTE

Progress = Callable[[int, int | None], None]
"""Takes the bytes received, and their total if the server gave it."""
_T = TypeVar("_T")


class UnreachableError(SourceError):
    """e-Gov does not answer, so asking it about further laws is no use."""


class _ForeignNotFoundError(UnreachableError):
    """A 404 without e-Gov's code: a proxy's, or that of a path where no API is."""


@dataclass(frozen=True, slots=True)
class Revision:
    """One revision that e-Gov holds. Pass `revision_id` to `EGov.download`."""

    revision_id: str
    info: LawInfo

    @property
    def in_force(self) -> date | None:
        return self.info.revision


class _LawInfo(msgspec.Struct):
    law_id: str
    law_num: str = ""


class _Entry(msgspec.Struct):
    law_info: _LawInfo
    revision_info: dict[str, Any]


class _Page(msgspec.Struct):
    laws: list[_Entry]
    next_offset: int | None = None


class _History(msgspec.Struct):
    revisions: list[dict[str, Any]]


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
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            trust_env=address.host not in ("127.0.0.1", "localhost", "::1"),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._http.close()

    def download(self, law: str, as_of: date | None = None) -> Source:
        """The XML of a law named as for `find`, as in force today or on `as_of`."""
        if as_of and as_of < FIRST_DAY:
            raise InputError(f"e-Gov holds no text from before {FIRST_DAY}; add an older one as a file")
        law_id = self.find(law)
        options = {"response_format": "xml", "law_full_text_format": "xml"}
        body = self._get(f"/law_data/{law_id}", options | ({"asof": as_of.isoformat()} if as_of else {}), law)
        if _WEB_PAGE.search(body, 0, 1000):
            raise self._not_egov()
        return Source(f"{law_id}.xml", body)

    def find(self, law: str) -> str:
        """What e-Gov knows a law by, given its title, abbreviation, number or id, or a revision's id.

        That is its id, or its number in e-Gov's spelling.
        """
        name = _plain(law)
        if law_id := _ID.fullmatch(name) or _ID.fullmatch(name.upper()):
            return law_id[0]
        if not 0 < len(name) <= 500:
            raise InputError("give a law's title, its number or its id at e-Gov")
        if number := _spelled_number(name):
            return number
        near: set[str] = set()
        for title in dict.fromkeys(("".join(full_title(law.strip()).split()), "".join(law.split()))):
            found = list(self._search(bare_title(title)))
            choices = {one.law_id: one.number for one in _named(found, title)}
            if len(choices) > 1:
                listed = ", ".join(f"{law_id} ({number})" for law_id, number in choices.items())
                raise InputError(f"several laws are titled {name}; give one of their ids: {listed}")
            if choices:
                return next(iter(choices))
            near |= {one.title for one in found}
        nearest = ", ".join(sorted(near, key=lambda title: (len(title), title))[:3])
        raise NotFoundError(f"e-Gov has no law titled {name}" + (f"; nearest: {nearest}" if near else ""))

    def revisions(self, law: str) -> list[Revision]:
        """Every revision of a law, with those not yet in force: oldest first, and on one day by amending law."""
        law_id = self.find(law).partition("_")[0]
        history = self._json(f"/law_revisions/{law_id}", {}, law, _History)
        named = {str(fields.get("law_revision_id")): fields for fields in history.revisions}
        found = [Revision(name, with_egov_id(_info(named[name]), name)) for name in named if _ID.fullmatch(name)]
        return sorted(found, key=lambda revision: (revision.in_force or date.min, revision.info.amendment_id))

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

    def _search(self, title: str) -> Iterator[LawInfo]:
        offset = 0
        for _ in range(_MOST_PAGES):
            try:
                page = self._json(
                    "/laws", {"law_title": title, "limit": str(_PAGE), "offset": str(offset)}, title, _Page
                )
            except NotFoundError:
                return
            for entry in page.laws:
                yield _info(entry.revision_info, entry.law_info.law_id, law_number(entry.law_info.law_num))
            if not page.laws or (page.next_offset or 0) <= offset:
                return
            offset = page.next_offset or 0

    def _json(self, path: str, options: dict[str, str], law: str, shape: type[_T]) -> _T:
        try:
            return msgspec.json.decode(self._get(path, options | {"response_format": "json"}, law), type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise self._not_egov() from None

    def _get(self, path: str, options: dict[str, str], law: str) -> bytes:
        foreign: list[UnreachableError] = []
        for base in self._bases:
            body = BytesIO()
            try:
                if self._fetch(base + path, options, body, limits.FILE_BYTES):
                    self._bases = [base]
                    return body.getvalue()
            except _ForeignNotFoundError as error:
                foreign.append(error)
        if len(foreign) == len(self._bases):
            raise foreign[0]
        when = f" in force on {options['asof']}" if "asof" in options else ""
        raise NotFoundError(f"e-Gov has no law {law}{when}")

    def _fetch(
        self, url: str, options: dict[str, str], into: IO[bytes], most: int, progress: Progress | None = None
    ) -> bool:
        """False if e-Gov has no such thing. Tries again, ever more slowly, when it is busy or slow or breaks off."""
        was_slow = False

        def attempt() -> bool:
            nonlocal was_slow
            # A host that has never answered gets seconds, and then once the time to put a large law together.
            is_patient = self._has_answered or was_slow or url.endswith("/bulkdownload")
            wait = self._timeout if is_patient else min(self._timeout, _FIRST_WAIT)
            timeout = httpx.Timeout(wait, connect=min(wait, _FIRST_WAIT if is_patient else 3))
            try:
                with self._http.stream("GET", url, params=options, timeout=timeout) as response:
                    self._has_answered = True
                    if response.status_code == httpx.codes.NOT_FOUND:
                        if _NOT_FOUND.search(next(response.iter_bytes(4096), b"")):
                            return False
                        cause = "HTTP 404 without e-Gov's error code, as a proxy or a wrong address gives"
                        raise _ForeignNotFoundError(*self._unreachable(cause).args)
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
                is_slow = isinstance(error, httpx.TimeoutException)
                unreachable = self._unreachable("no answer in time" if is_slow else str(error))
                tries_again, was_slow = self._has_answered or (is_slow and not was_slow), is_slow
                raise (BusyError(unreachable) if tries_again else unreachable) from None

        return with_retries(attempt, [self._pause * 2**count for count in range(self._retries)])

    def _unreachable(self, failure: str) -> UnreachableError:
        return UnreachableError(f"cannot reach e-Gov at {self._host} ({' '.join(failure.split())}). {_BY_HAND}")

    def _not_egov(self) -> UnreachableError:
        return UnreachableError(f"{self._host} did not answer as e-Gov's API does. {_BY_HAND}")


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


def _info(fields: dict[str, Any], law_id: str = "", number: str = "") -> LawInfo:
    short_titles = tuple(filter(None, str(fields.get("abbrev") or "").split(",")))
    info = LawInfo(law_id, str(fields.get("law_title") or ""), number, short_titles=short_titles)
    return with_egov_facts(info, fields)


def _named(laws: list[LawInfo], title: str) -> list[LawInfo]:
    """A law in force goes before a repealed one, and then the very title before a bare title or an abbreviation."""
    name = _plain(title)
    whole = name.removesuffix("抄").removesuffix("(抄)")

    def names(law: LawInfo) -> list[bool]:
        own = _plain(law.title)
        return [own == name, bare_title(own) == whole, name in map(_plain, law.short_titles)]

    ranks = {law: (law.repeal is not None, names(law).index(True)) for law in laws if any(names(law))}
    return [law for law, rank in ranks.items() if rank == min(ranks.values())]


def _spelled_number(name: str) -> str:
    """昭和22年法律第49号 is 昭和二十二年法律第四十九号. Empty for what is no law's number."""
    found = _LAW_NUMBER.fullmatch(law_number(name))
    if not found or max(len(found[2]), len(found[4])) > 8:
        return ""
    year = "元" if found[2] == "元" else to_kanji(to_int(found[2]))
    return f"{found[1]}{year}年{found[3]}第{to_kanji(to_int(found[4]))}号"


def _plain(title: str) -> str:
    return "".join(unicodedata.normalize("NFKC", title).split())
