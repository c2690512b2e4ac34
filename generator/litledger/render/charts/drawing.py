"""A chart as an SVG file that stands alone. It has no style sheet, so that editors and converters show it alike.

The `data-` attributes tell theme/js/findings/figures.js where a selection's numbers go.
"""

from collections.abc import Sequence

from litledger.render import wording
from litledger.render.charts import timeline
from litledger.render.charts.catalogue import Charts
from litledger.render.charts.chart import Chart, Point
from litledger.render.charts.svg_text import INK, MET, MUTED, RULE, fit, wrap, xml

_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_BAR = "#66809c"
_MARGIN = 20
_ROW = 18
_FURTHER_LINE = 14
_PLOT_LEFT, _PLOT_SPAN = 250, 200
_BARS_LEFT, _BARS_SPAN = 160, 400
# Each column's head, where it ends, and its name for scripts, in the order of `Figures`.
_RATE_COLUMNS = (
    ("Rate", 505, "percent"),
    ("95% interval", 580, "interval"),
    ("Met", 672, "met"),
    ("Partly", 712, "partial"),
    ("Left out", 760, "leftOut"),
    ("By model", 820, "byModel"),
)
_SHARE_COLUMNS = (("Share", 640, "percent"), ("Claims", 760, "met"))

Columns = Sequence[tuple[str, int, str]]


