"""Requests to the cluster, on whichever host answers. Replies come back typed, and every failure as one line."""

import os
import ssl
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from opensearchpy import Transport, Urllib3HttpConnection, exceptions

from jobun.errors import LibraryError
from jobun.index.storage.opensearch.settings import PREFIX, Settings
from jobun.plumbing.retrying import BusyError, with_retries

T = TypeVar("T")
Json = Mapping[str, Any]

_WRITING_PATIENCE = 12
"""Times the time-out of a read."""
_PAUSES = (0.25, 1.0, 4.0)
"""Seconds before each new try, while the cluster says it is too busy."""
_CONNECTIONS = 32


class RefusedError(LibraryError):
    """The cluster understood the request and turned it down."""

    def __init__(self, message: str, status: int, kind: str) -> None:
        super().__init__(message)
        self.status, self.kind = status, kind


class Cause(msgspec.Struct):
    type: str = ""
    reason: str | None = None
    root_cause: list["Cause"] = []


class Shards(msgspec.Struct):
    total: int = 0
    successful: int = 0


class Total(msgspec.Struct):
    value: int = 0


class Match(msgspec.Struct):
    sort: list[Any] = []
    fields: dict[str, list[bytes]] = {}


class Matches(msgspec.Struct):
    total: Total = msgspec.field(default_factory=Total)
    hits: list[Match] = []


class Bucket(msgspec.Struct):
    key: dict[str, int]
    doc_count: int


class Buckets(msgspec.Struct):
    """A page of a composite aggregation."""

    buckets: list[Bucket] = []


class Found(msgspec.Struct):
    status: int
    hits: Matches = msgspec.field(default_factory=Matches)
    shards: Shards = msgspec.field(default_factory=Shards, name="_shards")
    aggregations: dict[str, Buckets] = {}
    timed_out: bool = False
    error: Cause | None = None


class _Searched(msgspec.Struct):
    responses: list[Found]


class _Outcome(msgspec.Struct):
    status: int
    error: Cause | None = None


class _Indexed(msgspec.Struct):
    items: list[dict[str, _Outcome]]


class _QuietConnection(Urllib3HttpConnection):
    """The stock one logs a traceback for each expected 404, and the words of every question."""

    def log_request_success(self, *_: Any, **__: Any) -> None:
        pass

    def log_request_fail(self, *_: Any, **__: Any) -> None:
        pass


