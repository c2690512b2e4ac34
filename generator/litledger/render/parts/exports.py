"""The files under data/."""

from collections.abc import Iterator
from functools import partial

from litledger.render import tables
from litledger.render.site import Output, Site


def outputs(site: Site) -> Iterator[Output]:
    yield Output("data/answers.csv", partial(tables.answers_csv, site.survey))
    yield Output("data/citations.csv", partial(tables.citations_csv, site.survey))
