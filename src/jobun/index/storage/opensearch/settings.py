"""Where the cluster is and how to reach it: the library's address, and the JOBUN_OPENSEARCH_ variables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple
from urllib.parse import unquote

from msgspec import Meta

from jobun.errors import InputError, LibraryError
from jobun.plumbing.hosts import is_this_machine
from jobun.plumbing.settings import Text, typed_setting, variables_for

PREFIX = "JOBUN_OPENSEARCH_"
_EXAMPLE = "https://host:9200/name"
_HOST = re.compile(r"([A-Za-z0-9_][A-Za-z0-9_.-]{0,252}|\[[0-9A-Fa-f:.]+\])(?::([0-9]{1,5}))?")
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")
_PATH_STEP = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9_.-]*")


class Host(NamedTuple):
    name: str
    port: int


_Count = Annotated[int, Meta(ge=1, le=1024, description="a whole number from 1 to 1024")]


@dataclass(frozen=True, slots=True)
class _Variables:
    user: Text = ""
    password: Text = field(default="", repr=False)
    ca: Text = ""
    cert: Text = ""
    key: Text = ""
    timeout: _Count = 10
    shards: _Count = 1
    replicas: Annotated[int, Meta(ge=0, le=1024, description="a whole number from 0 to 1024")] = 1


@dataclass(frozen=True, slots=True)
class Settings:
    secure: bool
    hosts: tuple[Host, ...]
    path: str
    """What a proxy puts before OpenSearch's own paths."""
    name: str
    user: str
    password: str = field(repr=False)
    authorities: str
    certificate: str
    key: str
    timeout: int
    shards: int
    replicas: int
    """At most: a cluster with fewer nodes keeps fewer."""

    @property
    def location(self) -> str:
        hosts = ",".join(f"{name}:{port}" for name, port in self.hosts)
        return f"{'https' if self.secure else 'http'}://{hosts}{self.path}/{self.name}"


def read_settings(address: str, environ: Mapping[str, str]) -> Settings:
    """No message repeats any of the address: in a mistyped one, any chunk may be the password."""
    scheme, _, rest = address.strip().partition("://")
    scheme = scheme.lower()
    if scheme not in ("http", "https"):
        raise LibraryError(f"a library is a folder, or an OpenSearch address such as {_EXAMPLE}")
    credentials, _, rest = rest.rpartition("@")
    if "://" in credentials:
        raise LibraryError("give the user and password once, before the first host")
    hosts, *steps = re.sub(rf"\s*,\s*(?:{scheme}://)?", ",", rest).rstrip("/").split("/")
    if not steps or not _NAME.fullmatch(steps[-1]) or not all(map(_PATH_STEP.fullmatch, steps)):
        raise LibraryError(
            f"an OpenSearch address ends in the library's name, as in {_EXAMPLE}: up to 100 of a-z, 0-9, - and _"
        )
    user, _, password = credentials.partition(":")
    given = _variables(environ)
    settings = Settings(
        secure=scheme == "https",
        hosts=tuple(dict.fromkeys(_host(host, scheme) for host in hosts.split(","))),
        path="".join(f"/{step}" for step in steps[:-1]),
        name=steps[-1],
        user=unquote(user) or given.user,
        password=unquote(password) or given.password,
        authorities=given.ca,
        certificate=given.cert,
        key=given.key,
        timeout=given.timeout,
        shards=given.shards,
        replicas=given.replicas,
    )
    _check_credentials(settings)
    return settings


def _host(text: str, scheme: str) -> Host:
    found = _HOST.fullmatch(text)
    if not found or not 0 < int(found[2] or 1) < 1 << 16:
        raise LibraryError(f"the OpenSearch address has a bad host or port; write it as {_EXAMPLE}")
    return Host(found[1].lower(), int(found[2] or (443 if scheme == "https" else 80)))


def _variables(environ: Mapping[str, str]) -> _Variables:
    found = variables_for(_Variables, PREFIX, environ)
    try:
        return _Variables(**{key: typed_setting(_Variables, key, *given) for key, given in found.items()})
    except InputError as error:
        raise LibraryError(str(error)) from None


def _check_credentials(settings: Settings) -> None:
    if bool(settings.user) != bool(settings.password):
        missing = "PASSWORD" if settings.user else "USER"
        raise LibraryError(f"OpenSearch needs both a user and a password; set {PREFIX}{missing}")
    if settings.key and not settings.certificate:
        raise LibraryError(f"{PREFIX}KEY needs its certificate in {PREFIX}CERT")
    if settings.password and not settings.secure and not all(is_this_machine(host.name) for host in settings.hosts):
        raise LibraryError("the OpenSearch password would cross the network unencrypted; use an https:// address")
