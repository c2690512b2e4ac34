import csv
import io
import json
import re
import subprocess
from urllib.parse import quote, urlencode
from xml.etree import ElementTree as ET

import bibtexparser
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.support.browser import scrolls_sideways
from tests.support.hostile import MARKUP, SLUGS, TEMPLATES, write_hostile_survey
from tests.support.pages import Parsed, broken_links
from tests.support.surveys import SurveyFolder

SHOWN = "<img src=x onerror=pwned()>"
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\u202e]")
INJECTED = """() => [...document.querySelectorAll("*")].filter((node) =>
    node.getAttributeNames().some((name) => name.startsWith("on")) ||
    node.matches("img[src=x], [href^='javascript:' i]")
).map((node) => node.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    survey = SurveyFolder(tmp_path_factory.mktemp("hostile"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in ["init"], ["add", "."], ["commit", "-m", "Start"]:
        subprocess.run([*git, *arguments], cwd=survey.root, check=True, capture_output=True)
    write_hostile_survey(survey)
    survey.build(search=True)
    return survey


def texts(hostile, *patterns):
    found = {path: path.read_text("utf-8-sig") for pattern in patterns for path in hostile.site.rglob(pattern)}
    assert found
    return found.items()


def assert_harmless(tags, where):
    for tag, attributes in tags:
        assert tag != "img" or attributes["src"].endswith("favicon.png"), where
        assert not [name for name in attributes if name.startswith("on")], where
        assert not (attributes.get("href") or "").lower().startswith("javascript:"), where


def test_no_page_gains_markup_or_runs_a_template(hostile):
    for path, html in texts(hostile, "*.html"):
        page = Parsed(html)
        assert_harmless(page.tags, path)
        assert "<style>*" not in html, path
        assert not re.search(r"\b1337\b", page.text), path
        assert not CONTROL.search(html), path
    assert broken_links(hostile.site) == []
    assert f"{MARKUP} {TEMPLATES}".replace("\uffff", "") in Parsed(hostile.read("papers/plain/")).text


def test_the_feed_sitemap_and_figures_are_well_formed(hostile):
    for path, text in texts(hostile, "*.xml", "*.svg"):
        elements = list(ET.fromstring(text).iter())  # noqa: S314
        assert_harmless([(element.tag.rpartition("}")[2], element.attrib) for element in elements], path)
    assert SHOWN in "".join(ET.fromstring(hostile.read("feed.xml")).itertext())  # noqa: S314


def test_no_cell_is_a_formula(hostile):
    tables = [text for _, text in texts(hostile, "*.csv")]
    tables.append(hostile.run("stats", "--by", "tag", "--format", "csv").stdout)
    for table in tables:
        assert [
            cell for row in csv.reader(io.StringIO(table)) for cell in row if cell.startswith(("=", "@", "+", "-"))
        ] == []
    assert "'=pwned()" in hostile.read("data/answers.csv")


def test_bibtex_reads_back_and_runs_no_command(hostile):
    text = hostile.read("data/papers.bib")
    library = bibtexparser.parse_string(text)
    assert (len(library.entries), library.failed_blocks) == (13, [])
    assert not re.search(r"\\(input|href)|\^\^", text)
    assert len(json.loads(hostile.read("data/papers.csl.json"))) == 13


def test_markdown_gains_no_markup(hostile):
    documents = [
        *texts(hostile, "*.md", "llms.txt"),
        ("diff", hostile.run("diff", "HEAD", "--format", "markdown").stdout),
    ]
    for path, text in documents:
        assert_harmless(Parsed(MarkdownIt().enable("table").render(text)).tags, path)
    assert SHOWN in Parsed(MarkdownIt().render(hostile.read("papers/plain/index.md"))).text


@pytest.mark.parametrize(
    "command", ["check", "check --format github", "stats --by tag", "diff HEAD", "build --no-search --out other"]
)
def test_a_terminal_or_a_runner_takes_no_order_from_the_text(hostile, command):
    output = hostile.run(*command.split()).output
    assert "<img src=x" in output
    assert not CONTROL.search(output)
    ours = re.compile(r"::warning file=[^:,]+,line=\d+,title=[^:,]+::" if "github" in command else "(?!)")
    orders = [line for line in output.splitlines() if line.lstrip().startswith("::") or "##[" in line]
    assert [line for line in orders if not ours.match(line)] == []


def test_no_page_runs_the_text_in_chromium(hostile, visit):
    page = visit(hostile.site, phone=True)
    addresses = [quote(path.relative_to(hostile.site).as_posix()) for path, _ in texts(hostile, "*.html")]
    chosen = urlencode([("paper", slug) for slug in SLUGS])
    filters = urlencode(dict.fromkeys(("q", "tag", "venue", "question", "sort", f"facet.{MARKUP}"), MARKUP))
    addresses += [f"compare/?{chosen}", f"papers/?{filters}", f"findings/?{filters}", "papers/?question=constructor"]
    addresses += [f"{section}/?{urlencode({'paper': slug})}" for section in ("map", "contribute") for slug in SLUGS]
    for address in addresses:
        if "filler" not in address and "%20old" not in address:
            page.goto(page.root + address, wait_until="networkidle")
            assert (address, page.evaluate(INJECTED), scrolls_sideways(page)) == (address, [], False)


def test_search_results_and_reasons_stay_text(hostile, visit):
    page = visit(hostile.site, "papers/plain/")
    page.locator(".ll-badge i").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(SHOWN)
    page.keyboard.press("/")
    page.keyboard.type("pwned")
    expect(page.get_by_role("search").get_by_role("link").first).to_contain_text(SHOWN)
    assert page.evaluate(INJECTED) == []
