import pytest

from litledger.model.names import Name, short_authors, split_name
from litledger.model.scan import Paper


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("Ana de la Peña", Name("de la Peña", "Ana")),
        ("Jan Van der Berg", Name("Van der Berg", "Jan")),
        ("Van Anh Tran", Name("Tran", "Van Anh")),
        ("J.-P. O'Neil", Name("O'Neil", "J.-P.")),
        ("Peng, S.", Name("Peng", "S.", family_first=True)),
        ("Sam Ode, Jr.", Name("Ode", "Sam", "Jr.")),
        ("Sam Ode III", Name("Ode III", "Sam")),
    ],
)
def test_a_personal_name_is_split(given, name):
    assert split_name(given) == name


@pytest.mark.parametrize(
    "given",
    ["Wirawan", "Centre for Data and Society", "Example Team", "Arun V", "王小明", "van Dam", "Acme, Inc.", "Jr."],
)
def test_an_unsure_name_stays_whole(given):
    assert split_name(given) == Name(given)


@pytest.mark.parametrize(
    ("authors", "et_al", "short"),
    [
        ([], True, ""),
        (["Bo Wang"], False, "Wang"),
        (["Bo Wang"], True, "Wang et al."),
        (["Bo Wang", "Li, N."], False, "Wang and Li"),
        (["Bo Wang", "Na Li", "Sam Ode"], False, "Wang et al."),
    ],
)
def test_short_authors(authors, et_al, short):
    assert short_authors(Paper(title="T", authors=authors, et_al=et_al)) == short