class Client:
    """Safe among threads and across forks. Every request must be harmless to repeat, for another host may get it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._tls = _tls_context(settings) if settings.secure else None
        self._transport, self._process = self._connect(), os.getpid()

    def read(self, reply: type[T], method: str, path: str, body: Json | bytes | None = None, **params: object) -> T:
        return self._request(reply, method, path, body, params, self.settings.timeout)

    def write(self, method: str, path: str, body: Json | None = None, **params: object) -> None:
        self._request(object, method, path, body, params, self.settings.timeout * _WRITING_PATIENCE)

    def search(self, index: str, searches: Sequence[Json], *, across_shards: bool = False) -> list[Found]:
        """All in one round trip. A partial result would be a wrong answer, so it is a failure.

        `across_shards` scores by the whole index's term statistics rather than each shard's.
        """
        header = {"search_type": "dfs_query_then_fetch"} if across_shards else {}
        body = b"".join(lines(header, search) for search in searches)
        responses = self.read(_Searched, "POST", f"/{index}/_msearch", body).responses
        for found in responses:
            if found.error:
                raise self.refusal(found.status, found.error)
            if found.timed_out or found.shards.successful < found.shards.total:
                raise self.refusal(503, Cause(reason="some shards did not answer"))
        return responses

    def index(self, actions: Sequence[bytes]) -> None:
        """Through aliases only, or the cluster would make a deleted index anew, without its mappings."""
        params, timeout = {"require_alias": "true"}, self.settings.timeout * _WRITING_PATIENCE
        left = list(actions)

        def attempt() -> None:
            items = self._request(_Indexed, "POST", "/_bulk", b"".join(left), params, timeout).items
            outcomes = [(action, item["index"]) for action, item in zip(left, items, strict=True)]
            left[:] = [action for action, outcome in outcomes if outcome.error]
            if refusals := [self.refusal(outcome.status, outcome.error) for _, outcome in outcomes if outcome.error]:
                raise next((one for one in refusals if not _is_busy(one.status, one.kind)), BusyError(refusals[0]))

        with_retries(attempt, _PAUSES)

    def refusal(self, status: int, cause: Cause) -> RefusedError:
        cause = cause.root_cause[0] if cause.root_cause else cause
        reason = self._one_line(cause.reason or cause.type or f"HTTP {status}")
        if status == 401:
            problem = "refused the user or password" if self.settings.user else "wants a user and password"
            message = f"{problem}; set {PREFIX}USER and {PREFIX}PASSWORD"
        elif cause.type == "cluster_block_exception" and "disk usage" in reason:
            message = "takes no writes, since a disk is full"
        elif status >= 500 or _is_busy(status, cause.type):
            message = f"is not available: {reason}"
        else:
            message = f"refused the request: {reason}"
        return RefusedError(f"OpenSearch at {self.settings.location} {message}", status, cause.type)

    def close(self) -> None:
        if self._process == os.getpid():
            self._transport.close()

    def _request(self, reply: type[T], method: str, path: str, body: object, params: Json, timeout: int) -> T:
        if self._process != os.getpid():  # the parent goes on using the sockets that a fork has copied
            self._transport, self._process = self._connect(), os.getpid()
        data = body if body is None or isinstance(body, bytes) else msgspec.json.encode(body)

        def attempt() -> T:
            try:
                answer = self._transport.perform_request(method, path, dict(params), data, timeout=timeout)
                return msgspec.convert(answer, reply)
            except (exceptions.OpenSearchException, msgspec.ValidationError) as error:
                failure = self._failure(error, timeout)
            is_busy = isinstance(failure, RefusedError) and _is_busy(failure.status, failure.kind)
            raise BusyError(failure) if is_busy else failure

        return with_retries(attempt, _PAUSES)

    def _connect(self) -> Transport:
        settings = self.settings
        secret = b64encode(f"{settings.user}:{settings.password}".encode(errors="surrogateescape")).decode()
        return Transport(
            [{"host": name.strip("[]"), "port": port, "url_prefix": settings.path} for name, port in settings.hosts],
            connection_class=_QuietConnection,
            use_ssl=settings.secure,
            ssl_context=self._tls,
            headers={"authorization": f"Basic {secret}"} if settings.user else None,
            pool_maxsize=_CONNECTIONS,
            max_retries=len(settings.hosts),
            retry_on_timeout=len(settings.hosts) > 1,
        )

    def _failure(self, error: Exception, timeout: int) -> LibraryError:
        where = f"OpenSearch at {self.settings.location}"
        if isinstance(error, exceptions.ConnectionTimeout):
            return LibraryError(f"{where} did not answer within {timeout} s")
        if isinstance(error, exceptions.ConnectionError):
            return LibraryError(f"cannot reach {where}: {self._one_line(_network_cause(error.info))}")
        if isinstance(error, exceptions.TransportError) and int(error.status_code) >= 400:
            return self.refusal(int(error.status_code), _cause(error.info))
        return LibraryError(f"the server at {self.settings.location} does not answer as OpenSearch does")

    def _one_line(self, text: str) -> str:
        text = text.replace(self.settings.password, "***") if self.settings.password else text
        return "".join(filter(str.isprintable, " ".join(text.split())))[:300]


def lines(*objects: Json) -> bytes:
    return b"".join(msgspec.json.encode(one) + b"\n" for one in objects)


def _is_busy(status: int, kind: str) -> bool:
    return status == 429 and kind != "cluster_block_exception"


def _cause(info: object) -> Cause:
    error = info.get("error") if isinstance(info, dict) else None
    try:
        return Cause(reason=error) if isinstance(error, str) else msgspec.convert(error, Cause)
    except msgspec.ValidationError:
        return Cause()


def _network_cause(error: object) -> str:
    for cause in _chain(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"its certificate is not trusted ({cause.verify_message}); {PREFIX}CA names the authority's file"
        if isinstance(cause, ssl.SSLError):
            return f"TLS failed ({cause.reason}); does it speak https, or want a certificate in {PREFIX}CERT?"
        if isinstance(cause, OSError):
            return cause.strerror or str(cause)
    return "the connection broke off"


def _chain(error: object) -> Iterable[BaseException]:
    """urllib3 wraps the socket's own error once or twice."""
    if isinstance(error, BaseException):
        yield error
        for inner in (*error.args, error.__cause__):
            yield from _chain(inner)


def _tls_context(settings: Settings) -> ssl.SSLContext:
    variable = "CA"
    try:
        context = ssl.create_default_context(cafile=settings.authorities or None)
        variable = "CERT"
        if settings.certificate:
            context.load_cert_chain(settings.certificate, settings.key or None, password="")
    except OSError as error:
        cause = "it is not PEM, or its key is missing or encrypted" if isinstance(error, ssl.SSLError) else None
        raise LibraryError(f"cannot read the file in {PREFIX}{variable}: {cause or error.strerror}") from None
    return context
