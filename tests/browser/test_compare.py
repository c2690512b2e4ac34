import pytest
from playwright.sync_api import expect

from tests.support.browser import scrolls_sideways, violations
from tests.support.varied import build_varied_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_varied_site(tmp_path_factory.mktemp("varied")).site


def papers(page):
    return page.locator(".ll-comparison thead a")


def test_papers_ticked_in_the_explorer_are_compared_and_stay_ticked(site, visit):
    page = visit(site, "papers/?tag=rag")
    page.get_by_label("Compare Study 0").check()
    page.get_by_label("Compare Study 5").check()
    page.get_by_role("link", name="Compare 2 papers").click()
    expect(papers(page)).to_have_text(["Study 0", "Study 5"])
    expect(page.get_by_text("They differ on 2 of")).to_be_visible()
    page.get_by_label("Only the differences").check()
    page.reload()
    expect(page.locator(".ll-comparison [scope=row] a")).to_have_text(["Code", "Data"])
    expect(page.locator(".ll-comparison td > a")).to_have_text(["Met", "Not found"] * 2)
    expect(page.locator(".ll-comparison td").last).to_contain_text("Reason for data_released.")
    assert violations(page) == []
    page.go_back()
    expect(page.get_by_label("Only the differences")).not_to_be_checked()
    page.go_back()
    expect(page.get_by_label("Compare Study 5")).to_be_checked()


def test_a_comparison_starts_from_a_papers_page_and_shows_replies(site, visit):
    page = visit(site, "papers/study-02/", phone=True, dark=True)
    page.get_by_role("link", name="Compare", exact=True).click()
    page.get_by_label("Add a paper").fill("muller odd")
    expect(page.get_by_text("1 paper found")).to_be_visible()
    page.keyboard.press("Enter")
    expect(papers(page)).to_contain_text(["Study 2", "=The <think>"])
    expect(page.locator(".ll-comparison .ll-reply")).to_contain_text("It is public now.")
    assert not scrolls_sideways(page)
    assert violations(page) == []
    page.get_by_role("button", name="Remove Study 2").click()
    expect(papers(page)).to_have_count(1)


def test_an_address_with_unknown_repeated_or_too_many_papers_says_so(site, visit):
    slugs = ["<gone>", "undated", "undated", *(f"study-0{number}" for number in range(5))]
    page = visit(site, "compare/?" + "&".join(f"paper={slug}" for slug in slugs))
    expect(papers(page)).to_have_count(5)
    expect(page.get_by_role("alert")).to_have_text(
        "This survey has no paper “<gone>”. Only the first 5 of these 6 papers are shown."
    )
    expect(page.get_by_label("Add a paper")).to_be_hidden()


def test_an_earlier_slug_leads_to_its_paper_once(survey, visit):
    survey.add("new", "Renamed", aliases=["old", "older"])
    survey.add("other", "Other")
    page = visit(survey.build(), "compare/?paper=old&paper=other&paper=older")
    expect(papers(page)).to_have_text(["Renamed", "Other"])
    expect(page.get_by_role("alert")).to_be_hidden()


def test_without_scripts_the_page_leads_to_the_same_answers(site, visit):
    page = visit(site, "compare/", scripts=False)
    page.get_by_role("link", name="each paper’s page").click()
    expect(page.locator(".ll-cards li")).to_have_count(35)
