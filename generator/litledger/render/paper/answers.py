"""The checklist on a paper's page: a row for each answer, in categories."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from litledger.analysis.rates import Rate
from litledger.model.answer import UNANSWERED, Answer, State
from litledger.model.checklist import Question
from litledger.model.digest import Digest
from litledger.model.folder import Assessment, PaperFolder, Reply
from litledger.render import repository, wording
from litledger.render.html_text import paragraphs, trusted
from litledger.render.marks import marks, shown_questions
from litledger.render.site import Site
from litledger.render.stencil import Stencil, slot
from litledger.render.templates import href, render


class CategoryView(NamedTuple):
    tally: Rate
    badge: Markup
    details: Markup


class Comparison(NamedTuple):
    """A further assessment beside the one that counts, on the questions that both answer."""

    assessment: Assessment
    compared: int
    differing: list[Question]


def category_views(
    site: Site, digest: Digest, folder: PaperFolder, replies: Mapping[str, Sequence[Reply]]
) -> list[CategoryView]:
    stencils = site.once(_row_stencils)
    slug = href(digest.slug)
    views = []
    for category, (badge, details) in zip(site.survey.checklist.categories, site.once(_category_stencils), strict=True):
        questions = shown_questions(category, digest.states)
        rows = []
        for question in questions:
            answer = folder.answers.get(key := question.key, UNANSWERED)
            text = paragraphs(answer.justification)
            if answer.quote or folder.further or key in replies:
                text += _remarks(key, answer, folder, replies.get(key, ()))
            rows.append(
                stencils[question.index].fill(text=text, slug=slug, word=answer.state.word, label=answer.state.label)
            )
        if questions:
            states = "".join([digest.states[question.index] for question in questions])
            row = marks(states)
            has_reply = bool(replies) and any(question.key in replies for question in questions)
            filling = {"marks": row.html, "alternative": row.alternative, "count": wording.k_of_n(row.tally)}
            body = details.fill(rows="".join(rows), open=" open" if has_reply else "", **filling)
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


def _remarks(key: str, answer: Answer, folder: PaperFolder, replies: Sequence[Reply]) -> Markup:
    dissent = [
        (assessment.assessor, other)
        for assessment in folder.further
        if (other := assessment.answers.get(key, UNANSWERED)).state not in (answer.state, State.UNANSWERED)
    ]
    if not (answer.quote or dissent or replies):
        return Markup()
    return render("paper/remarks.html", quote=answer.quote, dissent=dissent, replies=replies)


def _row_stencils(site: Site) -> list[Stencil]:
    """Most of a row is the same on every paper's page."""
    survey = site.survey
    slots = {name: slot(name) for name in ("text", "word", "label")}
    return [
        Stencil(
            render(
                "paper/answer.html",
                root="../../",
                question=question,
                rate=survey.rates[question.index],
                contest=repository.contest_url(survey.settings, str(slot("slug")), question.name),
                **slots,
            )
        )
        for question in survey.checklist.questions
    ]


def _category_stencils(site: Site) -> list[tuple[Stencil, Stencil]]:
    slots = {name: slot(name) for name in ("marks", "alternative", "count", "rows", "open")}
    return [
        (
            Stencil(render("paper/badge.html", category=category, **slots)),
            Stencil(render("paper/category.html", category=category, **slots)),
        )
        for category in site.survey.checklist.categories
    ]
