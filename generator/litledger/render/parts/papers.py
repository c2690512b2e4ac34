"""Each paper's page, its Markdown twin, its scan, and redirects from its aliases."""

from collections.abc import Iterator
from functools import cache, partial

from litledger.model.digest import Digest
from litledger.render import addresses
from litledger.render.paper.citations import citations
from litledger.render.paper.page import paper_page
from litledger.render.paper.twin import paper_twin
from litledger.render.site import Batch, Output, Site
from litledger.render.templates import render


def batch_outputs(site: Site, batch: Batch) -> Iterator[Output]:
    for paper in batch.papers:
        yield from _paper_outputs(site, batch, paper)


def _paper_outputs(site: Site, batch: Batch, paper: Digest) -> Iterator[Output]:
    address = addresses.paper(paper.slug)
    folder = partial(batch.folder, paper)
    cited = cache(lambda: citations(site.survey, folder()))
    yield Output(f"{address}index.html", lambda: paper_page(site, paper, folder(), cited()))
    yield Output(f"{address}index.md", lambda: paper_twin(site, paper, folder(), cited()))
    yield Output(f"{address}scan.json", lambda: folder().scan_text)
    for alias in paper.aliases:
        redirect = partial(render, "redirect.html", paper=paper, canonical=site.url(address))
        yield Output(addresses.file_of(addresses.paper(alias)), redirect)
