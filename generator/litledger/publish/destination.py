"""The folder that a site is built into: never one that holds something else, and replaced only by a whole site."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from litledger.diagnostics import LitledgerError

_MARKER = ".litledger"


def mark_as_built(directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    (directory / _MARKER).write_bytes(b"litledger built this folder, and replaces all that is in it.\n")


def refuse_overlap(directory: Path, sources: Iterable[Path]) -> None:
    """A build empties its folder, so that must neither hold nor lie in anything that the site is built from."""
    for source in sources:
        if _lies_in(source, directory) or _lies_in(directory, source):
            raise LitledgerError(
                f"The output folder {_shown(directory)} overlaps {_shown(source)}, which a build would delete. "
                "Choose another."
            )


def refuse_foreign(directory: Path) -> None:
    if directory.is_dir() and any(directory.iterdir()) and not (directory / _MARKER).is_file():
        raise LitledgerError(
            f"{_shown(directory)} is not empty, and litledger didn't build it. Choose another folder, or empty it."
        )


@contextmanager
def replacing(directory: Path) -> Iterator[Path]:
    """A new folder to build in, which takes the place of `directory` only if all goes well."""
    directory = directory.resolve()
    if directory.exists() and not directory.is_dir():
        raise LitledgerError(f"{directory} is a file. Name a folder to build into.")
    directory.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{directory.name}.litledger-"
    for left_behind in (path for path in directory.parent.iterdir() if path.name.startswith(prefix)):
        _clear_away(left_behind, directory)
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=directory.parent))
    try:
        (aside / "running").touch()
        yield aside / "new"
        if not (aside / "running").exists():
            raise LitledgerError(f"Another build into {directory} started meanwhile, and this one gave way.")
        if directory.exists():
            directory.rename(aside / "old")
        (aside / "new").rename(directory)
    finally:
        _clear_away(aside, directory)


def _clear_away(aside: Path, directory: Path) -> None:
    """Finish after a build, or after one that was killed at any point."""
    old = aside / "old"
    if old.is_dir() and not directory.exists():
        old.rename(directory)
    # As in MkDocs, hidden entries such as .git outlive a build.
    for hidden in old.glob(".*"):
        if not (directory / hidden.name).exists():
            hidden.rename(directory / hidden.name)
    shutil.rmtree(aside, ignore_errors=True)


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _lies_in(path: Path, folder: Path) -> bool:
    path, folder = path.resolve(), folder.resolve()
    # Asking the file system also catches another letter case on macOS and Windows.
    same = (place.exists() and folder.exists() and place.samefile(folder) for place in (path, *path.parents))
    return path.is_relative_to(folder) or any(same)
