"""The survey's data as tables. Their columns are public."""

from collections.abc import Iterable, Iterator

from litledger import ids
from litledger.analysis.rates import Rate
from litledger.analysis.survey import Survey
from litledger.model.answer import State
from litledger.model.checklist import PAPER_COLUMNS, Question
from litledger.model.digest import Digest
from litledger.render.csv_text import csv_file, csv_rows
from litledger.render.site import Batch

RATE_COLUMNS = ("category", "question", "yes", "partial", "no", "na", "unanswered", "rate", "low", "high")
CITATION_COLUMNS = ("citing", "cited", "matched_by")
CLAIM_COLUMNS = ("slug", "number", "claim", "evidence", "supported")

_CELLS = {state.value: "" if state is State.UNANSWERED else state.word for state in State}


def answer_columns(survey: Survey) -> list[str]:
    return [*PAPER_COLUMNS, *facet_columns(survey), *(question.name for question in survey.checklist.questions)]


def facet_columns(survey: Survey) -> list[str]:
    """A facet gives way to a fixed column or a question of its name, so that no scan can rename one.

    One whose values all read like answers is marked as a facet too, or an import would take it for a question.
    """
    words = set(_CELLS.values())
    unlike_answers = {name for paper in survey.papers for name, value in paper.facets.items() if value not in words}
    taken = set(map(ids.caseless, [*PAPER_COLUMNS, *(question.name for question in survey.checklist.questions)]))
    return [
        name
        if name in unlike_answers and ids.caseless(name) not in taken and not name.startswith("facet:")
        else f"facet:{name}"
        for name in survey.facets
    ]


def answers_csv(survey: Survey) -> str:
    return csv_file(answer_columns(survey), _answer_rows(survey, survey.papers))


def citations_csv(survey: Survey) -> str:
    return csv_file(CITATION_COLUMNS, survey.graph.edges)


def rates_csv(survey: Survey) -> str:
    return csv_file(RATE_COLUMNS, map(rate_row, survey.checklist.questions, survey.rates))


def rate_row(question: Question, rate: Rate) -> list[str | int | float | None]:
    """Fractions have six decimals, and are missing where no paper was judged."""
    fractions = [
        None if value is None else round(value, 6) for value in (rate.fraction, *(rate.interval or (None, None)))
    ]
    return [question.category, question.name, *map(rate.count_of, State), *fractions]


def claim_rows(batch: Batch) -> str:
    return csv_rows(
        (paper.slug, number, claim.claim, claim.evidence, claim.supported)
        for paper in batch.papers
        if paper.support
        for number, claim in enumerate(batch.folder(paper).scan.claims, 1)
    )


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
