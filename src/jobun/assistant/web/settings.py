"""What an operator may set, in one TOML file or the environment."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from jobun.errors import InputError
from jobun.plumbing.settings import Switch, Text, Texts, WholeNumber, is_list_setting, typed_setting, variables_for

LARGEST_BODY = 256 * 1024
"""Room for the longest question and history, even in a form, where a kanji takes nine bytes."""
LARGEST_UPLOAD = 16 * 2**20
"""All the files of one request. Two texts of 会社法 in XML take 6 MB."""

_ORIGIN = re.compile(r"https?://(?:\*\.)?[A-Za-z0-9.-]+(?::[0-9]{1,5})?/?")
_CONTACT_URL = re.compile(r"(?:https?://|mailto:|tel:)\S+")
_BASE_PATH = re.compile(r"(?:/[A-Za-z0-9._~-]+)*/?")
_TOKEN = re.compile("[!-~]*")
_PATHS = ("question_log", "runtime_dir")


@dataclass(frozen=True, slots=True)
class Settings:
    """Each is a key of the file, and a variable in capitals after JOBUN_."""

    name: Text = "条文でこたえる法令案内"
    contact: Text = ""
    contact_url: Text = ""
    examples: Texts = ()
    embed_origins: Texts = ()
    api_token: Text = field(default="", repr=False)
    rate_limit: WholeNumber = 30
    """Questions a minute from one client; 0 for no limit."""
    trusted_proxies: Texts = ()
    base_path: Text = ""
    question_log: Text = ""
    """The file that keeps questions; without one none is kept."""
    question_log_days: WholeNumber = 90
    workers: WholeNumber = 0
    """0 for one a core."""
    runtime_dir: Text = ""
    reranker: Text = ""
    light: Switch = False

    def __post_init__(self) -> None:
        for origin in self.embed_origins:
            _require(_ORIGIN.fullmatch(origin), f"embed_origins: {origin!r} is not like https://www.city.example.jp")
        for proxy in self.trusted_proxies:
            try:
                ipaddress.ip_network(proxy, strict=False)
            except ValueError:
                raise InputError(f"trusted_proxies: {proxy!r} is no IP address or network") from None
        is_link = not self.contact_url or _CONTACT_URL.fullmatch(self.contact_url)
        _require(is_link, "contact_url must start with https://, http://, mailto: or tel:")
        _require(_BASE_PATH.fullmatch(self.base_path), "base_path must be like /jobun")
        _require(_TOKEN.fullmatch(self.api_token), "api_token must be ASCII without spaces")
        _require(self.name.strip(), "name must not be empty")
        _require(self.question_log_days > 0, "question_log_days must be 1 or more")


def load_settings(config: str | Path | None = None, environ: Mapping[str, str] = os.environ) -> Settings:
    """The file `config`, else JOBUN_CONFIG; a variable that is set and not empty goes before the file."""
    config = config or environ.get("JOBUN_CONFIG")
    values = _read_file(Path(config).expanduser()) if config else {}
    for key, (text, variable) in variables_for(Settings, "JOBUN_", environ).items():
        values[key] = _typed(key, text.strip(), variable)
    return Settings(**values)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        found = tomllib.loads(_decoded(path.read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    known = [one.name for one in fields(Settings)]
    for key in found.keys() - known:
        near = get_close_matches(key, known, 1)
        raise InputError(f"{path}: {key!r} is no setting" + (f"; did you mean {near[0]}?" if near else ""))
    values: dict[str, Any] = {key: _typed(key, value, f"{path}: {key}") for key, value in found.items()}
    return values | {
        key: str(path.absolute().parent / Path(values[key]).expanduser()) for key in _PATHS if values.get(key)
    }


def _decoded(data: bytes) -> str:
    """Notepad saves UTF-8 with a BOM, UTF-16 or Shift_JIS."""
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp932")


def _typed(key: str, value: object, where: str) -> object:
    if not is_list_setting(Settings, key):
        return typed_setting(Settings, key, value, where)
    listed = re.split(r"[|\n]" if key == "examples" else r"[,\s]", value) if isinstance(value, str) else value
    return tuple(one.strip() for one in typed_setting(Settings, key, listed, where) if one.strip())


def _require(holds: object, message: str) -> None:
    if not holds:
        raise InputError(message)
