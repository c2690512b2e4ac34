"""`litledger stats`: print the figures that the site shows."""

import click

from litledger.diagnostics import ContentError, LitledgerError, has_errors, printable


@click.command("stats")
@click.option(
    "--where",
    "filters",
    multiple=True,
    metavar="FIELD=VALUE",
    help='Only these papers. A repeated field means "or", and different fields mean "and".',
)
@click.option("--by", metavar="FIELD", help="Give the figures for each value of the field.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "json"]),
    default="text",
    show_default=True,
    help="csv holds the rates alone, in the columns of data/rates.csv.",
)
def command(*, filters: tuple[str, ...], by: str | None, form: str) -> None:
    """Print the rates, claim support and agreement that the site shows.

    FIELD is year, tag, a facet or a question. The values of a question are yes, partial, no, na and unanswered.
    """
    from litledger.analysis.selection import find_field, parse_conditions
    from litledger.cli import reporters_stats
    from litledger.cli.config import open_settings
    from litledger.publish.check import check_survey

    survey = check_survey(open_settings())
    if has_errors(survey.diagnostics):
        raise ContentError(survey.diagnostics)
    try:
        conditions = parse_conditions(survey, filters)
        field = None if by is None else find_field(survey, by)
    except LitledgerError as error:
        raise click.UsageError(printable(str(error))) from error

    stats = reporters_stats.Stats.of(survey, conditions, field)
    if form == "csv":
        click.echo(reporters_stats.as_csv(stats).encode(), nl=False)  # As bytes, or Windows doubles the line ends.
    elif form == "json":
        click.echo(reporters_stats.as_json(stats))
    else:
        click.echo("\n".join(map(printable, reporters_stats.as_text(stats))))
