from litledger.corpus.checklist import load_checklist
from tests.support.importing import content, run_import, states
from tests.support.surveys import answers


def keys(survey):
    return [question.key for question in survey.check().checklist.questions if question.known]


def test_a_new_survey_gets_the_sheets_questions(survey):
    run_import(survey, "title,Goal/objective,Is code shared?,code_released,Größe,Größe\nTrees,1,0,1,0,1\n")
    assert keys(survey) == [
        "general.goal_objective",
        "general.is_code_shared",
        "general.grosse",
        "general.grosse_2",
        "artifacts.code_released",
    ]
    assert survey.check().checklist.find("code_released").headline
    assert survey.codes() == []


def test_the_built_in_checklist_stays_where_the_columns_are_its_questions(survey):
    names = [question.name for question in load_checklist(survey.settings)[0].questions]
    run_import(survey, f"title,{','.join(names)}\nTrees,yes\n")
    assert "checklist.yml" not in content(survey)
    assert states(survey) == {"Trees": {"code_released": "yes"}}


def test_a_sheet_after_a_bibliography_still_brings_its_questions(survey):
    run_import(survey, "title\nTrees\n")
    assert "checklist.yml" not in content(survey)
    run_import(survey, "title,seeds,pseudocode\nTrees,yes,no\n")
    assert keys(survey) == ["general.seeds", "general.pseudocode"]


def test_a_survey_with_papers_reads_built_in_labels_as_such(survey):
    survey.add("trees", "Trees")
    run_import(survey, "title,Code,Data\nTrees,yes,no\n")
    assert "checklist.yml" not in content(survey)
    assert states(survey) == {"Trees": {"code_released": "yes", "data_released": "no"}}


def test_a_checklist_that_import_wrote_gains_later_questions(survey):
    run_import(survey, "title,code_released,seeds\nTrees,yes,no\n")
    assert "gains 1 question: general.tests" in run_import(survey, "title,tests\nTrees,yes\n")
    assert survey.check().checklist.find("code_released").headline
    assert survey.codes() == []


def test_a_checklist_with_a_persons_comment_is_never_rewritten(survey):
    run_import(survey, "title,seeds\nTrees,no\n")
    edited = survey.write("content/checklist.yml", content(survey)["checklist.yml"] + b"# Ask Ann.\n").read_bytes()
    output = run_import(survey, "title,tests\nTrees,yes\n")
    assert content(survey)["checklist.yml"] == edited
    assert "add this to content/checklist.yml: categories: general: title: General questions: tests:" in output
    assert states(survey) == {"Trees": {"seeds": "no", "general.tests": "yes"}}


def test_the_built_in_checklist_stays_once_answers_depend_on_it(survey):
    survey.add("old", checklist=answers(code_released=True))
    assert "The checklist lacks 1 question" in run_import(survey, "title,seeds\nTrees,no\n")
    assert "checklist.yml" not in content(survey)
    assert "Nothing to change" in run_import(survey, "title,seeds\nTrees,no\n")
