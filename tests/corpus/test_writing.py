import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from litledger.corpus.writing import load_for_rewrite, summary_text, write_files
from litledger.diagnostics import LitledgerError
from litledger.model.folder import Writer
from tests.support.loading import TITLED, read_clean

KILLED_WRITE = """
import os, sys
from pathlib import Path
from litledger.corpus.writing import write_files

papers, steps = Path(sys.argv[1]), iter(range(int(sys.argv[2])))

def die_in_time(event, _):
    if event in ("open", "os.mkdir", "os.rename") and next(steps, None) is None:
        os._exit(9)

sys.addaudithook(die_in_time)
write_files({papers / name: "new" for name in ("b/summary-low.md", "a/scan.json", "b/scan.json")})
"""


def contents(root):
    return {path.relative_to(root).as_posix(): path.is_file() and path.read_text("utf-8") for path in root.rglob("*")}


def test_files_are_written_in_utf8_with_their_folders(tmp_path):
    write_files({tmp_path / "papers/a/scan.json": "Łódź\n", tmp_path / "papers/b/scan.json": "评测"})
    assert (tmp_path / "papers/a/scan.json").read_bytes() == "Łódź\n".encode()
    assert sorted(contents(tmp_path)) == ["papers", "papers/a", "papers/a/scan.json", "papers/b", "papers/b/scan.json"]


def test_an_unquoted_arxiv_id_keeps_its_zero_on_rewrite(survey):
    file = survey.write("scan.json", '{"arxiv_id": 2206.04610, "note": "\\"arxiv_id\\": 2206.04610,", "share": 0.5}')
    assert load_for_rewrite(file) == {"arxiv_id": "2206.04610", "note": '"arxiv_id": 2206.04610,', "share": 0.5}


def test_a_kill_at_any_step_leaves_each_paper_whole(tmp_path):
    for steps in range(100):
        papers = tmp_path / str(steps)
        write_files({papers / "a/scan.json": "old"})
        status = subprocess.run([sys.executable, "-c", KILLED_WRITE, papers, str(steps)], check=False).returncode
        left = {name: text for name, text in contents(papers).items() if "/." not in f"/{name}"}
        assert left.pop("a/scan.json") in {"old", "new"}
        assert left in ({"a": False}, {"a": False, "b": False, "b/scan.json": "new", "b/summary-low.md": "new"})
        if status != 9:
            break
    assert (status, steps > 4, len(left)) == (0, True, 4)


def test_a_full_disk_changes_nothing(tmp_path, monkeypatch):
    write_files({tmp_path / "a/scan.json": "old"})
    before, really_open = contents(tmp_path), Path.open

    def open_until_full(path, *arguments, **options):
        if path.name == "summary-low.md":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(LitledgerError, match=r"summary-low\.md can't be written: No space.*Nothing was changed"):
        write_files({tmp_path / name: "new" for name in ("a/scan.json", "b/scan.json", "b/summary-low.md")})
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["link/scan.json", "a", "a/scan.json/inside"])
def test_a_link_folder_or_file_in_the_way_changes_nothing(tmp_path, name):
    write_files({tmp_path / "a/scan.json": "old"})
    (tmp_path / "link").symlink_to("a")
    before = contents(tmp_path)
    with pytest.raises(LitledgerError, match="Nothing was"):
        write_files({tmp_path / "b/scan.json": "new", tmp_path / name: "new"})
    assert contents(tmp_path) == before


@pytest.mark.parametrize("writer", [Writer(), Writer(written_by="null"), Writer(written_by="Peña: #1", kind="human")])
def test_a_written_summary_reads_back(survey, writer):
    markdown = "---\nkind: of a rule\n---\nText."
    survey.write("content/papers/a/scan.json", TITLED)
    survey.write("content/papers/a/summary-low.md", summary_text(markdown, writer))
    assert read_clean(survey).summaries == (("low", markdown, writer),)
