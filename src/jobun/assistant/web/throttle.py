"""The rate limit, counted once for all workers, and who a request is from."""

import hashlib
import ipaddress
import math
import re
import secrets
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from jobun.assistant.web.database import SharedDatabase

_WINDOW_SECONDS = 60
_SCHEMA = """
CREATE TABLE IF NOT EXISTS visit (client BLOB NOT NULL, at REAL NOT NULL);
CREATE INDEX IF NOT EXISTS visit_client ON visit (client, at);
CREATE INDEX IF NOT EXISTS visit_at ON visit (at);
CREATE TABLE IF NOT EXISTS salt (one INTEGER PRIMARY KEY, value BLOB NOT NULL);
"""
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([0-9.]+):\d+")

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


class Throttle:
    """A sliding window of one minute. Clients are kept as salted hashes."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._database = SharedDatabase(folder / "visits.sqlite", _SCHEMA, durable=False)
        self._clock = clock
        with self._database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO salt VALUES (1, ?)", (secrets.token_bytes(16),))
            self._salt: bytes = connection.execute("SELECT value FROM salt").fetchone()[0]
        self._database.close()

    def wait(self, client: str, limit: int) -> int:
        """0, and the request is counted; or the seconds until the client may ask again."""
        key = hashlib.blake2b(client.encode(), digest_size=12, key=self._salt).digest()
        with self._database.transaction() as connection:
            now = self._clock()
            # Visits in the future are left by a clock that was set back.
            connection.execute("DELETE FROM visit WHERE at <= ? OR at > ?", (now - _WINDOW_SECONDS, now))
            count, oldest = connection.execute(
                "SELECT count(*), min(at) FROM visit WHERE client = ?", (key,)
            ).fetchone()
            if count >= limit:
                return max(1, math.ceil(float(oldest) + _WINDOW_SECONDS - now))
            connection.execute("INSERT INTO visit VALUES (?, ?)", (key, now))
        return 0

    def close(self) -> None:
        self._database.close()


def client_of(peer: str, forwarded_for: str, trusted_proxies: Sequence[str]) -> str:
    """The nearest address that is not a named proxy; what stands left of it, the client may have written itself."""
    networks = [ipaddress.ip_network(proxy, strict=False) for proxy in trusted_proxies]
    # A peer without an address came by a Unix socket, from this machine.
    client = _address(peer) or ipaddress.IPv4Address("127.0.0.1")
    for hop in reversed(forwarded_for.split(",")):
        earlier = _address(hop)
        if not earlier or not any(client in network for network in networks):
            break
        client = earlier
    # One home has a whole /64.
    return str(ipaddress.ip_network((int(client) >> 64 << 64, 64)) if client.version == 6 else client)


def _address(text: str) -> Address | None:
    with_port = _WITH_PORT.fullmatch(text.strip())
    try:
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
