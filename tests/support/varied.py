"""A small survey of made-up papers, with the kinds of value that filters, sorting and downloads get wrong."""

from tests.support.surveys import SurveyFolder, answers

ODD_TITLE = '=The <think> "token", at 50% of $O(n^2)$'
MODEL = {"name": "Test model", "kind": "model"}


def build_varied_site(root):
    """Thirty regular papers, of which every second has code and every third has data, and five odd ones."""
    survey = SurveyFolder(root)
    for number in range(30):
        survey.add(
            f"study-{number:02}",
            f"Study {number}",
            paper={"year": 1995 + number, "venue": f"Venue {number % 3}"},
            assessor=[MODEL, MODEL, {"kind": "human"}, None][number % 4],
            methodology_tags=["RAG" if number < 12 else "C", f"topic {number}"],
            facets={"study_type": "trial" if number < 5 else "review"},
            claims=[{"claim": "It works.", "supported": "weak" if number < 3 else "strong"}],
            cited_papers=[{"title": "Odd", "arxiv_id": "2403.01230"}] if number > 27 else [],
            checklist=answers(
                code_released=number % 2 == 0,
                data_released=number % 3 == 0,
                environment_specified=[True, "partial", False, "na", None][number % 5],
            ),
        )
    authors = ["Ann First", "Bo Second", "Ana de la Peña", "Łucja Müller"]
    odd = {"authors": authors, "year": 2024, "arxiv_id": "2403.01230", "doi": "10.5555/AB_1"}
    reply = "- {about: artifacts.code_released, by: The authors, text: It is public now.}"
    survey.add(
        "-odd, é",
        ODD_TITLE,
        paper=odd,
        added="2026-01-02",
        methodology_tags=["C++", "评测"],
        checklist=answers(code_released=False, data_released=True),
        files={"replies.yml": reply},
    )
    survey.add("z-copy", ODD_TITLE, paper=odd, checklist=answers(code_released=True))
    survey.add("retracted", paper={"status": "retracted", "year": 2000}, checklist=answers(code_released=True))
    survey.add("undated", "大模型评测方法 (C++)")
    counts = {"source": "example.org", "as_of": "2026-01-01", "cited_by_count": 1200}
    survey.add("famous", paper={"year": 1990}, files={"references-example.json": counts})
    survey.build()
    return survey