class _Sheet:
    """A drawing that grows downward."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.y = 16
        self.parts: list[str] = []

    def add(self, svg: str, height: int = 0) -> None:
        self.parts.append(svg)
        self.y += height

    def lines(self, lines: Sequence[str], height: int, attributes: str = "") -> None:
        for line in lines:
            self.add(f'<text x="{_MARGIN}" y="{self.y + height}"{attributes}>{line}</text>', height)

    def rule(self) -> None:
        self.y += 7
        self.add(f'<path d="M{_MARGIN} {self.y}H{self.width - _MARGIN}" stroke="{INK}"/>')

    def grid(self, left: int, span: int, height: int) -> None:
        steps = "".join(f"M{left + span * step // 4} {self.y}v{height}" for step in range(5))
        self.add(f'<path d="{steps}" stroke="{RULE}"/>')

    def heads(self, first: str, left: int, span: int, columns: Columns) -> None:
        ticks = "".join(
            f'<text x="{left + span * step // 4}" text-anchor="middle">{25 * step}%</text>' for step in range(5)
        )
        heads = "".join(f'<text x="{x}" text-anchor="end">{head}</text>' for head, x, _ in columns)
        self.y += 30
        self.add(f'<g transform="translate(0 {self.y})" font-size="11" fill="{MUTED}">')
        self.add(f'<text x="{_MARGIN}">{first}</text>{ticks}{heads}</g>')
        self.rule()


def svg(charts: Charts, chart: Chart) -> str:
    columns = _RATE_COLUMNS if charts.mixed_assessors and chart.kind == "forest" else _RATE_COLUMNS[:-1]
    sheet = _Sheet(columns[-1][1] + _MARGIN)
    sheet.lines(wrap(chart.title, 80), 20, ' font-size="16" font-weight="700"')
    sheet.lines([xml(chart.caption)], 19, f' fill="{MUTED}"')
    if chart.kind == "timeline":
        _timelines(sheet, chart)
    elif chart.kind == "support":
        _bars(sheet, chart)
    elif chart.panels:
        _forest(sheet, chart, columns)
    sheet.add("", 4)
    sheet.add(f'<g data-top="{sheet.y}" font-size="11" fill="{MUTED}">')
    for part, text in ("note", chart.note), ("source", charts.source), ("basis", charts.basis_of(chart)):
        sheet.add(f'<g data-part="{part}">')
        sheet.lines(wrap(text, 135), 16)
        sheet.add("</g>")
    sheet.add("</g>", 18)
    width, height, body = sheet.width, sheet.y, "\n".join(sheet.parts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' role="img" font-family="{_FONTS}" font-size="12" fill="{INK}">\n'
        f"<title>{xml(chart.title)}</title>\n<desc>{xml(chart.caption)} {xml(charts.source)}</desc>\n"
        f'<rect width="100%" height="100%" fill="#ffffff"/>\n{body}\n</svg>\n'
    )


def _timelines(sheet: _Sheet, chart: Chart) -> None:
    """Two to a row."""
    several, units = len(chart.panels) > 1, not chart.has_percentages
    for first in range(0, len(chart.panels), 2):
        sheet.y += 36 if several else 18
        for column, panel in enumerate(chart.panels[first : first + 2]):
            sheet.add(f'<g transform="translate({_MARGIN + 385 * column} {sheet.y})" font-size="11">')
            if several:
                sheet.add(f'<text y="-6" font-size="13" font-weight="700">{fit(panel.title, 48)}</text>')
            sheet.add(timeline.timeline(panel, units=units, width=355 if several else 740) + "</g>")
        sheet.y += timeline.HEIGHT


def _forest(sheet: _Sheet, chart: Chart, columns: Columns) -> None:
    sheet.heads(chart.heading, _PLOT_LEFT, _PLOT_SPAN, columns)
    cells = _cells(columns)
    for panel in chart.panels:
        if panel.title:
            title = f'<tspan font-weight="700">{fit(panel.title, 46)}</tspan>'
            sheet.lines([f'{title}<tspan dx="8" fill="{MUTED}">{fit(panel.about, 76)}</tspan>'], 19)
            sheet.y += 7
        labels = [wrap(point.label, 36, most=4) for point in panel.points]
        heights = [_ROW + _FURTHER_LINE * len(lines[1:]) for lines in labels]
        sheet.grid(_PLOT_LEFT, _PLOT_SPAN, sum(heights))
        for point, lines, height in zip(panel.points, labels, heights, strict=True):
            label = [
                f'<text x="{_MARGIN}" y="{13 + _FURTHER_LINE * at}">{line}</text>' for at, line in enumerate(lines)
            ]
            percent, *others = point.figures
            sheet.add(
                f'<g transform="translate(0 {sheet.y})" data-rate="{xml(point.query)}">'
                f"{''.join(label)}"
                f'<g data-x="{_PLOT_LEFT} {_PLOT_SPAN}" fill="{MET}">{_interval(point)}</g>'
                f"{cells.format(xml(percent), *others)}</g>",
                height,
            )
    sheet.rule()


def _interval(point: Point) -> str:
    if not (marks := point.figures.marks):
        return (
            f'<text x="{_PLOT_LEFT + 6}" y="13" font-size="11" font-style="italic" fill="{MUTED}">Too few papers</text>'
        )
    low, middle, high = [f"{_PLOT_LEFT + _PLOT_SPAN * fraction:.1f}" for fraction in marks]
    line = f'<line x1="{low}" x2="{high}" y1="9" y2="9" stroke="{MET}" stroke-width="1.5"/>'
    return f'{line}<circle cx="{middle}" cy="9" r="4"/>'


def _bars(sheet: _Sheet, chart: Chart) -> None:
    sheet.heads(chart.heading, _BARS_LEFT, _BARS_SPAN, _SHARE_COLUMNS)
    sheet.grid(_BARS_LEFT, _BARS_SPAN, 26 * len(chart.shares))
    for share in chart.shares:
        sheet.add(
            f'<g transform="translate(0 {sheet.y + 4})" data-level="{share.level}">'
            f'<text x="{_MARGIN}" y="13">{wording.sentence(share.level)}</text><g data-x="{_BARS_LEFT} {_BARS_SPAN}">'
            f'<rect x="{_BARS_LEFT}" y="2" height="14" width="{_BARS_SPAN * share.length:.1f}" fill="{_BAR}"/></g>'
            f"{_cells(_SHARE_COLUMNS).format(xml(share.percent), wording.k_of_n(share.rate))}</g>",
            26,
        )
    sheet.rule()


def _cells(columns: Columns) -> str:
    """A row's numbers, to be filled by `format`. The first is bold."""
    cells = [f'<text x="{x}" y="13" text-anchor="end" data-part="{part}">{{}}</text>' for _, x, part in columns]
    return f'<g font-weight="700">{cells[0]}</g>' + "".join(cells[1:])
