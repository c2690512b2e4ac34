import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.browser import scrolls_sideways, violations
from tests.support.surveys import SurveyFolder

ODD_SLUG = "odd #1 50%20é"
ODD_TITLE = "The <think> and <mark> tokens &lt; when k<n"


@pytest.fixture(scope="module", params=[100, 5], ids=["whole", "in parts"])
def site(tmp_path_factory, request):
    survey = SurveyFolder(tmp_path_factory.mktemp("search"))
    survey.add("plain", "Graded Lanterns", paper={"arxiv_id": "2403.01230", "doi": "10.5555/(X)12:3<45::A>6;2-#"})
    survey.add("old", "Counting Kites", paper={"arxiv_id": "math/9912003", "authors": ["Jo Müller", "Ana de la Peña"]})
    survey.add("venue", "Folding Maps", paper={"venue": "Townhall"}, key_findings="A platypus—echidna team ran.")
    for number in range(12):
        survey.add(
            f"rival-{number}",
            f"Graded lanterns, graded lanterns {'again ' * number}in town {number}",
            paper={"arxiv_id": f"2403.012{40 + number}", "year": 2000 + number},
            key_findings="Graded lanterns beat the graded lanterns of 2403.01230, by a mull of lod.",
        )
    survey.add(ODD_SLUG, ODD_TITLE, key_findings="A <img src=x onerror=alert(1)> zeppelin &amp; more.")
    survey.add("code", "Porting C++ from Łódź", methodology_tags=["few-shot"], claims=["Herons compile quickly."])
    survey.add(
        "chinese",
        "大语言模型GPT评测方法研究",
        red_flags=["Walrus data"],
        files={"summary-low.md": "A **marmot** [naps](https://example.org/burrow)."},
    )
    survey.write("content/pages/about.md", "# How & why\n\nWe chose papers by tombola.\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("litledger.publish.search._PAPERS_PER_PART", request.param)
        return survey.build(search=True)


def search(page, query):
    """The titles that the box shows for a query."""
    box = page.get_by_role("searchbox", name="Search the survey")
    status = page.locator(".ll-search__status")
    box.fill("")
    expect(status).to_be_empty()
    box.fill(query)
    expect(status).to_contain_text(re.compile("result|Nothing found"), timeout=20_000)
    return page.locator(".ll-search li b").all_text_contents()


def test_a_paper_comes_first_for_its_id_or_title_and_is_found_by_its_words(visit, site):
    page = visit(site, "papers/old/")
    firsts = {
        "Graded Lanterns": [
            *("graded lanterns", "2403.01230", "arXiv:2403.01230v2", "https://arxiv.org/pdf/2403.01230v3.pdf"),
            *("10.5555/(x)12:3<45::a>6;2-#", f"https://doi.org/{quote('10.5555/(X)12:3<45::A>6;2-#')}"),
            "https://doi.org/10.48550/arXiv.2403.01230",
        ],
        "Counting Kites": ["Muller", "Müller", "pena", "math.GT/9912003", "kite"],
        "Porting C++ from Łódź": ["C++", "lodz", "Łódź", "few-shot", "herons"],
        "大语言模型GPT评测方法研究": ["评测", "语言模型", "究", "GPT评测", "marmot", "大语言模型GPT评测方法研究"],
        ODD_TITLE: [ODD_TITLE, "<think>"],
        "How & why": ["tombola"],
    }
    found = {query: search(page, query)[:1] for queries in firsts.values() for query in queries}
    assert found == {query: [title] for title, queries in firsts.items() for query in queries}
    nothing = ["(", '"', "\\", "walrus", "burrow", "2403.09999", "xylophonic"]
    assert {query: search(page, query) for query in nothing} == {query: [] for query in nothing}
    search(page, "source code released")
    expect(page.locator(".ll-search li", has_text="Checklist question").first).to_be_visible()


def test_a_rare_word_finds_only_the_papers_that_have_it(visit, site):
    """Other papers have `mull`, `lod` and `town`, to which Pagefind cuts these words where it doesn't know them."""
    page = visit(site)
    expected = {
        "Muller": ["Counting Kites"],
        "lodz": ["Porting C++ from Łódź"],
        "townh": ["Folding Maps"],
        '"counting kites"': ["Counting Kites"],
        "kites lanterns": [],
        "echidna": ["Folding Maps"],
    }
    assert {query: search(page, query) for query in expected} == expected


def test_a_word_that_no_page_has_finds_nothing_and_another_form_of_one_does(visit, site):
    page = visit(site)
    expected = {
        "Amodei": [],
        "Rankine": [],
        "Amodei kites": [],
        "kites xylophonic": [],
        "zz": [],
        "kites & — counted": ["Counting Kites"],
        "kites-counting": ["Counting Kites"],
        "kites countin": ["Counting Kites"],
        "lodz porting": ["Porting C++ from Łódź"],
        "marmots napping": ["大语言模型GPT评测方法研究"],
    }
    assert {query: search(page, query) for query in expected} == expected


def test_results_stay_text_and_lead_to_their_page_from_a_deep_missing_one(visit, site):
    page = visit(site, "404.html")
    page.route("**/no/such/page/", lambda route: route.fulfill(path=site / "404.html"))
    page.goto(f"{page.root}no/such/page/")
    assert search(page, "zeppelin") == [ODD_TITLE]
    assert page.locator(".ll-search li span").inner_text() == "A <img src=x onerror=alert(1)> zeppelin &amp; more."
    assert page.locator(".ll-search mark").all_text_contents() == ["zeppelin"]
    page.locator(".ll-search li a").click()
    page.wait_for_url(f"{page.root}papers/{quote(ODD_SLUG)}/")
    expect(page.locator("h1")).to_have_text(ODD_TITLE)


def test_the_index_loads_only_when_used_and_all_works_by_keyboard(visit, site):
    page = visit(site)
    loaded = "performance.getEntriesByType('resource').filter(({name}) => name.includes('pagefind')).length"
    assert page.evaluate(loaded) == 0
    page.keyboard.press("/")
    page.keyboard.type("lanterns")
    links = page.locator(".ll-search li a")
    expect(links).to_have_count(8, timeout=20_000)
    assert page.evaluate(loaded) > 0
    assert violations(page) == []
    page.keyboard.press("ArrowDown")
    expect(links.first).to_be_focused()
    for key in "ArrowUp", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(links).to_have_count(13)
    expect(links.nth(8)).to_be_focused()
    page.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    page.keyboard.press("Control+a")
    page.keyboard.type("math/9912003")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{page.root}papers/old/")


def test_a_phone_shows_an_icon_that_opens_the_search(visit, site):
    page = visit(site, "about/", phone=True, dark=True)
    opener = page.get_by_role("button", name="Open the search")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    opener.tap()
    assert search(page, "kites") == ["Counting Kites"]
    assert violations(page) == []
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Close").tap()
    expect(opener).to_be_focused()


@pytest.mark.parametrize("file", ["pagefind.js", "parts.json", "wasm.en.pagefind", "pagefind-entry.json*"])
def test_an_index_that_cannot_be_loaded_is_said_so(visit, site, file):
    page = visit(site)
    page.route(f"**/{file}", lambda route: route.fulfill(content_type="text/javascript", body="throw Error()"))
    page.get_by_role("searchbox").fill("kites")
    link = page.get_by_role("link", name="Filter the list of papers")
    expect(link).to_have_attribute("href", f"{page.root}papers/?q=kites")
    visit.problems.clear()  # Pagefind logs the cause.
