"""The home page: the maintainer's own opening, then the headline rates and recent papers."""

import re
from typing import NamedTuple

from markupsafe import Markup

from litledger.analysis.groups import recently_joined
from litledger.analysis.rates import Rate, assessors
from litledger.analysis.survey import Survey
from litledger.model.answer import State
from litledger.model.checklist import Question
from litledger.render import repository
from litledger.render.html_text import trusted
from litledger.render.marks import marks
from litledger.render.paging import cards
from litledger.render.templates import render

_RECENT_PAPERS = 5
_TOPICS = 10
_MOST_MARKS = 200
_HEADLINES_BY_DEFAULT = 4


class Headline(NamedTuple):
    question: Question
    rate: Rate
    marks: Markup
    """One for each paper. Empty where there are too many, and a bar is drawn instead."""


def home_html(survey: Survey, written: str, about: str) -> Markup:
    """`written` is index.md as HTML. What follows its first subheading goes below the headline rates."""
    cut = _first_subheading(written)
    years = sorted({paper.paper.year for paper in survey.papers if paper.paper.year})
    return render(
        "home.html",
        survey=survey,
        root="./",
        about=about,
        opening=trusted(written[:cut]),
        rest=trusted(written[cut:]),
        years=" to ".join(map(str, sorted({*years[:1], *years[-1:]}))),
        assessed=assessors(survey.assessed),
        headlines=[_headline(survey, question) for question in headline_questions(survey)],
        cards=cards(survey, recently_joined(survey.papers)[:_RECENT_PAPERS]),
        tags=list(survey.tags.values())[:_TOPICS],
        contest=repository.contest_url(survey.settings),
    )


def headline_questions(survey: Survey) -> list[Question]:
    """The questions marked as headlines or, in a checklist that marks none, its first. Each has a rate."""
    questions = survey.checklist.questions
    judged = [question for question in questions if survey.rates[question.index].n]
    if any(question.headline for question in questions):
        return [question for question in judged if question.headline]
    return judged[:_HEADLINES_BY_DEFAULT]


def _first_subheading(html: str) -> int:
    """Where the first one starts that stands in no other element, or else the end."""
    depth = 0
    for tag in re.finditer(r"<h2\b|<(/?)(?:div|section|aside|details|blockquote|table|ul|ol|dl|figure)\b", html):
        if tag[1] is not None:
            depth += -1 if tag[1] else 1
        elif depth == 0:
            return tag.start()
    return len(html)


def _headline(survey: Survey, question: Question) -> Headline:
    rate = survey.rates[question.index]
    states = State.YES * rate.yes + State.PARTIAL * rate.partial + State.NO * rate.no
    return Headline(question, rate, marks(states).html if rate.n <= _MOST_MARKS else Markup())
