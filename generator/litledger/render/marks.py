"""A paper's answers as rows of marks, one a question, grouped by category."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from litledger.analysis.rates import Rate
from litledger.model.answer import State
from litledger.model.checklist import Category, Checklist, Question
from litledger.render.html_text import trusted

_MARKS = {ord(state): f'<i class="ll-{state.word}"></i>' for state in State}


class Marks(NamedTuple):
    html: Markup
    tally: Rate
    alternative: str
    """The marks in words, for those who can't see them."""


def shown_questions(category: Category, states: str) -> list[Question]:
    """A question that the checklist doesn't know shows only on the papers that answer it."""
    return [question for question in category.questions if question.known or states[question.index] != State.UNANSWERED]


@lru_cache(maxsize=4096)
def marks(states: str) -> Marks:
    counts = [f"{count} {state.label.lower()}" for state in State if (count := states.count(state))]
    return Marks(trusted(states.translate(_MARKS)), Rate.of(states), ", ".join(counts))


def strip(states: str, checklist: Checklist) -> Marks:
    """All of a paper's marks, for a list."""
    groups = [
        "".join([states[question.index] for question in shown_questions(category, states)])
        for category in checklist.categories
    ]
    html = "".join([f"<span>{marks(group).html}</span>" for group in groups if group])
    return marks.__wrapped__("".join(groups))._replace(html=trusted(html))
