"""Spread work over the machine's cores, this process included."""

import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from litledger.diagnostics import LitledgerError

Task = TypeVar("Task")
Result = TypeVar("Result")

# A process takes about as long to start as this many papers take to build.
_PAPERS_PER_PROCESS = 200
_MOST_PROCESSES = 8
# Pages can be shared out and the search index can't, so a build ends soonest if the index never waits for a core.
_GIVING_WAY = 5


def process_count(papers: int) -> int:
    """How many processes a survey of this size is worth. LITLEDGER_JOBS overrides it."""
    if (jobs := os.environ.get("LITLEDGER_JOBS", "")).isdecimal():
        return max(1, int(jobs))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_PROCESSES, papers // _PAPERS_PER_PROCESS))


def tune_interpreter() -> None:
    # A build makes millions of objects and few cycles. By default a tenth of its time would go to looking for them.
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)  # Nor are they searched on the way out.
    # A worker idles until one of our threads gets a turn to hand it the next task.
    sys.setswitchinterval(0.001)


class Workers:
    """A pool that lives for a whole build. Until it is started, or with one process, tasks simply run here."""

    def __init__(self, processes: int = 1) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._others = 0
        self._start(processes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def parallel(self) -> bool:
        return self._pool is not None

    def start_for(self, papers_dir: Path) -> Self:
        """Start as many processes as the papers in this folder are worth, unless some are running."""
        with suppress(OSError):
            self._start(process_count(len(os.listdir(papers_dir))))  # noqa: PTH208 (only the number matters)
        return self

    def prepare(self, job: Callable[[], object]) -> None:
        """Give the other processes something to do ahead, while this one is busy alone. Tasks must not rely on it."""
        for _ in range(self._others):
            if self._pool:
                with suppress(BrokenProcessPool):
                    self._pool.submit(job)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def run(
        self, job: Callable[[Task], Result], tasks: Sequence[Task], first: Callable[[], object] = lambda: None
    ) -> Iterator[Result]:
        """Do the tasks, from the first, and yield their results in no fixed order.

        This process calls `first` before it takes a task, while the others have begun.
        """
        if self._pool:
            yield from _shared_out(self._pool, self._others, job, tasks, first)
        else:
            first()
            yield from map(job, tasks)

    def _start(self, processes: int) -> None:
        if processes > 1 and self._pool is None:
            self._others = processes - 1
            # Spawned, since forking is unsafe beside the threads of a server.
            self._pool = ProcessPoolExecutor(self._others, multiprocessing.get_context("spawn"), _set_up_worker)


def _shared_out(
    pool: ProcessPoolExecutor,
    others: int,
    job: Callable[[Task], Result],
    tasks: Sequence[Task],
    first: Callable[[], object],
) -> Iterator[Result]:
    """Each process takes the next task only when it is free, so that all end together."""
    waiting = deque(tasks)
    done: deque[Result] = deque()
    # Now, since the pool would do it on another thread, while this one runs the job and fills its cached properties.
    pickled_job = pickle.dumps(job)

    def feed() -> None:
        for task in _drained(waiting):
            done.append(pool.submit(_do, pickled_job, task).result())

    with ThreadPoolExecutor(others) as threads:
        feeders = [threads.submit(feed) for _ in range(others)]
        try:
            first()
            for task in _drained(waiting):
                yield job(task)
                yield from _drained(done)
            for feeder in feeders:
                feeder.result()
            yield from done
        except BrokenProcessPool as error:
            raise LitledgerError(
                "A worker process died, perhaps for lack of memory. "
                "Try again, or set LITLEDGER_JOBS=1 to use one process."
            ) from error
        finally:
            waiting.clear()


def _do(pickled_job: bytes, task: object) -> Any:  # noqa: ANN401
    return _unpickled(pickled_job)(task)


@lru_cache(maxsize=1)
def _unpickled(job: bytes) -> Any:  # noqa: ANN401
    return pickle.loads(job)  # noqa: S301 (from the parent process)


def _drained(queue: deque[Task]) -> Iterator[Task]:
    """Takes items until there are none, while other threads do the same."""
    with suppress(IndexError):
        while True:
            yield queue.popleft()


def _set_up_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_interpreter()
    if hasattr(os, "nice"):
        os.nice(_GIVING_WAY)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
