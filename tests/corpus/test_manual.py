import re
from collections import Counter

import pytest

from litledger import limits
from litledger.corpus import checklist, folder  # noqa: F401 (they define the models)
from litledger.diagnostics import Code
from litledger.model.values import Model
from tests.support.loading import read_clean
from tests.support.surveys import REPOSITORY

FORMATS = (REPOSITORY / "docs/formats.md").read_text("utf-8")
DIAGNOSTICS = (REPOSITORY / "docs/diagnostics.md").read_text("utf-8")


def section(text, heading):
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def example(heading):
    return re.search(r"```\w+\n(.*?)```", section(FORMATS, heading), re.DOTALL)[1]


def models(base=Model):
    return [model for child in base.__subclasses__() for model in (child, *models(child))]


@pytest.mark.parametrize(("heading", "severity"), [("Errors", "error"), ("Warnings", "warning")])
def test_every_code_is_listed_under_its_severity(heading, severity):
    listed = re.findall(r"^\| `([\w-]+)` \|", section(DIAGNOSTICS, heading), re.MULTILINE)
    assert sorted(listed) == sorted(code for code in Code if code.severity == severity)


def test_every_key_of_a_content_file_is_described():
    own = [model for model in models() if re.match(r"litledger\.(model|corpus\.checklist)", model.__module__)]
    keys = {key for model in own for key in model.model_fields}
    assert {"et_al", "headline", "written_by"} <= keys
    assert {key for key in keys if f"`{key}`" not in FORMATS} == set()


def test_every_limit_is_stated():
    stated = re.findall(r"\| ([\d,]+) \|$", section(FORMATS, "Limits"), re.MULTILINE)
    assert Counter(stated) == Counter(f"{value:,}" for name, value in vars(limits).items() if name.isupper())


def test_the_examples_have_no_fault(survey):
    files = {
        "scan.json": "scan.json",
        "summary-low.md": "Summaries",
        "references-openalex.json": "References",
        "replies.yml": "replies.yml",
    }
    for name, heading in files.items():
        survey.write(f"content/papers/a/{name}", example(heading))
    assert read_clean(survey).replies[0].about == "artifacts.code_released"
    survey.write("content/checklist.yml", example("checklist.yml"))
    own, faults = checklist.load_checklist(survey.settings)
    assert (len(own.questions), faults) == (4, [])
