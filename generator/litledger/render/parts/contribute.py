"""What contributors use: the scan editor, its list of the survey's papers, and the scans' JSON Schema."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial

from litledger import limits
from litledger.analysis.survey import Survey
from litledger.model.digest import Digest
from litledger.model.scan import SUPPORT_LEVELS
from litledger.render import addresses, schema
from litledger.render.paper.tiers import TITLES
from litledger.render.repository import contest_url
from litledger.render.site import Output, Page, Site

_CATALOGUE = f"{addresses.ASSETS}editor/papers.json"
_SUGGESTIONS = 20

_PAGE = Page(
    addresses.CONTRIBUTE.address,
    addresses.CONTRIBUTE,
    addresses.CONTRIBUTE.title,
    "Add a paper, improve an assessment, contest an answer or reply as an author.",
    scripts=("editor/main.js",),
)


def outputs(site: Site) -> Iterator[Output]:
    yield Output(schema.ADDRESS, partial(schema.schema_text, site.survey.checklist))
    yield Output(addresses.file_of(_PAGE.address), partial(_editor_page, site))
    yield Output(_CATALOGUE, partial(_catalogue, site.survey))


def _editor_page(site: Site) -> str:
    survey = site.survey
    return site.html(
        _PAGE,
        "contribute/page.html",
        categories=schema.asked_categories(survey.checklist),
        topics=[tag.label for tag in sorted(survey.tags.values(), key=lambda tag: -len(tag.papers))[:_SUGGESTIONS]],
        tiers=TITLES,
        support_levels=SUPPORT_LEVELS,
        contest=contest_url(survey.settings),
        schema_address=schema.ADDRESS,
        for_script=json.dumps(_for_script(survey), ensure_ascii=False),
    )


def _for_script(survey: Survey) -> dict[str, object]:
    """The `Survey` of editor/survey.js, but for the questions, which the script takes from the form."""
    settings = survey.settings
    values: dict[str, Counter[str]] = {name: Counter() for name in survey.facets}
    for paper in survey.papers:
        for name, value in paper.facets.items():
            values[name][value] += 1
    commonest = sorted(values, key=lambda name: -values[name].total())[:_SUGGESTIONS]
    return {
        "schema": schema.schema_url(settings),
        "repository": settings.repo_url,
        "branch": settings.branch,
        "folder": settings.repo_folder + settings.papers_path,
        "facets": [(name, [value for value, _ in values[name].most_common(_SUGGESTIONS)]) for name in commonest],
        "limits": {
            "title": limits.TITLE_CHARACTERS,
            "line": limits.LINE_CHARACTERS,
            "tags": limits.TAGS_PER_PAPER,
            "scanBytes": limits.JSON_BYTES,
            "summaryBytes": limits.SUMMARY_BYTES,
        },
    }


def _catalogue(survey: Survey) -> str:
    return json.dumps([_listed(paper) for paper in survey.listed], ensure_ascii=False, separators=(",", ":"))


def _listed(digest: Digest) -> dict[str, object]:
    entry = {
        "slug": digest.slug,
        "title": digest.paper.title,
        "arxiv_id": digest.paper.arxiv_id,
        "doi": digest.paper.doi,
        "aliases": digest.aliases,
        "file": digest.scan_file != "scan.json" and digest.scan_file,
    }
    return {key: value for key, value in entry.items() if value}
