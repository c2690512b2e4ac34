"""Write the generated files of a site into a folder, on all cores."""

import os
import pickle
import shutil
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from litledger.diagnostics import Code, Diagnostic
from litledger.model.settings import Settings
from litledger.progress import track
from litledger.publish import plan, search
from litledger.publish.destination import mark_as_built
from litledger.render.site import Batch, Output, Site
from litledger.workers import Workers

_GITHUB_PAGES_BYTES = 1_000_000_000

# The site that this process is writing, by the scratch folder that names the build.
_sites: dict[Path, Site] = {}


def write_site(site: Site, directory: Path, workers: Workers) -> int:
    """Add our files to those that MkDocs wrote. Returns the size of the whole site in bytes."""
    mark_as_built(directory)
    size = _size_of(directory)
    numbers = [batch.number for batch in site.batches()]
    with tempfile.TemporaryDirectory(prefix="litledger-") as name:
        scratch = Path(name)
        if workers.parallel:
            (scratch / "site").write_bytes(pickle.dumps(site, pickle.HIGHEST_PROTOCOL))
        _sites[scratch] = site
        try:
            written = workers.run(partial(_write_batch, scratch, directory, len(numbers)), numbers)
            batches = track(written, "Writing pages", len(numbers))
            # The survey-wide files are written while another core is busy: with the index, or else with the batches.
            if site.survey.settings.search:
                size += sum(batches)
                with search.indexing(site, directory, scratch, directory):
                    size += _write(plan.survey_outputs(site), directory)
                size += _size_of(directory / search.FOLDER)
            else:
                size += _write(plan.survey_outputs(site), directory)
                size += sum(batches)
            size += _join(scratch, directory, numbers)
        except BaseException:
            workers.close()  # No worker may still be writing when the caller cleans up.
            raise
        finally:
            del _sites[scratch]
    return size


def size_warnings(settings: Settings, size: int) -> list[Diagnostic]:
    if size <= _GITHUB_PAGES_BYTES or Code.LARGE_SITE in settings.ignore:
        return []
    message = f"The site has {size / 1e9:.2f} GB, and GitHub Pages takes at most 1 GB."
    return [
        Diagnostic("mkdocs.yml", 1, Code.LARGE_SITE, message, "Use a host without that limit, or split the survey.")
    ]


def _write_batch(scratch: Path, directory: Path, count: int, number: int) -> int:
    if scratch not in _sites:
        _sites[scratch] = pickle.loads((scratch / "site").read_bytes())  # noqa: S301 (written just now, by this build)
    site = _sites[scratch]
    batch = Batch(site.survey, number, count)
    size = _write(plan.batch_outputs(site, batch), directory)
    for index, joined in enumerate(plan.JOINED):
        (scratch / f"rows-{index}-{number}").write_bytes(joined.rows(batch).encode())
    if site.survey.settings.search:
        search.write_paper_stubs(batch, scratch)
    return size


def _write(outputs: Iterable[Output], directory: Path) -> int:
    size = 0
    made: set[str] = set()
    for path, make in outputs:
        content = make()
        file = f"{directory}/{path}"  # Plain strings, since pathlib is slow on this many files.
        if (parent := file.rpartition("/")[0]) not in made:
            os.makedirs(parent, exist_ok=True)  # noqa: PTH103
            made.add(parent)
        with open(file, "wb") as stream:  # noqa: PTH123
            size += stream.write(content.encode() if isinstance(content, str) else content)
    return size


def _join(scratch: Path, directory: Path, numbers: Iterable[int]) -> int:
    size = 0
    for index, joined in enumerate(plan.JOINED):
        with (directory / joined.path).open("wb") as whole:
            whole.write(joined.head.encode())
            for number in numbers:
                with (scratch / f"rows-{index}-{number}").open("rb") as rows:
                    shutil.copyfileobj(rows, whole)
            size += whole.tell()
    return size


def _size_of(directory: Path) -> int:
    return sum(path.stat().st_size for path in directory.rglob("*") if path.is_file())
