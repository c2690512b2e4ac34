import pytest
from hypothesis import given
from hypothesis import strategies as st

from litledger.analysis.breakdown import Group, by_facet, by_tag, by_year, periods
from tests.support.digests import checklist_of, digests, survey_of


def years_of(sizes, first=2018):
    return [
        Group(str(year), "year", (str(year),), digests(["y"] * size), checklist_of(1))
        for year, size in enumerate(sizes, first)
    ]


@pytest.mark.parametrize(
    ("sizes", "labels"),
    [
        ([10, 10, 10], ["2018", "2019", "2020"]),
        ([2, 3, 6, 30, 4], ["2018–20", "2021–22"]),
        ([15] * 8, ["2018–19", "2020–21", "2022–23", "2024–25"]),
        ([1, 2, 3], ["2018", "2019", "2020"]),
        ([], []),
    ],
)
def test_thin_years_are_pooled_where_that_gives_two_periods(sizes, labels):
    assert [period.label for period in periods(years_of(sizes), most=4)] == labels


def test_a_period_across_centuries_names_both_years_in_full():
    assert periods(years_of([5, 5, 20], first=1999), most=4)[0].label == "1999–2000"


@given(st.lists(st.integers(1, 14), max_size=12), st.integers(2, 6))
def test_periods_hold_every_paper_once_and_in_order(sizes, most):
    years = years_of(sizes)
    pooled = periods(years, most)
    assert len(pooled) <= most
    assert [year for period in pooled for year in period.values] == [year.label for year in years]
    assert sum(period.rates[0].n for period in pooled) == sum(sizes)


def test_groups_hold_only_assessed_papers_that_count(survey):
    same = {"year": 2020, "tags": ("Vision",), "facets": {"kind": "theory"}}
    papers = [
        *digests(["y", "n", "u"], **same),
        *digests(["y"], start=3, status="retracted", **same),
        *digests(["p"], start=4, tags=("vision", "Audio")),
        *digests(["u"], start=5, year=1999, tags=("Unread",), facets={"other": "x"}),
    ]
    made = survey_of(survey.settings, papers)

    def counts(groups):
        return [(group.label, *group.rates[0][:5]) for group in groups]

    assert counts(by_year(made)) == [("2020", 1, 0, 1, 0, 0)]
    assert counts(by_tag(made)) == [("Vision", 1, 1, 1, 0, 0), ("Audio", 0, 1, 0, 0, 0)]
    assert {name: counts(groups) for name, groups in by_facet(made).items()} == {"kind": [("theory", 1, 0, 1, 0, 0)]}
