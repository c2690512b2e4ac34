from playwright.sync_api import expect

from tests.support.browser import SUB_PATH, violations
from tests.support.previews import previewing


def test_the_browser_follows_an_edit_an_error_and_its_mending(survey, visit):
    survey.add("one", "First title")
    with previewing(survey) as preview:
        page = visit(f"http://127.0.0.1:{preview.port}{SUB_PATH}", "papers/one/", dark=True)
        survey.add("one", "Second title")
        expect(page.locator("h1")).to_have_text("Second title", timeout=30_000)
        survey.write("content/papers/one/scan.json", "{")
        expect(page.locator("pre")).to_contain_text("[bad-syntax]", timeout=30_000)
        assert violations(page) == []
        survey.add("one", "Third title")
        expect(page.locator("h1")).to_have_text("Third title", timeout=30_000)
        page.get_by_role("searchbox").fill("third")
        expect(page.locator(".ll-search li b").first).to_have_text("Third title", timeout=30_000)
        page.close()
    visit.problems[:] = [problem for problem in visit.problems if "status of 500" not in problem]
