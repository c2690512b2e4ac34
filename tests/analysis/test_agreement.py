import random
from collections import Counter

import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from litledger.analysis.agreement import Agreement, agreements
from litledger.model.digest import Digest, Opinion
from litledger.model.scan import Assessor, Paper
from litledger.model.settings import Settings
from litledger.publish.check import check_survey
from tests.support.surveys import REPOSITORY


def paper(slug, *assessments):
    first, *further = (Opinion(kind and Assessor(kind=kind), states) for kind, states in assessments)
    return Digest(slug, Paper(title=slug), first.states, first.assessor, opinions=tuple(further))


def test_only_questions_that_both_answer_are_compared_and_not_applicable_is_an_answer():
    overall, _ = agreements([paper("a", ("model", "yxxnuy"), ("model", "yxnpyu")), paper("b", ("model", "yyyyyy"))])
    assert overall[:4] == ("all", 1, 4, 2)


def test_every_pair_of_assessments_counts_under_its_kinds():
    found = agreements(
        [paper("a", ("model", "yn"), ("human", "yy"), ("human", "yy")), paper("b", (None, "yn"), ("model", "yn"))]
    )
    assert [(row.label, *row[1:4]) for row in found] == [
        ("All assessors", 2, 8, 6),
        ("Person and model", 1, 4, 2),
        ("Person and person", 1, 2, 2),
        ("Kind not recorded", 1, 2, 2),
    ]


def test_kappa_is_undefined_where_there_is_only_one_answer():
    assert agreements([paper("a", ("human", "yy"), ("human", "yy"))])[0] == Agreement("all", 1, 2, 2, None)


def test_assessments_with_no_question_in_common_give_nothing():
    assert agreements([paper("a", ("human", "yu"), ("human", "uy"))]) == []


@pytest.mark.parametrize("seed", range(5))
def test_kappa_agrees_with_statsmodels_whichever_assessment_counts(seed):
    chance = random.Random(seed)
    papers, table = [], Counter()
    for number in range(8):
        person = "".join(chance.choices("yyypnxu", k=30))
        model = "".join(state if chance.random() < 0.6 else chance.choice("nnxu") for state in person)
        table.update(zip(person, model, strict=True))
        papers.append(paper(str(number), *chance.sample([("human", person), ("model", model)], 2)))
    expected = cohens_kappa([[table[one, other] for other in "ypnx"] for one in "ypnx"], return_results=False)
    assert [row.kappa for row in agreements(papers)] == pytest.approx([expected, expected])


def test_the_starter_survey_agrees_on_178_of_204_answers():
    assert agreements(check_survey(Settings.at(REPOSITORY)).counted)[0][:4] == ("all", 4, 204, 178)
