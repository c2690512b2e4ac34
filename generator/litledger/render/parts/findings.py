"""The findings page, and the downloads of every chart."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from litledger.render import addresses
from litledger.render.charts import downloads
from litledger.render.charts.catalogue import Charts
from litledger.render.charts.chart import FOLDER, Chart
from litledger.render.rate_citation import survey_citation
from litledger.render.site import Output, Site


def outputs(site: Site) -> Iterator[Output]:
    yield Output(f"{addresses.ASSETS}citation.json", lambda: json.dumps(site.once(survey_citation)._asdict()))
    charts = site.once(Charts.of)
    for chart_id in charts.ids:
        yield Output(f"{FOLDER}{chart_id}.svg", partial(_download, downloads.svg, charts, chart_id))
        yield Output(f"{FOLDER}{chart_id}.csv", partial(_download, downloads.csv, charts, chart_id))


def _download(write: Callable[[Charts, Chart], str], charts: Charts, chart_id: str) -> str:
    return write(charts, charts[chart_id])
