"""Trying again while a server is busy."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

T = TypeVar("T")

LONGEST_PAUSE = 30.0
"""A server that asks for more is given up on."""


class BusyError(Exception):
    """An attempt failed and another may succeed. `failure` is raised where none does."""

    def __init__(self, failure: Exception, asked_pause: float = 0.0) -> None:
        self.failure, self.asked_pause = failure, asked_pause


def with_retries(attempt: Callable[[], T], pauses: Sequence[float]) -> T:
    """Calls `attempt` again after each pause, in seconds, for as long as it raises BusyError."""

    def pause(state: RetryCallState) -> float:
        busy = state.outcome.exception() if state.outcome else None
        planned = [*pauses, 0.0][state.attempt_number - 1]
        return max(planned, busy.asked_pause) if isinstance(busy, BusyError) else planned

    stop = stop_after_attempt(len(pauses) + 1)
    retrying = Retrying(
        retry=retry_if_exception_type(BusyError),
        wait=pause,
        stop=lambda state: stop(state) or pause(state) > LONGEST_PAUSE,
        reraise=True,
    )
    try:
        return retrying(attempt)
    except BusyError as busy:
        raise busy.failure from None
