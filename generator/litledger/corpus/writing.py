"""Write content files so that no failure, and no kill, leaves one half written.

A scan is changed as plain data, never through the models, so that keys which they don't know are kept.
"""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from litledger.diagnostics import LitledgerError
from litledger.model.answer import State
from litledger.model.folder import Writer

_WRITTEN_ANSWERS: dict[State, bool | str | None] = {State.YES: True, State.PARTIAL: "partial", State.NO: False}


def load_for_rewrite(path: Path) -> dict[str, Any]:
    """A JSON file that has passed the check, exactly as it is written."""
    data: dict[str, Any] = json.loads(path.read_bytes())
    return data


def json_text(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, indent=2) + "\n"
    return re.sub("[\ud800-\udfff]", lambda half: f"\\u{ord(half[0]):04x}", text)


def written_answer(state: State, justification: str = "") -> dict[str, Any]:
    return {"applies": state is not State.NA, "answer": _WRITTEN_ANSWERS.get(state), "justification": justification}


def summary_text(markdown: str, writer: Writer) -> str:
    front_matter = yaml.safe_dump(writer.model_dump(exclude_defaults=True), allow_unicode=True, sort_keys=False)
    return f"---\n{front_matter}---\n\n{markdown.strip()}\n"


def write_files(files: Mapping[Path, str]) -> None:
    """Write every file or none: all are written aside under hidden names, and only then moved into place."""
    for path in files:
        if path.is_symlink() or path.parent.is_symlink():
            raise LitledgerError(f"{path} is, or lies in, a symbolic link. Nothing was written.")
    staged: dict[Path, Path] = {}
    made: list[Path] = []
    try:
        for path, text in files.items():
            for parent in reversed([parent for parent in path.parents if not parent.exists()]):
                parent.mkdir()
                made.append(parent)
            staged[path] = path.with_name(f".{path.name}.{os.getpid()}.tmp")
            with staged[path].open("x", encoding="utf-8", newline="\n") as stream:
                stream.write(text)
    except BaseException as error:
        for aside in staged.values():
            aside.unlink(missing_ok=True)
        for parent in reversed(made):
            parent.rmdir()
        if isinstance(error, OSError):
            raise LitledgerError(f"{path} can't be written: {error.strerror}. Nothing was changed.") from error
        raise
    for path, aside in staged.items():
        aside.replace(path)
