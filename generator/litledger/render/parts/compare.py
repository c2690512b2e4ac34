"""The page on which a script sets papers side by side."""

from collections.abc import Iterator
from functools import partial

from litledger.render import addresses
from litledger.render.site import Output, Page, Site


def outputs(site: Site) -> Iterator[Output]:
    scripts = ("compare.js",) if len(site.survey.papers) > 1 else ()
    description = "Two to five papers side by side, answer by answer."
    page = Page(addresses.COMPARE.address, addresses.PAPERS, "Compare papers", description, scripts)
    yield Output(addresses.file_of(page.address), partial(site.html, page, "compare.html"))
