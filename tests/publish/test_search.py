import gzip
import json
import os
import sys
from pathlib import Path

import pagefind_bin
import pytest

from tests.support.surveys import MKDOCS_YML


def index_of(site):
    folder = site / "pagefind"
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_survey_without_papers_gets_only_the_files_that_the_box_uses(survey):
    kinds = {name.split("/")[0] for name in index_of(survey.build(search=True)) if not name.endswith(".pf_meta")}
    assert kinds == {"pagefind.js", "pagefind-entry.json", "parts.json", "wasm.en.pagefind", "index", "fragment"}


def test_no_search_leaves_out_the_index_and_the_box(survey):
    assert index_of(survey.build()) == {}
    assert "search.js" not in survey.read("")


def test_the_index_holds_the_chosen_fields_and_no_red_flag(survey):
    survey.add(
        "one",
        key_findings="Otters float.",
        claims=["Herons wade."],
        red_flags=[{"flag": "Walrus data", "detail": "Walrus tusks."}],
        files={"summary-low.md": "# Plainly\n\nA **marmot** [naps](https://example.org/burrow) *often*, as A* does."},
    )
    files = index_of(survey.build(search=True))
    text = "".join(gzip.decompress(files[name]).decode() for name in files if name.startswith("fragment/"))
    assert "Otters float. Plainly A marmot naps often, as A* does. Herons wade." in text
    assert "Walrus" not in text


@pytest.mark.parametrize(("papers_per_part", "further"), [(110, []), (40, ["part-2", "part-3"])])
def test_serial_and_parallel_builds_give_the_same_index(survey, monkeypatch, papers_per_part, further):
    monkeypatch.setattr("litledger.publish.search._PAPERS_PER_PART", papers_per_part)
    for number in range(110):
        survey.add(f"paper-{number}", paper={"authors": [f"Zoë Weiß{number}"]}, key_findings=f"Word{number % 7} 评测")
    serial = index_of(survey.build(search=True))
    assert json.loads(serial["parts.json"]) == further
    monkeypatch.setenv("LITLEDGER_JOBS", "4")
    assert index_of(survey.build(search=True)) == serial


@pytest.mark.parametrize(
    ("program", "cause"), [(sys.executable, "ended with status 2"), ("no-such-program", "can't be started")]
)
def test_a_failing_pagefind_fails_the_build_and_leaves_the_previous_site(survey, monkeypatch, program, cause):
    before = index_of(survey.build(search=True))
    monkeypatch.setattr(pagefind_bin, "get_executable", lambda: Path(program))
    result = survey.run("build")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "--no-search" in result.stderr
    assert index_of(survey.site) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals of this kind")
def test_a_killed_pagefind_is_put_down_to_memory(survey, monkeypatch):
    program = survey.write("killed.sh", "#!/bin/sh\nkill -9 $$\n")
    program.chmod(0o700)
    monkeypatch.setattr(pagefind_bin, "get_executable", lambda: program)
    result = survey.run("build")
    assert result.exit_code == 1
    assert "lack of memory" in result.stderr


@pytest.mark.parametrize("plugins", ["[search, litledger]", "[litledger, search]"])
def test_materials_own_search_gives_way(survey, plugins):
    survey.write("mkdocs.yml", MKDOCS_YML.replace("[litledger]", plugins))
    survey.build(search=True)
    for address in "", "papers/", "404.html":
        assert 'class="md-search"' not in survey.read(address)
        assert "litledger/search.js" in survey.read(address)
