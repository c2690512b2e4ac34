"""A chart as files that stand alone: an SVG fit for a paper, and its numbers as CSV."""

import re
import unicodedata
from collections.abc import Iterator

from litledger.analysis.rates import Rate
from litledger.render.charts.catalogue import Charts
from litledger.render.charts.chart import Chart
from litledger.render.csv_text import csv_file
from litledger.render.templates import render

_RATE_COLUMNS = "category question field group yes partial no na unanswered rate low high by_model by_human".split()
_PAIR_COLUMNS = "first second both first_only second_only neither phi p p_holm pairs_tried".split()
_PROVENANCE = ("filter", "data_version")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(charts: Charts, chart: Chart) -> str:
    assessors = charts.assessors
    text = render(
        "charts/download.svg",
        charts=charts,
        chart=chart,
        mixed=0 < assessors.by_model < assessors.n,
        wrap=_wrap,
        fit=_fit,
    )
    return _NOT_XML.sub("\ufffd", text)


def csv(charts: Charts, chart: Chart) -> str:
    """Every row carries the data version, and a filter that only the browser's downloads fill."""
    header: list[str]
    rows: list[list[object]]
    if chart.kind == "support":
        header = ["supported", "claims", "of_claims"]
        rows = [[share.level, share.rate.yes, share.rate.n] for share in chart.shares]
    elif chart.id == "pairs":
        header = _PAIR_COLUMNS
        tried, found = charts.pairs
        rows = [
            [first.name, second.name, *table, round(table.phi, 4), f"{p:.4g}", f"{adjusted:.4g}", tried]
            for first, second, table, p, adjusted in found
        ]
    else:
        header, rows = _RATE_COLUMNS, list(_rate_rows(chart))
    return csv_file([*header, *_PROVENANCE], ([*row, "", charts.survey.version] for row in rows))


def _rate_rows(chart: Chart) -> Iterator[list[object]]:
    for panel in [*chart.panels, *chart.undrawn]:
        for point in panel.points:
            question, group, rate = point.question, point.group, point.rate
            counts = rate.yes, rate.partial, rate.no, rate.na, rate.unanswered
            yield [question.category, question.name, group.field, group.label, *counts, *_fractions(rate), *rate[-2:]]


def _fractions(rate: Rate) -> list[str]:
    bounds = rate.interval
    return [f"{fraction:.6f}" for fraction in (rate.yes / rate.n, *bounds)] if bounds else ["", "", ""]


def _length(text: str) -> int:
    """In letters of ordinary width. SVG neither wraps nor cuts text, so its room has to be estimated."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide + sum(map(str.isupper, text)) // 2


def _fit(text: str, room: int) -> str:
    if _length(text) <= room:
        return text
    text = text[:room]
    while _length(text) >= room:
        text = text[:-1]
    return text.rstrip() + "…"


def _wrap(text: str, room: int) -> list[str]:
    if _length(text) <= room:
        return [text] if text else []
    lines: list[str] = []
    used = room
    for word in re.findall(rf"\S{{1,{room // 2}}}\s*", text):
        length = _length(word)
        if used + length > room:
            lines.append("")
            used = 0
        lines[-1] += word
        used += length
    return [line.rstrip() for line in lines]
