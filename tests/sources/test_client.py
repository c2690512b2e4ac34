import json
from itertools import pairwise

import pytest

from litledger.diagnostics import LitledgerError
from litledger.sources import client
from litledger.sources.arxiv import ARXIV
from litledger.sources.client import Client, ServiceError
from litledger.sources.crossref import CROSSREF
from litledger.sources.openalex import OPENALEX
from litledger.sources.semantic_scholar import SEMANTIC_SCHOLAR
from tests.support.services import Reply

pytest_plugins = ["tests.support.services"]

FINE = Reply({"fine": True})


def ask(service, times=1):
    with Client(service) as connection:
        return [connection.get("/thing", {}, json.loads) for _ in range(times)]


def pauses(services):
    return [round(later.time - earlier.time, 3) for earlier, later in pairwise(services.requests)]


@pytest.mark.parametrize(("service", "pause"), [(ARXIV, 3), (CROSSREF, 0.2), (OPENALEX, 0.1), (SEMANTIC_SCHOLAR, 1)])
def test_requests_keep_to_the_pace_of_the_service(services, service, pause):
    services.script("/thing", FINE)
    ask(service, 3)
    assert services.requests[0].time == 0
    assert pauses(services) == [pause, pause]


@pytest.mark.parametrize(("service", "expected"), [(OPENALEX, [1, 2, 4]), (ARXIV, [3, 3, 4])])
def test_retries_back_off_and_never_beat_the_pace(services, service, expected):
    services.script("/thing", Reply(status=429), Reply(status=503), Reply("{", cut=True), FINE)
    assert ask(service) == [{"fine": True}]
    assert pauses(services) == expected


@pytest.mark.parametrize(("header", "pause"), [("17", 17), ("soon", 1), ("Mon, 01 Jan 2001 00:00:00 GMT", 1)])
def test_retry_after_is_obeyed(services, header, pause):
    services.script("/thing", Reply(status=429, headers={"Retry-After": header}), FINE)
    ask(OPENALEX)
    assert pauses(services) == [pause]


def test_a_stricter_limit_that_crossref_announces_is_obeyed(services):
    services.script("/thing", Reply({}, headers={"x-rate-limit-limit": "1", "x-rate-limit-interval": "2s"}))
    ask(CROSSREF, 2)
    assert pauses(services) == [2]


def test_a_spent_budget_is_not_waited_for_and_ends_all_asking(services):
    services.script("/thing", Reply(status=429, headers={"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "18000"}))
    with Client(OPENALEX) as connection:
        for _ in range(2):
            with pytest.raises(ServiceError, match="in about 5 hours, or set OPENALEX_API_KEY"):
                connection.get("/thing", {}, json.loads)
    assert (len(services.requests), services.time) == (1, 0)


@pytest.mark.parametrize(
    ("service", "header", "value"),
    [(OPENALEX, "authorization", "Bearer made-up"), (SEMANTIC_SCHOLAR, "x-api-key", "made-up")],
)
def test_a_key_goes_in_a_header_and_follows_no_redirect_to_another_site(services, monkeypatch, service, header, value):
    monkeypatch.setenv(service.key_variable, " made-up\n")
    elsewhere = type(services)()
    elsewhere.script("/away", Reply(status=403))
    services.script("/thing", Reply(status=301, headers={"Location": "/openalex/merged"}))
    services.script("/merged", Reply(status=302, headers={"Location": elsewhere.url("away")}))
    try:
        with pytest.raises(ServiceError, match=f"Check the key in {service.key_variable}") as failure:
            ask(service)
    finally:
        elsewhere.close()
    assert [request.headers.get(header) for request in services.requests + elsewhere.requests] == [value, value, None]
    assert "made-up" not in str(failure.value) + "".join(request.target for request in services.requests)


@pytest.mark.usefixtures("services")
@pytest.mark.parametrize(
    ("variable", "value"),
    [("OPENALEX_API_KEY", "made\nup"), ("OPENALEX_API_KEY", "“made-up”"), ("LITLEDGER_OPENALEX_URL", "made-up")],
)
def test_an_unusable_setting_is_named_without_its_value(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(LitledgerError, match=variable) as failure:
        Client(OPENALEX)
    assert "made" not in str(failure.value)


def test_a_reply_past_the_limit_is_refused_without_a_retry(services, monkeypatch):
    monkeypatch.setattr(client, "REPLY_BYTES", 100)
    services.script("/thing", Reply("1" * 101))
    with pytest.raises(ServiceError, match="more than 100 bytes"):
        ask(CROSSREF)
    assert len(services.requests) == 1


def test_a_redirect_loop_is_a_clear_failure(services):
    services.script("/thing", Reply(status=301, headers={"Location": "thing"}))
    with pytest.raises(ServiceError, match="redirect that can't be followed"):
        ask(CROSSREF)
