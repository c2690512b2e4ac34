"""`litledger build`."""

import gc
import importlib
import time
from functools import partial
from pathlib import Path

import click

from litledger import ids
from litledger.cli.stopping import treat_termination_as_ctrl_c


def _absolute_url(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    if value and not ids.parse_url(value):
        raise click.BadParameter("give the whole address, such as https://example.org/survey/")
    return value or None


@click.command("build")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to put the site. Default: site_dir.")
@click.option("--site-url", metavar="URL", callback=_absolute_url, help="Where it will be served, instead of site_url.")
@click.option("--no-search", is_flag=True, help="Leave the search index out, which is quicker.")
def command(out: Path | None, site_url: str | None, *, no_search: bool) -> None:
    """Check the survey and build its site.

    The previous site stays whole until the new one is.
    """
    started = time.perf_counter()
    from litledger.workers import Workers, tune_interpreter

    treat_termination_as_ctrl_c()
    tune_interpreter()
    # Workers load while MkDocs does, so they are started before the settings are known, for the usual folder.
    with Workers().start_for(Path("content", "papers")) as workers:
        workers.prepare(partial(_load, "litledger.publish.write"))
        from litledger.cli.building import build_site

        gc.freeze()  # What imports made is never garbage.
        summary = build_site(workers, out, site_url, search=not no_search)
    click.echo(f"{summary}, {time.perf_counter() - started:.1f} s")


def _load(module: str) -> None:
    importlib.import_module(module)
    gc.freeze()
