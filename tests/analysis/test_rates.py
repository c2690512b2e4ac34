import pytest
from statsmodels.stats.proportion import proportion_confint

from litledger.analysis.rates import Rate, rate, rates, wilson
from litledger.render import wording
from tests.support.digests import checklist_of, digests, related_answers, survey_of


@pytest.mark.parametrize("n", [1, 2, 9, 10, 11, 47, 400, 10_000])
def test_every_interval_agrees_with_statsmodels(n):
    lows, highs = proportion_confint(list(range(n + 1)), n, method="wilson")
    ours = [wilson(k, n) for k in range(n + 1)]
    assert [low for low, _ in ours] == pytest.approx(list(lows), abs=1e-12)
    assert [high for _, high in ours] == pytest.approx(list(highs), abs=1e-12)


def test_rates_agree_with_a_plain_count_and_statsmodels():
    rows, checklist = related_answers(150, 7, seed=1), checklist_of(7)
    papers = digests(rows[:60], kind="model") + digests(rows[60:100], kind="human") + digests(rows[100:])
    for question, found in zip(checklist.questions, rates(papers, checklist), strict=True):
        judged = [row[question.index] in "ypn" for row in rows]
        k, n = sum(row[question.index] == "y" for row in rows), sum(judged)
        assert (found.yes, found.n, found.left_out) == (k, n, 150 - n)
        assert (found.by_model, found.by_human) == (sum(judged[:60]), sum(judged[60:100]))
        assert found.interval == pytest.approx(proportion_confint(k, n, method="wilson"))
        assert rate(papers, question) == found


def test_partly_met_is_in_the_total_but_not_met():
    assert Rate.of("ypnxu").fraction == pytest.approx(1 / 3)


def test_none_of_none_is_a_dash_without_an_interval():
    assert (wording.k_of_n(Rate.of("xu")), Rate.of("xu").interval) == ("–", None)


def test_a_percentage_takes_ten_papers():
    assert [wording.percent(Rate(yes=3, no=no, na=50)) for no in (6, 7)] == ["", "30%"]


def test_the_data_version_follows_only_the_answers_that_count(survey):
    def version(*papers):
        return survey_of(survey.settings, papers).version

    papers = digests(["yn", "ny"])
    assert version(*papers, *digests(["uu"], start=2), *digests(["yy"], start=3, status="retracted")) == version(
        *papers
    )
    assert version(*digests(["ynu", "nyu"])) == version(*papers)
    assert version(*digests(["yn", "np"])) != version(*papers)
