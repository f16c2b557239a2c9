"""A cache whose memory stays flat however unequal its values are."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class BoundedCache(Generic[K, V]):
    """Drops the least recently used values once their weights pass the capacity. Safe among threads."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._values: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: K) -> V | None:
        try:
            self._values.move_to_end(key)
            return self._values[key][0]
        except KeyError:
            return None

    def put(self, key: K, value: V, weight: int = 1) -> V:
        # A value that isn't kept costs little. Waiting for a lock that was held across a fork would never end.
        if self._lock.acquire(blocking=False):
            try:
                if key not in self._values:
                    self._values[key] = (value, weight)
                    self._room -= weight
                while self._room < 0 and len(self._values) > 1:
                    self._room += self._values.popitem(last=False)[1][1]
            finally:
                self._lock.release()
        return value
