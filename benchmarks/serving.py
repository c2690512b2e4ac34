"""How long a contributor waits under `litledger serve`, and what the server costs when idle."""

import json
import socket
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil
import requests

_IDLE_SECONDS = 5
_PATIENCE_SECONDS = 300


class Serving(NamedTuple):
    save_to_page: float
    idle_cpu_share: float


def measure_serve(litledger: Sequence[str], root: Path, runs: int) -> Serving:
    """Each edit changes an answer and its reason, and so the survey's rates too."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    scan_file = max(root.glob("content/papers/*/scan.json"))
    url = f"http://127.0.0.1:{port}/survey/papers/{scan_file.parent.name}/"
    original = scan_file.read_bytes()
    scan = json.loads(original)
    waits = []
    server = psutil.Popen([*litledger, "serve", "--port", str(port)], cwd=root, stdout=subprocess.DEVNULL)
    try:
        _wait_for(url, "Checklist")
        for number in range(runs):
            time.sleep(_IDLE_SECONDS)
            reason = f"Edit number {number}."
            scan["checklist"]["artifacts"]["code_released"] = {"answer": number % 2 == 0, "justification": reason}
            scan_file.write_text(json.dumps(scan), encoding="utf-8")
            waits.append(_wait_for(url, reason))
        time.sleep(_IDLE_SECONDS)
        idle = server.cpu_percent(_IDLE_SECONDS) / 100
    finally:
        server.terminate()
        server.wait()
        scan_file.write_bytes(original)
    return Serving(statistics.median(waits), idle)


def _wait_for(url: str, text: str) -> float:
    started = time.perf_counter()
    with requests.Session() as session:
        session.trust_env = False  # No proxy stands between us and loopback.
        while time.perf_counter() - started < _PATIENCE_SECONDS:
            try:
                if text in session.get(url, timeout=_PATIENCE_SECONDS).text:
                    return time.perf_counter() - started
            except requests.ConnectionError:
                time.sleep(0.2)
            time.sleep(0.02)
    raise SystemExit(f"{url} never showed {text!r}")
