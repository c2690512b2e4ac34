"""`litledger build`."""

import os
import time
from pathlib import Path

import click

from litledger import ids
from litledger.diagnostics import ContentError, has_errors, plural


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
    from litledger.cli.config import open_config
    from litledger.plugin.build import run_mkdocs
    from litledger.plugin.config import read_settings
    from litledger.plugin.hooks import site_sources
    from litledger.publish.check import check_survey, start_workers
    from litledger.publish.destination import refuse_foreign, refuse_overlap, replacing
    from litledger.publish.write import size_warnings, write_site

    config, plugin = open_config(site_url=site_url)
    plugin.config.search &= not no_search
    settings = read_settings(config, plugin.config)
    directory = (out or Path(config.site_dir)).absolute()
    refuse_overlap(directory, site_sources(config, settings))
    if out:
        refuse_foreign(directory)
    sizes: list[int] = []
    with start_workers(settings) as workers:
        survey = check_survey(settings, workers)
        if has_errors(survey.diagnostics):
            raise ContentError(survey.diagnostics)
        with replacing(directory) as aside:
            config.site_dir = str(aside)
            others = run_mkdocs(config, plugin, survey, lambda site: sizes.append(write_site(site, aside, workers)))
    warnings = [*survey.diagnostics, *size_warnings(settings, sum(sizes))]
    for warning in warnings:
        click.echo(warning)
    counts = [plural(len(survey.papers), "paper"), plural(len(survey.graph.edges), "link")]
    click.echo(
        f"Built {', '.join(counts)}, {plural(len(warnings) + others, 'warning')}: "
        f"{sum(sizes) / 1e6:,.1f} MB in {out or os.path.relpath(directory)}, {time.perf_counter() - started:.1f} s"
    )
