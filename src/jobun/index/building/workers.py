"""Spreads work over every core, in order, and with only a little of it in memory at a time."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain
from typing import TypeVar

from jobun.errors import JobunError

Job = TypeVar("Job")
Result = TypeVar("Result")

WORTH_A_POOL = 12_000_000
"""Bytes of XML. Less is done sooner than workers can load their dictionaries."""
_BATCH = 1_000_000
_BATCHES_PER_WORKER = 4

_work: Callable[[object], object]


def parallel_map(
    work: Callable[[Job], Result], jobs: Iterable[Job], weight: Callable[[Job], int], workers: int | None = None
) -> Generator[Result, None, None]:
    """`work` goes to each worker once, so it may carry a lot. `weight` is in bytes of XML, or as much work."""
    batches = _batches(jobs, weight)
    first: list[list[Job]] = []
    total = 0
    for batch in batches if workers != 1 else ():
        first.append(batch)
        total += sum(map(weight, batch))
        if total >= WORTH_A_POOL and len(first) > 1:
            yield from _in_pool(work, chain(first, batches), workers)
            return
    for batch in chain(first, batches):
        yield from map(work, batch)


def _batches(jobs: Iterable[Job], weight: Callable[[Job], int]) -> Iterator[list[Job]]:
    batch, total = [], 0
    for job in jobs:
        batch.append(job)
        total += weight(job) + 1000
        if total >= _BATCH:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _in_pool(work: Callable[[Job], Result], batches: Iterator[list[Job]], workers: int | None) -> Iterator[Result]:
    # Unlike multiprocessing's, loky's workers neither inherit the writer's lock nor run the caller's script again.
    import loky

    workers = workers or loky.cpu_count()
    pool = loky.ProcessPoolExecutor(workers, initializer=_start, initargs=(work, os.getpid()))
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_run, batch))
            while pending and (len(pending) > workers * _BATCHES_PER_WORKER or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor as error:
        raise JobunError("a worker process was killed, perhaps for want of memory; run again with --jobs 1") from error
    finally:
        pool.shutdown(kill_workers=bool(pending))


def _start(work: Callable[[object], object], parent: int) -> None:
    global _work
    _work = work
    gc.set_threshold(100_000)  # a law is a great many objects with no cycles; collecting them took a tenth of the time
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run(batch: list[object]) -> list[object]:
    return [_work(job) for job in batch]
