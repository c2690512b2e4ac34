"""Write content files so that no failure, and no kill, leaves one half written.

A scan is changed as plain data, never through the models, so that keys which they don't know are kept.
"""

import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from litledger.diagnostics import LitledgerError
from litledger.model.answer import State
from litledger.model.folder import Writer

_UNQUOTED_ARXIV_ID = re.compile(rb'("arxiv_id"\s*:\s*)(\d{4}\.\d{3,4}0)(?=\s*[,}])')
_WRITTEN_ANSWERS: dict[State, bool | str | None] = {State.YES: True, State.PARTIAL: "partial", State.NO: False}


def load_for_rewrite(path: Path) -> dict[str, Any]:
    """A JSON file that has passed the check, as it is written. An unquoted arXiv id is quoted, to keep its zeros."""
    data: dict[str, Any] = json.loads(_UNQUOTED_ARXIV_ID.sub(rb'\1"\2"', path.read_bytes()))
    return data


def json_text(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, indent=2) + "\n"
    return re.sub("[\ud800-\udfff]", lambda half: f"\\u{ord(half[0]):04x}", text)


def written_answer(state: State, justification: str = "") -> dict[str, Any]:
    return {"applies": state is not State.NA, "answer": _WRITTEN_ANSWERS.get(state), "justification": justification}


def summary_text(markdown: str, writer: Writer) -> str:
    written = writer.model_dump(exclude_defaults=True)
    front_matter = yaml.safe_dump(written, allow_unicode=True, sort_keys=False) if written else ""
    return f"---\n{front_matter}---\n\n{markdown.strip()}\n"


def write_files(files: Mapping[Path, str]) -> None:
    """Write every file or none: all are written aside under hidden names, and only then moved into place.

    A new folder is written aside as a whole, so that a kill leaves no empty folder and no part of a new paper.
    """
    for path in files:
        if path.is_symlink() or path.parent.is_symlink():
            raise LitledgerError(f"{path} is, or lies in, a symbolic link. Nothing was written.")
        if path.is_dir():
            raise LitledgerError(f"{path} is a folder, so the file can't be written. Nothing was changed.")
    staged: dict[Path, Path] = {}
    outcome = "Nothing was changed."
    try:
        for path, text in files.items():
            _write_aside(path, text, staged)
        for path, aside in staged.items():
            aside.replace(path)
            outcome = "The files before it were written, each whole."
    except BaseException as error:
        for aside in staged.values():
            _discard(aside)
        if isinstance(error, OSError):
            raise LitledgerError(f"{path} can't be written: {error.strerror}. {outcome}") from error
        raise


def _write_aside(path: Path, text: str, staged: dict[Path, Path]) -> None:
    """`staged` gains what must be moved for this file: itself, or the outermost folder that doesn't exist yet."""
    moved = path
    while not moved.parent.exists():
        moved = moved.parent
    aside = staged.setdefault(moved, moved.with_name(f".{moved.name[:40]}.{os.urandom(6).hex()}.tmp"))
    file = aside / path.relative_to(moved)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("x", encoding="utf-8", newline="\n") as stream:
        stream.write(text)
    if path.exists():
        shutil.copymode(path, file)


def _discard(aside: Path) -> None:
    shutil.rmtree(aside, ignore_errors=True)
    with suppress(OSError):
        aside.unlink()
