"""The survey's papers as an import changes them: plain data in memory, and the way to the paper that a record means."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from litledger import ids, limits
from litledger.analysis.matching import Matcher
from litledger.analysis.titles import naming_key, title_key
from litledger.corpus.folder import folder_reader
from litledger.corpus.listing import list_files
from litledger.corpus.load import Corpus
from litledger.corpus.writing import json_text, load_for_rewrite
from litledger.diagnostics import LitledgerError
from litledger.formats.records import Record
from litledger.model.scan import Publication, Work
from litledger.model.settings import Settings

Data = dict[str, Any]

_UNLISTED = re.compile(
    r"^[#~]|~$|\.(?:bak|orig|rej|sw[a-p]|tmp|old)$", re.IGNORECASE
)  # Such a folder is taken for a backup.


class Draft:
    """One paper's folder. Its files are read only when a record joins it."""

    def __init__(self, settings: Settings, work: Work, slug: str = "", scan_file: str = "") -> None:
        self.work = work
        self.slug = slug
        """Empty for a new paper until all records are in, since a later one may bring its title, year or slug."""
        self.is_new = not scan_file
        self.scan_file = scan_file or "scan.json"
        self.changed: set[str] = set()
        self._settings = settings
        self._scans: dict[str, Data] = {}
        self._texts: dict[str, str] = {}

    @property
    def scan(self) -> Data:
        return self.read_scan(self.scan_file)

    def scan_names(self) -> list[str]:
        stored = [] if self.is_new else list_files(folder_reader(self._settings, self.slug)).scans
        return sorted({*stored, *self._scans})

    def read_scan(self, name: str) -> Data:
        if name not in self._scans:
            self._scans[name] = load_for_rewrite(self._path(name))
        return self._scans[name]

    def read_text(self, name: str) -> str | None:
        if name in self._scans and name in self.changed:
            return json_text(self._scans[name])
        if name not in self._texts and not self.is_new and self._path(name).exists():
            return self._path(name).read_text("utf-8-sig", errors="replace")
        return self._texts.get(name)

    def add_scan(self, name: str, scan: Data) -> None:
        self._scans[name] = scan
        self.changed.add(name)

    def add_text(self, name: str, text: str) -> None:
        self._texts[name] = text
        self.changed.add(name)

    def files(self) -> Iterator[tuple[Path, str]]:
        for name in sorted(self.changed):
            text = self._texts[name] if name in self._texts else json_text(self._scans[name])
            if len(text.encode()) > limits.JSON_BYTES:
                raise LitledgerError(
                    f"{self.slug}/{name} would have more than {limits.JSON_BYTES:,} bytes. Shorten it."
                )
            yield self._path(name), text

    def _path(self, name: str) -> Path:
        return self._settings.papers_dir / self.slug / name


class Drafts:
    def __init__(self, corpus: Corpus) -> None:
        self._settings = corpus.settings
        self._taken = set(corpus.taken)
        self._matcher = Matcher()
        self._by_index: list[Draft] = []
        self._by_slug: dict[str, Draft] = {}
        self._first_index: dict[Draft, int] = {}
        for paper in corpus.papers:
            draft = Draft(corpus.settings, paper.paper.work, paper.slug, paper.scan_file)
            self._index(draft)
            self._by_slug |= dict.fromkeys(map(ids.caseless, (paper.slug, *paper.aliases)), draft)

    def find(self, record: Record) -> Draft | None:
        work = work_of(record.scan)
        named = self._by_slug.get(ids.caseless(record.slug))
        if named and (title_key(named.work.title) == title_key(work.title) or Matcher([named.work]).match_same(work)):
            return named
        match = self._matcher.match_same(work)
        return self._by_index[match.index] if match else None

    def add(self, record: Record, scan: Data) -> Draft:
        draft = Draft(self._settings, work_of(scan))
        draft.add_scan(draft.scan_file, scan)
        self._index(draft)
        self.offer_slug(draft, record.slug)
        return draft

    def offer_slug(self, draft: Draft, slug: str) -> None:
        if not draft.slug and self.can_name(slug):
            self._name(draft, slug)

    def can_name(self, slug: str) -> bool:
        return not ids.slug_fault(slug) and not _UNLISTED.search(slug) and ids.caseless(slug) not in self._taken

    def reindex(self, draft: Draft) -> None:
        """Let later records find the paper by the title or ids that it has gained."""
        if (work := work_of(draft.scan)) != draft.work:
            draft.work = work
            self._index(draft)

    def finish(self) -> dict[Path, str]:
        """Name the new papers, and give every file to write."""
        for draft in self._first_index:
            if not draft.slug:
                year = draft.work.year if naming_key(draft.work.title) else None
                self._name(draft, ids.make_slug(draft.work.title, year, self._taken))
            if draft.is_new:
                self._claim_aliases(draft)
        return {path: text for draft in self._first_index for path, text in draft.files()}

    def _claim_aliases(self, draft: Draft) -> None:
        """A scan from another survey may bring aliases that are addresses here, which would be an error."""
        if isinstance(aliases := draft.scan.get("aliases"), list):
            draft.scan["aliases"] = [alias for alias in aliases if ids.caseless(str(alias)) not in self._taken]
            self._taken.update(ids.caseless(str(alias)) for alias in aliases)

    def _name(self, draft: Draft, slug: str) -> None:
        draft.slug = slug
        self._taken.add(ids.caseless(slug))
        self._by_slug[ids.caseless(slug)] = draft

    def _index(self, draft: Draft) -> None:
        index = self._matcher.add(draft.work, copy_of=self._first_index.get(draft))
        self._first_index.setdefault(draft, index)
        self._by_index.append(draft)


def work_of(scan: Data) -> Work:
    """The paper as the survey will read it, without the values that it would ignore."""
    usable = {key: value for key, value in scan["paper"].items() if key in Work._fields}
    try:
        return Publication.model_validate(usable).work
    except ValidationError as error:
        faulty = {fault["loc"][0] for fault in error.errors()}
        return Publication.model_validate({key: usable[key] for key in usable.keys() - faulty}).work
