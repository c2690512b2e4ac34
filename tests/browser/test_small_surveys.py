import pytest
from playwright.sync_api import expect

from tests.support.browser import scrolls_sideways, violations
from tests.support.surveys import answers

SECTIONS = ["", "papers/", "findings/", "checklist/", "checklist/code_released/", "map/", "compare/", "data/"]
SECTIONS += ["tags/", "contribute/"]
ASSESSED = {"paper": {"year": 2024}, "methodology_tags": ["trial"], "checklist": answers(code_released=True)}
CHECKLIST = "categories: {design: {title: Design, questions: {blinded: {question: Was it blind}}}}"
SURVEYS = {"no paper": {}, "one paper": {"first": ASSESSED}, "none assessed": {"first": {}, "second": {}}}


@pytest.mark.parametrize("papers", SURVEYS.values(), ids=SURVEYS)
def test_every_section_passes_axe_and_fits_a_phone(survey, visit, papers):
    for slug, scan in papers.items():
        survey.add(slug, **scan)
    page = visit(survey.build(), phone=True)
    faults = {}
    for address in [*SECTIONS, *(f"papers/{slug}/" for slug in papers)]:
        assert page.goto(page.root + address, wait_until="networkidle").ok
        faults[address] = violations(page) + ["scrolls sideways"] * scrolls_sideways(page)
    assert {address: found for address, found in faults.items() if found} == {}


def test_the_only_category_of_a_checklist_stands_open(survey, visit):
    survey.write("content/checklist.yml", CHECKLIST)
    survey.add("first", checklist=answers("design", blinded=True))
    expect(visit(survey.build(), "papers/first/").get_by_text("Reason for blinded.")).to_be_visible()
