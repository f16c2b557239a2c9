"""Whether so many questions are waiting that they had better be answered light."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LONG_QUEUE = 3
"""Questions under way in one worker. With the models, the last of more would wait for seconds."""
_HOLD_SECONDS = 3.0
"""Light answers empty the queue at once, so without this the slow ones would return and fill it again."""


class Crowding:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._under_way, self._crowded_until = 0, 0.0

    @contextmanager
    def turn(self) -> Iterator[bool]:
        """Around one answer. Gives whether the worker is crowded."""
        with self._lock:
            if self._under_way >= LONG_QUEUE:
                self._crowded_until = self._clock() + _HOLD_SECONDS
            self._under_way += 1
        try:
            yield self._clock() < self._crowded_until
        finally:
            with self._lock:
                self._under_way -= 1
