import pytest

from tests.support.importing import run_import, workbook


@pytest.mark.parametrize(
    ("sheet", "caution"),
    [
        ("title,Code (R1),Code (R2)\nTrees,1,0\n", "Code (R1) and Code (R2) look like one question"),
        ("title,code_rater1,code_rater2\nTrees,1,0\n", "code_rater1 and code_rater2 look like one question"),
        ("title,Coder A: code,Coder B: code\nTrees,1,0\n", "look like one question"),
        ("title,Include?,code\nTrees,yes,1\nGates,no,0\n", "Include? screens out 1 paper"),
        ("title,Excluded,code\nTrees,yes,1\nGates,yes,0\n", "Excluded screens out 2 papers"),
        ("title,code,seeds\nTrees,✓,✓\nGates,,✗\n", "Only yes and empty cells are in code, so"),
        ('Reference,code\n"Ode, S. (2020). Trees. Nets, 3.",1\n', "The titles look like whole citations"),
        ("title,code\nPart A: Vision,\nTrees,1\nGates,0\n", 'in 1 row, such as "Part A: Vision"'),
        ("title,Rater,code\nTrees,Ode,1\n,Li,0\n", "If it rates the paper above"),
    ],
)
def test_a_sheet_that_probably_means_something_else_draws_a_caution(survey, sheet, caution):
    assert caution in run_import(survey, sheet).partition("Look again:")[2]


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        ("title,R1,R2,filter1,filter2\nTrees,1,0,1,0\n", ()),
        ("title,Included,code\nTrees,yes,1\nGates,yes,1\n", ()),
        ("title,year,code\nTrees,2020,✓\nGates,2021,\n", ("--blank", "no")),
        ("title\nTrees\nGates\n", ()),
        ("title,code\nProceedings of the meeting (2020),1\n", ()),
    ],
)
def test_a_plain_sheet_draws_none(survey, sheet, options):
    assert "Look again" not in run_import(survey, sheet, *options)


def test_a_worksheet_of_excluded_papers_draws_one(survey):
    book = workbook(Included=[["title", "code"], ["Trees", 1]], Excluded=[["title", "year"], ["Gates", 2020]])
    included, _, excluded = run_import(survey, book, name="book.xlsx").partition("book.xlsx[Excluded]")
    assert "Look again" not in included
    assert "its papers were excluded" in excluded


def test_a_sheet_with_a_column_for_each_paper_is_told_so(survey):
    assert "transpose" in run_import(survey, "Question,Ode 2020,Li 2021\ncode,yes,no\n", exit_code=1)
