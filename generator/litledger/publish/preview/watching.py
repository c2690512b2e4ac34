"""Learn of edits from the operating system, also to files and folders that don't exist yet."""

import queue
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from litledger.diagnostics import LitledgerError

# An editor's save is several events. They count as one once this long has passed without another.
_QUIET_MS = 25
_LONGEST_BURST_MS = 1_000
# watchfiles gives no sign that it has begun to watch, other than its first timeout.
_TIMEOUT_MS = 100


class Watcher:
    """Folders are watched whole. Their parents are watched too, but not in depth: they may hold a .venv or a site."""

    def __init__(self, sources: Iterable[Path]) -> None:
        self.sources = frozenset(sources)
        self._whole, self._shallow = self._places()
        self._reports: queue.SimpleQueue[set[Path] | OSError] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Self:
        """No edit is missed from the moment that this returns."""
        starts = [self._start(self._whole, recursive=True), self._start(self._shallow, recursive=False)]
        for started in starts:
            started.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def wait(self, seconds: float) -> set[Path]:
        """The paths that have changed, or none if that long passes without an edit."""
        changed: set[Path] = set()
        try:
            reports = [self._reports.get(timeout=seconds)]
        except queue.Empty:
            return changed
        while not self._reports.empty():
            reports.append(self._reports.get())
        for report in reports:
            if isinstance(report, OSError):
                remedy = "To look for edits by polling instead, set WATCHFILES_FORCE_POLLING=1."
                raise LitledgerError(f"The survey's files can't be watched: {report}. {remedy}") from report
            changed |= report
        return changed

    def is_outdated(self, changed: set[Path]) -> bool:
        """Whether a watched folder has come, gone or been replaced, so that a new watcher must take over."""
        return not changed.isdisjoint(self._whole | self._shallow) or self._places() != (self._whole, self._shallow)

    def _places(self) -> tuple[set[Path], set[Path]]:
        whole = {source for source in self.sources if source.is_dir()}
        parents = {next(filter(Path.is_dir, source.parents), source) for source in self.sources}
        return whole, {parent for parent in parents if not any(map(parent.is_relative_to, whole))}

    def _start(self, places: set[Path], *, recursive: bool) -> threading.Event:
        started = threading.Event()
        thread = threading.Thread(target=self._watch, args=(places, started, recursive), daemon=True)
        self._threads.append(thread)
        thread.start()
        return started

    def _watch(self, places: set[Path], started: threading.Event, recursive: bool) -> None:  # noqa: FBT001
        import watchfiles

        try:
            for changes in watchfiles.watch(
                *places,
                watch_filter=None,
                debounce=_LONGEST_BURST_MS,
                step=_QUIET_MS,
                stop_event=self._stop,
                rust_timeout=_TIMEOUT_MS,
                yield_on_timeout=True,
                recursive=recursive,
                ignore_permission_denied=True,
            ):
                started.set()
                if changed := set(filter(self._matters, (Path(name) for _, name in changes))):
                    self._reports.put(changed)
        except FileNotFoundError:
            self._reports.put(places)  # One went just now, as in a switch of branches.
        except OSError as error:
            self._reports.put(error)
        finally:
            started.set()

    def _matters(self, path: Path) -> bool:
        """A source, a folder on the way to one, or something in one that is not an editor's own file."""
        if any(source.is_relative_to(path) for source in self.sources):
            return True
        inside = (path.relative_to(source).parts for source in self.sources if path.is_relative_to(source))
        return any(not any(name.startswith(".") or name.endswith("~") for name in names) for names in inside)
