"""Charts as figures in a page, each with its table and its downloads."""

from markupsafe import Markup

from litledger.model.checklist import Question
from litledger.render.charts.catalogue import Charts
from litledger.render.charts.chart import Chart
from litledger.render.site import Site
from litledger.render.templates import render


def figure(charts: Charts, chart: Chart, root: str, number: int | None = None) -> Markup:
    """`root` is the way back to the site's root. A figure without a number is introduced by its title."""
    assessors = charts.assessors
    return render(
        "charts/figure.html",
        charts=charts,
        chart=chart,
        root=root,
        number=number,
        mixed=0 < assessors.by_model < assessors.n,
    )


def figure_by_name(charts: Charts, name: str, root: str) -> Markup | None:
    """For hand-written pages: `figure_by_name(Charts(survey), "code_released by tag", "../")`.

    None for a name that `Charts.id_of` doesn't know, and a note where there is no data yet.
    """
    chart_id = charts.id_of(name)
    if chart_id is None:
        return None
    chart = charts.get(chart_id)
    if chart is None or not (chart.panels or chart.shares):
        return Markup('<p class="ll-note">{}</p>').format(chart.note if chart else "No data for this chart yet.")
    return figure(charts, chart, root)


def question_figures(site: Site, question: Question, root: str) -> Markup:
    """A question's rates by year, tag and facet, without a heading. Empty where there is nothing to split by."""
    charts = site.once(Charts.of)
    return Markup().join(figure(charts, chart, root) for chart in charts.breakdowns(question))
