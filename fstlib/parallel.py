"""Running a function over batches in worker processes, in order and bounded memory."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import MorphError

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
R = TypeVar("R")

_ALONE = 2  # batches done without workers, which take longer than that to start
_function: Callable[[Any], Any]


def ordered(function: Callable[[T], R], batches: Iterable[T], workers: int) -> Iterator[R]:
    """Each result comes as soon as it is ready, even while the next batch is being waited for."""
    rest = iter(batches)
    yield from map(function, islice(rest, _ALONE) if workers > 1 else rest)
    for batch in rest:
        yield from _in_workers(function, batch, rest, workers)


def _in_workers(
    function: Callable[[T], R], first: T, rest: Iterator[T], workers: int
) -> Iterator[R]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from queue import SimpleQueue
    from threading import Semaphore, Thread

    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(function,))
    waiting: SimpleQueue[Future[R] | BaseException | None] = SimpleQueue()
    room = Semaphore(3 * workers)

    def feed() -> None:
        try:
            for batch in rest:
                room.acquire()
                waiting.put(pool.submit(_run, batch))
            waiting.put(None)
        except BaseException as error:
            waiting.put(error)

    try:
        waiting.put(pool.submit(_run, first))  # forks the workers, before there is a thread
        Thread(target=feed, daemon=True).start()
        while (result := waiting.get()) is not None:
            if isinstance(result, BaseException):
                raise result
            yield result.result()
            room.release()
    except BrokenProcessPool:
        raise MorphError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)
        room.release()


def _start(function: Callable[[Any], Any]) -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it."""
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


def _run(batch: Any) -> Any:
    return _function(batch)
