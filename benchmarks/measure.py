"""Time and memory of a whole process with all that it starts."""

import contextlib
import os
import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.05


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of the resident memory of all its processes together. Pages that they share count once for each."""


def run(command: Sequence[str], directory: Path) -> Cost:
    peak, done = [0], threading.Event()
    before, started = os.times(), time.perf_counter()
    process = psutil.Popen(command, cwd=directory, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def watch() -> None:
        while not done.wait(_SAMPLE_SECONDS):
            with contextlib.suppress(psutil.Error):
                peak.append(sum(member.memory_info().rss for member in (process, *process.children(recursive=True))))

    threading.Thread(target=watch, daemon=True).start()
    output, _ = process.communicate()
    wall, after = time.perf_counter() - started, os.times()
    done.set()
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{output.decode()}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(wall, cpu, max(peak) / 1e6)


def settle(directory: Path) -> None:
    """Remove the last output, and leave the sources in the system's file cache, as a fresh checkout is."""
    shutil.rmtree(directory / "site", ignore_errors=True)
    os.sync()  # What the last run wrote must not be flushed on the next one's time.
    for file in directory.rglob("*"):
        if file.is_file():
            file.read_bytes()  # Some virtual machines drop what has lain unused for a minute.


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def size_of(directory: Path) -> tuple[int, int]:
    """Bytes and files."""
    sizes = [path.stat().st_size for path in directory.rglob("*") if path.is_file()]
    return sum(sizes), len(sizes)
