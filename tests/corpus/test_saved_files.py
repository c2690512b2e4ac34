"""Every format, as editors and version control leave it."""

from dataclasses import replace

import pytest

from litledger.corpus.load import load_corpus
from tests.support.loading import TITLED, brief, read_clean, write_papers

FILES = {
    "papers/a/scan.json": '{\n"paper": {"title": "Peña", "year": 2024},\n"checklist": {"design": {"blind": true}}\n}\n',
    "papers/a/scan-ann.json": '{\n"assessor": "Peña",\n"checklist": {"design": {"blind": false}}\n}\n',
    "papers/a/references-x.json": '{\n"source": "Peña",\n"references": ["Bees"]\n}\n',
    "papers/a/summary-low.md": "---\nwritten_by: Peña\nkind: human\n---\n\nOne.\n\nTwo.\n",
    "papers/a/replies.yml": "- about: blind\n  by: Peña\n  text: |\n    One.\n    Two.\n",
    "checklist.yml": "# A comment\ntitle: Peña\ncategories:\n  design:\n    questions: [blind]\n",
    "registry.jsonl": '{"id": "b", "status": "queued"}\n{"id": "Peña", "status": "excluded"}\n',
    "papers/b/paper.txt": "",
}
READ = [name for name in FILES if FILES[name]]


@pytest.fixture
def full(survey):
    for name, text in FILES.items():
        survey.write(f"content/{name}", text)
    return survey


def everything(survey):
    corpus = load_corpus(survey.settings)
    return corpus.checklist, corpus.diagnostics, replace(read_clean(survey), stamp=())


@pytest.mark.parametrize("name", READ)
@pytest.mark.parametrize(("start", "line_end"), [("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r")], ids=ascii)
def test_a_byte_order_mark_and_other_line_ends_change_nothing(full, name, start, line_end):
    clean = everything(full)
    full.write(f"content/{name}", start + FILES[name].replace("\n", line_end))
    assert everything(full) == clean
    assert clean[1] == ()


def errors(survey):
    return [fault for fault in survey.check().diagnostics if fault.severity == "error"]


@pytest.mark.parametrize("name", READ)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named(full, name, encoding):
    full.write(f"content/{name}", FILES[name].encode(encoding))
    (fault,) = errors(full)
    assert (fault.code, fault.file, fault.remedy) == ("not-utf8", f"content/{name}", "Save it as UTF-8.")


@pytest.mark.parametrize("name", READ)
def test_conflict_marks_are_named_with_their_line(full, name):
    full.write(f"content/{name}", FILES[name].replace("\n", "\n<<<<<<< HEAD\n=======\n>>>>>>> main\n", 1))
    assert brief(errors(full)) == [("merge-conflict", name.rpartition("/")[2], 2)]


@pytest.mark.parametrize(
    ("name", "old", "new", "line"),
    [
        ("papers/a/scan.json", '"year"', '"t\\u0069tle": "Bees", "year"', 2),
        ("papers/a/scan-ann.json", '"blind"', '"blind": false, "blind"', 3),
        ("papers/a/references-x.json", '"references"', '"source": "y", "references"', 3),
        ("papers/a/summary-low.md", "kind", "kind: model\nkind", 4),
        ("papers/a/replies.yml", "  text", "  by: Ann\n  text", 3),
        ("checklist.yml", "categories", "title: Bees\ncategories", 3),
        ("registry.jsonl", '"excluded"', '"excluded", "status": "queued"', 2),
    ],
)
def test_a_repeated_key_is_named_with_its_line(full, name, old, new, line):
    full.write(f"content/{name}", FILES[name].replace(old, new))
    assert brief(errors(full)) == [("repeated-key", name.rpartition("/")[2], line)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{"paper": {\n"title": "A",\n\n}}', 2, "trailing comma"),
        ('{"aliases": [\n"a",\n]}', 2, "trailing comma"),
        ('{"paper": {"title": "A"}\n"added": null}', 2, "missing comma"),
        ('{\n// mine\n"paper": {}}', 2, "no comments"),
        ("{\n“paper”: {}}", 2, "straight double quotes"),
        ('{\n\u00a0"paper": {}}', 2, "U+00A0"),
        ('{"paper":\n{"title": "$\\alpha$"}}', 2, "Double the backslash"),
        ('{"paper":\n{"et_al": True}}', 2, "lower case"),
        ('{"paper":\n{"year": NaNs}}', 2, "NaN"),
        ('{"paper": {"title": "A"}', 1, "ends before"),
        ('{"paper": {}}\n}', 2, "follows the bracket"),
        ("```json\n{}\n```", 1, "code fence"),
        (" \n", 2, "empty"),
    ],
)
def test_broken_json_is_explained(survey, text, line, cause):
    write_papers(survey, {"a/scan.json": text})
    (fault,) = survey.check().diagnostics
    assert (fault.code, fault.line) == ("bad-syntax", line)
    assert cause in fault.message + fault.remedy


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```yaml\n- text: One.\n```", "code fence"),
        ("- by: Ann\n\ttext: One.", "tab"),
        ("- by: Ann\n  text:\u00a0One.\n  date: 2026-03-01", "no-break space"),
        ("- text: Note: one.", "in quotes"),
    ],
)
def test_broken_yaml_is_explained(survey, text, cause):
    write_papers(survey, {"a/replies.yml": text})
    (fault,) = survey.check().diagnostics
    assert fault.code == "bad-syntax"
    assert cause in fault.message + fault.remedy


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("papers/b/Scan.json", "scan.json"),
        ("papers/a/scan.json.txt", "scan.json"),
        ("papers/a/scan (1).json", "scan-<label>.json"),
        ("papers/a/scan.yml", "scan.json"),
        ("papers/a/summary_low.md", "summary-low.md"),
        ("papers/a/Summary-High.md", "summary-high.md"),
        ("papers/a/references.json", "references-<source>.json"),
        ("papers/a/replies.yaml", "replies.yml"),
        ("papers/a/Calibration.json", "calibration.json"),
        ("papers/bees.json", "a folder"),
        ("Checklist.yaml", "checklist.yml"),
        ("registry.json", "registry.jsonl"),
    ],
)
def test_a_misnamed_file_is_told_its_name(survey, name, meant):
    survey.add("a")
    survey.write(f"content/{name}", TITLED)
    (fault,) = (fault for fault in survey.check().diagnostics if fault.code == "misnamed-file")
    assert fault.file == f"content/{name}"
    assert meant in fault.remedy
