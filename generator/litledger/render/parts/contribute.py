"""What contributors use: the scans' JSON Schema."""

from collections.abc import Iterator
from functools import partial

from litledger.render import schema
from litledger.render.site import Output, Site


def outputs(site: Site) -> Iterator[Output]:
    yield Output(schema.ADDRESS, partial(schema.schema_text, site.survey.checklist))
