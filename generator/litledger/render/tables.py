"""The survey's data as tables. Their columns are public."""

from collections.abc import Iterable, Iterator

from litledger import ids
from litledger.analysis.survey import Survey
from litledger.model.answer import State
from litledger.model.checklist import PAPER_COLUMNS
from litledger.model.digest import Digest
from litledger.render.csv_text import csv_file

_CELLS = {state.value: "" if state is State.UNANSWERED else state.word for state in State}


def answer_columns(survey: Survey) -> list[str]:
    """A facet gives way to a fixed column or a question of its name, so that no scan can rename one."""
    questions = [question.name for question in survey.checklist.questions]
    taken = set(map(ids.caseless, [*PAPER_COLUMNS, *questions]))
    facets = [
        f"facet:{name}" if ids.caseless(name) in taken or name.startswith("facet:") else name for name in survey.facets
    ]
    return [*PAPER_COLUMNS, *facets, *questions]


def answers_csv(survey: Survey) -> str:
    return csv_file(answer_columns(survey), _answer_rows(survey, survey.papers))


def citations_csv(survey: Survey) -> str:
    return csv_file(("citing", "cited", "matched_by"), survey.graph.edges)


def _answer_rows(survey: Survey, papers: Iterable[Digest]) -> Iterator[list[object]]:
    for digest in papers:
        paper = digest.paper
        yield [
            *(digest.slug, paper.title, paper.year, paper.venue, paper.arxiv_id, paper.doi),
            "; ".join(survey.tags[ids.tag_id(tag)].label for tag in digest.tags),
            digest.assessor_kind,
            "true" if survey.counts(digest) else "false",
            *[digest.facets.get(name) for name in survey.facets],
            *map(_CELLS.get, digest.states),
        ]
