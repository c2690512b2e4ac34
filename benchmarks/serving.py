"""How long a contributor waits under `litledger serve`, and what the server costs when idle."""

import json
import socket
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import requests

_IDLE_SECONDS = 5
_PATIENCE_SECONDS = 300


class Serving(NamedTuple):
    save_to_page: dict[str, float]
    """By what was edited."""
    idle_cpu_share: float


def _edit_answer(scan: dict[str, Any], text: str) -> None:
    """It changes the survey's rates too."""
    answers = scan["checklist"]["artifacts"]
    answers["code_released"] = {"answer": answers["code_released"]["answer"] is not True, "justification": text}


def _edit_title(scan: dict[str, Any], text: str) -> None:
    """The costliest edit: any reference of the survey may now mean another paper."""
    scan["paper"]["title"] = text


_EDITS = {"an answer": _edit_answer, "a title": _edit_title}


def measure_serve(litledger: Sequence[str], root: Path, runs: int) -> Serving:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    scan_file = max(root.glob("content/papers/*/scan.json"))
    url = f"http://127.0.0.1:{port}/survey/papers/{scan_file.parent.name}/"
    original = scan_file.read_bytes()
    scan = json.loads(original)
    waits: dict[str, list[float]] = {name: [] for name in _EDITS}
    server = psutil.Popen([*litledger, "serve", "--port", str(port)], cwd=root, stdout=subprocess.DEVNULL)
    try:
        _wait_for(server, url, "Checklist")
        for number, (name, edit) in enumerate([*_EDITS.items()] * runs):
            time.sleep(_IDLE_SECONDS)
            edit(scan, text := f"Edit number {number}.")
            scan_file.write_text(json.dumps(scan), encoding="utf-8")
            waits[name].append(_wait_for(server, url, text))
        time.sleep(_IDLE_SECONDS)
        idle = server.cpu_percent(_IDLE_SECONDS) / 100
    finally:
        server.terminate()
        server.wait()
        scan_file.write_bytes(original)
    return Serving({name: statistics.median(times) for name, times in waits.items()}, idle)


def _wait_for(server: psutil.Popen, url: str, text: str) -> float:
    started = time.perf_counter()
    with requests.Session() as session:
        session.trust_env = False  # No proxy stands between us and loopback.
        while server.poll() is None and time.perf_counter() - started < _PATIENCE_SECONDS:
            try:
                if text in session.get(url, timeout=_PATIENCE_SECONDS).text:
                    return time.perf_counter() - started
            except requests.ConnectionError:
                time.sleep(0.2)
            time.sleep(0.02)
    raise SystemExit(f"{url} never showed {text!r}")
