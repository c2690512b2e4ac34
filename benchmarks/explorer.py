"""The explorer's first load, and how soon a filter answers: `python -m benchmarks.explorer BUILT_SITE`."""

import functools
import gzip
import http.server
import json
import shutil
import statistics
import sys
import threading
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, sync_playwright

_RUNS = 6
_REST_MS = 500
_TICK = "control.click()"
_ACTIONS = {
    "tick a topic": ("[aria-label=Topic] [type=checkbox]", _TICK),
    "tick an answer": ("[aria-label='Answers to keep'] input", _TICK),
    "type a word": ("#ll-content [role=search] input", "control.value = run % 2 ? 'mo' : 'model'; fire('input')"),
    "sort by title": ("[aria-label=Order]", "control.value = run % 2 ? 'newest' : 'title'; fire('change')"),
}
# A task queued in an animation frame runs once that frame is painted.
_TIMED = """async (control, run) => {
    const fire = (name) => control.dispatchEvent(new Event(name));
    const start = performance.now();
    ACTION;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def main(site: Path) -> None:
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_QuietHandler, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requested: set[str] = set()
        page.on("request", lambda request: requested.add(unquote(urlsplit(request.url).path)))
        page.goto(f"http://127.0.0.1:{server.server_port}/papers/")
        page.get_by_role("grid").wait_for()
        _report_bytes(site, requested)
        page.get_by_label("Answer to a question").select_option(index=1)
        page.get_by_label("Words").focus()
        _report_latency(page, "")
        page.get_by_text("Every question’s rate").click()
        _report_latency(page, ", all rates open")


def _report_bytes(site: Path, requested: set[str]) -> None:
    """Everything that the page asks for counts, Material's own styles and scripts too."""
    papers = len(json.loads((site / "assets/litledger/survey.json").read_bytes())["columns"]["slug"])
    files = [site / (f"{path}index.html" if path.endswith("/") else path).lstrip("/") for path in requested]
    for label, chosen in ("first load", files), ("on first typing", [site / "assets/litledger/survey-words.json"]):
        size = sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in chosen)
        sys.stdout.write(f"{label}: {size:,} bytes gzipped, {size / papers:.0f} for each of {papers:,} papers\n")


def _report_latency(page: Page, note: str) -> None:
    """The wait until the list is painted, and the page's processor time, which other programs sway less."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    for name, (selector, action) in _ACTIONS.items():
        control = page.locator(selector).first.element_handle()
        runs = []
        for run in range(_RUNS):
            page.wait_for_timeout(_REST_MS)
            before = busy_seconds()
            wait = control.evaluate(_TIMED.replace("ACTION", action), run)
            runs.append((wait, (busy_seconds() - before) * 1000))
        wait, busy = map(statistics.median, zip(*runs, strict=True))
        sys.stdout.write(f"{name}{note}: median {wait:.0f} ms, processor {busy:.0f} ms\n")
    tools.detach()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
