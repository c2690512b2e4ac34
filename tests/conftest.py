import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.surveys import REPOSITORY, SurveyFolder

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def survey(tmp_path):
    return SurveyFolder(tmp_path / "survey")


@pytest.fixture(scope="session")
def shared():
    """Other people's samples and data, which can't be part of the repository."""
    folder = REPOSITORY.parent / "shared"
    if not (folder / "samples").is_dir():
        pytest.skip("needs the samples and data in ../shared")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, a skipped test is a test that was lost."""
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"Skipped although FAIL_ON_SKIP is set: {report.longrepr[2]}"
    return report
