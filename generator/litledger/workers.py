"""Spread work over the machine's cores, this process included."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from litledger.diagnostics import LitledgerError

Task = TypeVar("Task")
Result = TypeVar("Result")

# A process takes about as long to start as this many papers take to build.
_PAPERS_PER_PROCESS = 200
_MOST_PROCESSES = 8


def process_count(papers: int) -> int:
    """How many processes a survey of this size is worth. LITLEDGER_JOBS overrides it."""
    if (jobs := os.environ.get("LITLEDGER_JOBS", "")).isdecimal():
        return max(1, int(jobs))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_PROCESSES, papers // _PAPERS_PER_PROCESS))


class Workers:
    """A pool that lives for a whole build. With one process, tasks simply run here."""

    def __init__(self, processes: int = 1) -> None:
        # Spawned, since forking is unsafe beside the threads of a server.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(processes - 1, context, _follow_parent) if processes > 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def parallel(self) -> bool:
        return self._pool is not None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def run(self, job: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """Start the tasks now, and yield their results in no fixed order."""
        if not self._pool:
            return map(job, tasks)
        try:
            futures = [self._pool.submit(job, task) for task in tasks]
        except BrokenProcessPool as error:
            raise _worker_died() from error

        def results() -> Iterator[Result]:
            # The pool takes tasks from the front, and this process takes what is left from the back.
            try:
                for task in reversed(tasks):
                    future = futures.pop()
                    yield job(task) if future.cancel() else future.result()
            except BrokenProcessPool as error:
                raise _worker_died() from error

        return results()


def _worker_died() -> LitledgerError:
    return LitledgerError(
        "A worker process died, perhaps for lack of memory. Try again, or set LITLEDGER_JOBS=1 to use one process."
    )


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
