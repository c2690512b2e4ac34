"""The list of all papers, in pages."""

from collections.abc import Iterator

from litledger.render import addresses
from litledger.render.paging import Paging, cards
from litledger.render.site import Batch, Output, Page, Site


def batch_outputs(site: Site, batch: Batch) -> Iterator[Output]:
    paging = Paging(addresses.PAPERS.address, batch.number, batch.count)
    page = Page(paging.address, addresses.PAPERS, paging.titled("Papers"))
    yield Output(
        addresses.file_of(page.address),
        lambda: site.html(page, "paper_list.html", paging=paging, cards=cards(site.survey, batch.papers)),
    )
