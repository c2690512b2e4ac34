"""Make the search index, by running Pagefind on stub pages."""

import atexit
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from litledger.corpus.load import read_digests
from litledger.diagnostics import LitledgerError
from litledger.model.folder import PaperFolder
from litledger.progress import waiting
from litledger.render import search_stubs
from litledger.render.site import Site
from litledger.workers import Workers

FOLDER = "pagefind"

# Pagefind also writes three interfaces of its own, a worker and a second engine.
_USED = ("pagefind.js", "pagefind-entry.json", "pagefind.*.pf_meta", "wasm.en.pagefind", "index", "fragment")
# Past this many pages, their excerpts share files: some hosts take only 20,000.
_MOST_FRAGMENTS = 1_200
_KILLED = -9
_OPTIONS = ("--silent", "--force-language=en", "--include-characters=+#", f"--max-fragments={_MOST_FRAGMENTS}")


def write_paper_stub(scratch: Path, folder: PaperFolder) -> None:
    _write_stubs([search_stubs.paper_stub(folder)], scratch)


def write_paper_stubs(site: Site, scratch: Path, workers: Workers) -> None:
    """For a survey whose check didn't write them on the way."""
    survey = site.survey
    read_digests(survey.settings, survey.checklist, list(survey.by_slug), workers, partial(write_paper_stub, scratch))


@contextmanager
def indexing(site: Site, frame: Path, scratch: Path, directory: Path) -> Iterator[None]:
    """Index the stubs in `scratch` while the block runs, and then put the index into `directory`.

    `frame` is the folder into which MkDocs built the hand-written pages.
    """
    _write_stubs(search_stubs.question_stubs(site.survey.checklist), scratch)
    _write_stubs(_handwritten_stubs(site, frame), scratch)
    with (scratch / "pagefind.log").open("w+", encoding="utf-8", errors="replace") as log:
        with _running(scratch, log.fileno()) as process:
            yield
            with waiting("Indexing for search"):
                process.wait()
        log.seek(0)
        if process.returncode == _KILLED:
            raise LitledgerError("Pagefind was killed, perhaps for lack of memory. Build with --no-search instead.")
        if process.returncode or not (scratch / FOLDER / "pagefind-entry.json").is_file():
            raise _failure(f"It ended with status {process.returncode}. {log.read().strip()}")
    (directory / FOLDER).mkdir(parents=True, exist_ok=True)
    for pattern in _USED:
        for path in (scratch / FOLDER).glob(pattern):
            shutil.move(path, directory / FOLDER / path.name)


@contextmanager
def _running(scratch: Path, log: int) -> Iterator[subprocess.Popen[bytes]]:
    from pagefind_bin import get_executable

    try:
        # It runs in the scratch folder, where no pagefind.yml of the survey's can change what it does.
        command = [get_executable(), "--site=stubs", f"--output-path={FOLDER}", *_OPTIONS]
        process = subprocess.Popen(command, cwd=scratch, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    except OSError as error:
        raise _failure(f"It can't be started: {error}.") from error
    atexit.register(process.kill)  # A preview may end while one of its threads waits here.
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        atexit.unregister(process.kill)


def _failure(cause: str) -> LitledgerError:
    return LitledgerError(
        f"Pagefind could not make the search index. {cause.strip()}\n"
        "Reinstall it with pip install --force-reinstall 'pagefind[bin]', or build with --no-search."
    )


def _handwritten_stubs(site: Site, frame: Path) -> Iterator[search_stubs.Stub]:
    # Pagefind fails without a page, so the home page is always there. Its text would repeat the recent papers.
    yield "index.html", search_stubs.handwritten_stub("Home", "")
    for title, link in site.handwritten:
        file = search_stubs.handwritten_file(link.removeprefix("./"))
        if file != "index.html" and (frame / file).is_file():
            yield file, search_stubs.handwritten_stub(title, (frame / file).read_text("utf-8"))


def _write_stubs(stubs: Iterable[search_stubs.Stub], scratch: Path) -> None:
    for name, stub in stubs:
        file = scratch / "stubs" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(stub.encode())
