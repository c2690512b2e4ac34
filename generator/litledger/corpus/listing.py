"""Which folders are papers, and what each file in one is, by its name."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from litledger import ids, limits
from litledger.corpus.documents import SYMBOLIC_LINK, Reader, unreadable
from litledger.corpus.syntax import SyntaxFault, parse_json
from litledger.diagnostics import Code, Diagnostic, quoted
from litledger.model.folder import TIERS, Stamp
from litledger.model.settings import Settings

REGISTRY = "registry.jsonl"

_HIDDEN_OR_BACKUP = re.compile(
    r"[.#~].*|.*(?:~|\.(?:bak|orig|rej|sw[a-p]|tmp|old))|__MACOSX", re.IGNORECASE | re.DOTALL
)
_BACKUP_COPY = re.compile(r".*(?:[ -]copy(?: ?\(?\d+\)?)?|[._-](?:bak|backup|orig))\.\w+", re.IGNORECASE | re.DOTALL)
_SCAN = re.compile(r"scan(?:-[^\s.]+(?:\.[^\s.]+)*)?\.json|calibration\.json")
_REFERENCES = re.compile(r"references-.+\.json")
_OTHER_FILES = frozenset({"replies.yml", *(f"summary-{tier}.md" for tier in TIERS)})
_NEAR_MISSES = (
    (
        re.compile(r"scans?\b.*\.(?:json\w?|ya?ml)\b.*|scan_.*\.json|scan(?:\.txt)?|sacn\.json"),
        "scan.json, or scan-<label>.json for a further assessment",
    ),
    (
        re.compile(r"sum+[ae]r+(?:y|ies).*|(?:low|medium|high|abstract)(?:.summary)?\.md"),
        "summary-low.md, summary-medium.md or summary-high.md",
    ),
    (re.compile(r"references?\b.*\.json.*|references?_.*\.json"), "references-<source>.json"),
    (re.compile(r"repl(?:y|ies)\..*"), "replies.yml"),
)


@dataclass
class Listing:
    """The files of one paper's folder that are read."""

    scans: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    stamp: Stamp = ()


@dataclass
class Folders:
    slugs: list[str]
    """The folders to read, sorted."""
    registered: frozenset[str]
    """Those that an upstream registry lists, and that so need no scan."""
    names: list[str]
    """Every folder, read or not."""
    diagnostics: list[Diagnostic]


def list_folders(settings: Settings) -> Folders:
    reader = Reader(settings.papers_dir, settings.relative(settings.papers_dir))
    statuses = _registry(settings, reader.diagnostics)
    names = []
    for entry in _entries(reader):
        if entry.is_dir():
            names.append(entry.name)
        elif entry.name.lower().endswith(".json"):
            remedy = "Give each paper a folder, and name its scan scan.json."
            reader.report(
                entry.name, 1, Code.MISNAMED_FILE, "This file is in no paper's folder, and is not read.", remedy
            )
    slugs = [name for name in names if statuses.get(name) != "excluded"]
    for slug in slugs:
        if fault := ids.slug_fault(slug):
            remedy = "Rename the folder, best with letters, digits and hyphens only."
            reader.report(slug, 1, Code.BAD_SLUG, f"The folder's name {quoted(slug)} {fault}.", remedy)
    return Folders(slugs, frozenset(statuses), names, reader.diagnostics)


def list_files(reader: Reader) -> Listing:
    listing = Listing()
    stamp = []
    for entry in _entries(reader):
        name = entry.name
        if name in _OTHER_FILES:
            listing.others.append(name)
        elif _BACKUP_COPY.fullmatch(name):
            continue
        elif _SCAN.fullmatch(name):
            listing.scans.append(name)
        elif _REFERENCES.fullmatch(name):
            listing.references.append(name)
        elif meant := next((meant for form, meant in _NEAR_MISSES if form.fullmatch(name.strip().lower())), None):
            reader.report(
                name, 1, Code.MISNAMED_FILE, "This file is not read, because of its name.", f"Name it {meant}."
            )
        try:
            status = entry.stat(follow_symlinks=False)
            stamp.append((name, status.st_mtime_ns, status.st_size))
        except OSError as error:
            reader.report(name, 1, *unreadable(error))
    listing.stamp = tuple(stamp)
    return listing


def _entries(reader: Reader) -> list[os.DirEntry[str]]:
    """A folder's entries by name, without hidden files, backups and symbolic links."""
    try:
        with os.scandir(reader.directory) as found:
            entries = sorted(found, key=lambda entry: entry.name)
    except FileNotFoundError:
        return []  # Git keeps no empty folder, so a new survey has none.
    except OSError as error:
        reader.diagnostics.append(Diagnostic(reader.prefix, 1, *unreadable(error)))
        return []
    visible = [entry for entry in entries if not _HIDDEN_OR_BACKUP.fullmatch(entry.name)]
    for entry in visible:
        if entry.is_symlink():
            reader.report(entry.name, 1, *SYMBOLIC_LINK)
    return [entry for entry in visible if not entry.is_symlink()]


def _registry(settings: Settings, diagnostics: list[Diagnostic]) -> dict[str, str]:
    """The status of each slug in an upstream registry, which lies beside the papers' folder or in it."""
    places: list[Path] = [settings.papers_dir.parent, settings.papers_dir]
    directory = next((place for place in places if (place / REGISTRY).exists()), None)
    if directory is None:
        return {}
    reader = Reader(directory, settings.relative(directory), diagnostics)
    statuses = {}
    for number, line in enumerate((reader.text(REGISTRY, limits.IMPORT_BYTES) or "").split("\n"), 1):
        try:
            entry = parse_json(line).data if line.strip() else None
        except SyntaxFault as fault:
            reader.report(REGISTRY, number, fault.code, fault.message, fault.remedy)
            continue
        if isinstance(entry, dict):
            statuses[str(entry.get("id") or entry.get("slug"))] = str(entry.get("status")).strip().lower()
    return statuses
