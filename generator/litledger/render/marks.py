"""A paper's answers as rows of marks, one a question, grouped by category."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from litledger.analysis.rates import Rate
from litledger.model.answer import State
from litledger.model.checklist import Category, Checklist, Question
from litledger.render import wording
from litledger.render.html_text import trusted

_MARKS = {state.value: f'<i class="ll-{state.word}"></i>' for state in State}
_LABELS = [state.label.lower() for state in State]


class Marks(NamedTuple):
    html: Markup
    tally: Rate
    met: str
    """Such as "3 of 4"."""
    alternative: str
    """The marks in words, for those who can't see them."""


def shown_questions(category: Category, states: str) -> Sequence[Question]:
    """A question that the checklist doesn't know comes last, and shows only on the papers that answer it."""
    if not category.questions or category.questions[-1].known:
        return category.questions
    return [question for question in category.questions if question.known or states[question.index] != State.UNANSWERED]


def shown_states(category: Category, states: str) -> str:
    questions = category.questions
    if questions and questions[-1].known:  # Then all are, and known questions are numbered in order.
        return states[questions[0].index : questions[-1].index + 1]
    return "".join([states[question.index] for question in shown_questions(category, states)])


@lru_cache(maxsize=4096)
def marks(states: str) -> Marks:
    return _described(_row(states), states)


def strip(states: str, checklist: Checklist) -> Marks:
    """All of a paper's marks, for a list."""
    groups = [shown_states(category, states) for category in checklist.categories]
    return _described("".join([f"<span>{_row(group)}</span>" for group in groups if group]), "".join(groups))


@lru_cache(maxsize=4096)
def _row(states: str) -> str:
    return "".join(map(_MARKS.__getitem__, states))


def _described(html: str, states: str) -> Marks:
    tally = Rate.of(states)
    counts = [f"{count} {label}" for count, label in zip(tally, _LABELS, strict=False) if count]
    return Marks(trusted(html), tally, wording.k_of_n(tally), ", ".join(counts))
