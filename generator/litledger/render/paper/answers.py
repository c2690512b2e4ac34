"""The checklist on a paper's page: a row for each answer, in categories."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from litledger.analysis.rates import Rate
from litledger.model.answer import UNANSWERED, Answer, State
from litledger.model.checklist import Category, Question
from litledger.model.digest import Digest
from litledger.model.folder import Assessment, PaperFolder, Reply
from litledger.render import repository
from litledger.render.html_text import paragraphs_html, trusted
from litledger.render.marks import marks, shown_questions, shown_states
from litledger.render.site import Site
from litledger.render.stencil import Stencil, slot
from litledger.render.templates import href, render

_STATES = {state: f"{marks(state).html}{state.label}" for state in State}
_SLUG = str(slot("slug"))  # Replaced in finished rows, which is safe: no text of a survey can hold a slot.


class CategoryView(NamedTuple):
    tally: Rate
    badge: Markup
    details: Markup


class Comparison(NamedTuple):
    """A further assessment beside the one that counts, on the questions that both answer."""

    assessment: Assessment
    compared: int
    differing: list[Question]


class _CategoryStencils(NamedTuple):
    """Most of a category, and of its rows, is the same on every paper's page."""

    category: Category
    badge: Stencil
    details: Stencil
    rows: dict[int, tuple[str, dict[State, list[str]]]]
    """By each question's index: its key, and for each state the row's HTML before and after the reason."""


def category_views(
    site: Site, digest: Digest, folder: PaperFolder, replies: Mapping[str, Sequence[Reply]]
) -> list[CategoryView]:
    slug, answers = href(digest.slug), folder.answers
    views = []
    for category, badge, details, category_rows in site.once(_stencils):
        rows: list[str] = []
        has_reply = False
        for question in shown_questions(category, digest.states):
            key, by_state = category_rows[question.index]
            answer = answers.get(key, UNANSWERED)
            text = paragraphs_html(answer.justification)
            if answer.quote or folder.further or key in replies:
                text += _remarks(key, answer, folder, replies.get(key, ()))
                has_reply |= key in replies
            rows.append(text.join(by_state[answer.state]))
        if rows:
            row = marks(shown_states(category, digest.states))
            filling = {"marks": row.html, "alternative": row.alternative, "count": row.met}
            body = details.fill(rows="".join(rows).replace(_SLUG, slug), open=" open" if has_reply else "", **filling)
            views.append(CategoryView(row.tally, trusted(badge.fill(**filling)), trusted(body)))
    return views


def comparisons(site: Site, folder: PaperFolder) -> list[Comparison]:
    found = []
    for assessment in folder.further:
        pairs = [
            (question, folder.answers.get(key, UNANSWERED).state, assessment.answers.get(key, UNANSWERED).state)
            for key, question in site.survey.checklist.by_key.items()
        ]
        both = [pair for pair in pairs if State.UNANSWERED not in pair[1:]]
        found.append(Comparison(assessment, len(both), [question for question, one, other in both if one is not other]))
    return found


def _remarks(key: str, answer: Answer, folder: PaperFolder, replies: Sequence[Reply]) -> str:
    dissent = [
        (assessment.assessor, other)
        for assessment in folder.further
        if (other := assessment.answers.get(key, UNANSWERED)).state not in (answer.state, State.UNANSWERED)
    ]
    if not (answer.quote or dissent or replies):
        return ""
    return str(render("paper/remarks.html", quote=answer.quote, dissent=dissent, replies=replies))


def _stencils(site: Site) -> list[_CategoryStencils]:
    survey = site.survey
    slots = {name: slot(name) for name in ("marks", "alternative", "count", "rows", "open", "state", "text")}

    def stencil(template: str, **context: object) -> Stencil:
        return Stencil(render(f"paper/{template}.html", root="../../", **context, **slots))

    def row(question: Question) -> dict[State, list[str]]:
        contest = repository.contest_url(survey.settings, _SLUG, question.name)
        html = stencil("answer", question=question, rate=survey.rates[question.index], contest=contest)
        return {state: html.around("text", state=shown, slug=_SLUG) for state, shown in _STATES.items()}

    return [
        _CategoryStencils(
            category,
            stencil("badge", category=category),
            stencil("category", category=category),
            {question.index: (question.key, row(question)) for question in category.questions},
        )
        for category in survey.checklist.categories
    ]
