"""Which files the site has, beside those that MkDocs builds."""

import importlib
import pkgutil
from collections.abc import Iterator

from litledger.render import parts
from litledger.render.site import Batch, Joined, Output, Site

_PARTS = [importlib.import_module(f"{parts.__name__}.{part.name}") for part in pkgutil.iter_modules(parts.__path__)]

JOINED: tuple[Joined, ...] = tuple(joined for part in _PARTS for joined in getattr(part, "JOINED", ()))


def survey_outputs(site: Site) -> Iterator[Output]:
    """The files that need only the papers' digests."""
    for part in _PARTS:
        if hasattr(part, "outputs"):
            yield from part.outputs(site)


def batch_outputs(site: Site, batch: Batch) -> Iterator[Output]:
    """The files of one batch of papers, which may read their folders whole."""
    for part in _PARTS:
        if hasattr(part, "batch_outputs"):
            yield from part.batch_outputs(site, batch)
