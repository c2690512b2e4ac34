import csv
import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from statsmodels.stats.proportion import proportion_confint

from litledger.model.checklist import Category, Checklist, Question
from litledger.render.charts import numbers
from litledger.render.charts.catalogue import Charts
from litledger.render.charts.drawing import svg as svg_of
from litledger.render.charts.figures import figure, figure_by_name
from tests.support.digests import digests, survey_of

SVG = "{http://www.w3.org/2000/svg}"
ODD = '=</text><script>"&\x0b\uffff]]>'


@pytest.fixture
def charts_of(survey):
    return lambda *groups, checklist=None: Charts(
        survey_of(replace(survey.settings, name="Test survey"), [p for group in groups for p in group], checklist)
    )


def drawing(charts, chart_id):
    return ElementTree.fromstring(svg_of(charts, charts[chart_id]).encode())  # noqa: S314


def words(element):
    return " ".join("".join(text.itertext()) for text in element.iter(f"{SVG}text"))


def rows(charts, chart_id):
    return list(csv.DictReader(io.StringIO(numbers.csv(charts, charts[chart_id]).lstrip("\ufeff"))))


def test_a_download_draws_the_rate_and_interval_to_scale_and_names_its_source(charts_of):
    charts = charts_of(digests(["y"] * 6 + ["n"] * 13 + ["p", "x"], kind="model"))
    svg = drawing(charts, "rates")
    line, dot = svg.find(".//*[@data-x]")
    low, high = proportion_confint(6, 20, method="wilson")
    drawn = [(float(x) - 250) / 200 for x in (line.get("x1"), dot.get("cx"), line.get("x2"))]
    assert drawn == pytest.approx([low, 0.3, high], abs=0.001)
    assert "Label 0 30% 15–52% 6 of 20 1 1" in words(svg)
    assert f"Source: Test survey, data version {charts.survey.version}. 21 papers, all assessed by a model." in words(
        svg
    )
    assert not re.search(r"var\(|currentColor|href", ElementTree.tostring(svg, "unicode"))
    (row,) = rows(charts, "rates")
    assert [float(row[name]) for name in ("low", "rate", "high")] == pytest.approx([low, 0.3, high], abs=1e-6)
    assert (row["by_model"], row["data_version"]) == ("20", charts.survey.version)


def test_under_ten_papers_nothing_is_drawn_to_scale_and_no_trend_is_claimed(charts_of):
    charts = charts_of(digests(["y"] * 4, year=2020), digests(["n"] * 4, start=4, year=2021), digests(["y"], start=8))
    assert "Too few papers – – 5 of 9" in words(drawing(charts, "rates"))
    by_year = words(drawing(charts, "by-year/q0"))
    assert "Too few papers for a trend" in by_year
    assert "1 paper without a year" in by_year
    assert "100%" not in by_year


def test_pooled_years_are_also_given_singly(charts_of):
    years = [digests(["y"] * size, start=year * 20, year=year) for year, size in [(2019, 4), (2020, 7), (2021, 12)]]
    charts = charts_of(*years)
    assert charts["by-year/q0"].note == ""
    groups = [(row["group"], row["yes"]) for row in rows(charts, "by-year/q0")]
    assert groups == [("2019–20", "11"), ("2021", "12"), ("2019", "4"), ("2020", "7")]
    assert "papers/?year=2019&amp;year=2020&amp;question=q0" in figure(charts, charts["by-year/q0"], "../")


def test_odd_labels_stay_text_in_every_chart(charts_of):
    questions = tuple(Question("c", f"q{at}", f"q{at}", at, ODD + "長" * 300, ODD) for at in range(2))
    papers = digests(["yy", "nn"] * 10, year=2020, tags=(ODD,), facets={ODD: ODD}, support=("weak", ODD))
    charts = charts_of(papers, checklist=Checklist(categories=(Category("c", ODD, ODD, questions),)))
    assert len(charts.ids) == 12
    for chart_id in charts.ids:
        svg = drawing(charts, chart_id)
        assert svg.find(f".//{SVG}script") is None
        assert max(len(text.text or "") for text in svg.iter(f"{SVG}text")) < 140
        assert "<script" not in figure(charts, charts[chart_id], "./")
        assert not [cell for row in rows(charts, chart_id) for cell in row.values() if cell.startswith("=")]


def test_hundreds_of_tags_and_facets_give_figures_of_bounded_number_and_size(charts_of):
    papers = [
        digests(["y"], start=at, tags=(f"t{at}",), facets={"id": str(at)} | {f"f{k}": "a" for k in range(20)})
        for at in range(300)
    ]
    charts = charts_of(*papers)
    assert len(charts.ids) == 6
    assert all(len(drawing(charts, name).findall(".//*[@data-rate]")) <= 72 for name in charts.ids)
    assert len(rows(charts, "by-tag/q0")) == 300
    assert "The CSV has them all" in charts["by-tag/q0"].note
    assert len({row["field"] for row in rows(charts, "by-facet/q0")}) == 21
    assert "data/answers.csv" in charts["by-facet/q0"].note


def test_claims_of_few_papers_get_no_percentage(charts_of):
    support = ("strong", "strong", "weak", "mixed")
    few, enough = (charts_of(digests(["y"] * count, support=support)) for count in (9, 10))
    assert "Strong – 18 of 36" in words(drawing(few, "support"))
    assert "Strong 50% 20 of 40 Moderate 0% 0 of 40" in words(drawing(enough, "support"))
    assert rows(enough, "support")[-1]["supported"] == "other"


def test_a_pair_shows_both_rates_and_the_number_of_pairs_tried(charts_of):
    charts = charts_of(digests(["yyy", "yyn", "nny", "pnn"] * 6))
    text = words(drawing(charts, "pairs"))
    assert "Met: Label 0 100% 76–100% 12 of 12" in text
    assert "Not met: Label 0 0% 0–24% 0 of 12" in text
    assert "1 of 3 pairs tried holds" in text
    assert [(row["both"], row["neither"], row["pairs_tried"]) for row in rows(charts, "pairs")] == [("12", "12", "3")]


def test_charts_are_found_by_name(charts_of):
    charts = charts_of(digests(["y"], year=2020, tags=("a",)))
    assert 'href="../findings/figures/by-year/q0.svg"' in figure_by_name(charts, "ALL.q0", "../")
    assert 'data-chart="by-tag/q0"' in figure_by_name(charts, "q0  by tag", "../")
    assert "No data" in figure_by_name(charts, "support", "../")
    assert figure_by_name(charts, "q0 by venue", "../") is None
