"""What a live figure in a hand-written page, such as `[[rate: code_released year=2024]]`, stands for."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from markupsafe import Markup, escape

from litledger import ids
from litledger.analysis.rates import rate
from litledger.analysis.selection import Condition, UnknownNameError, parse_conditions, select
from litledger.analysis.survey import Survey
from litledger.diagnostics import LitledgerError
from litledger.model.checklist import Question
from litledger.model.names import short_authors
from litledger.render import addresses, wording
from litledger.render.charts.catalogue import OVERVIEWS, SPLITS, Charts
from litledger.render.charts.figures import figure_by_name
from litledger.render.html_text import inline
from litledger.render.templates import href

_WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')
_EXPLORER_PREFIXES = {"facet": "facet.", "question": "answer."}


def figure_html(survey: Survey, kind: str, argument: str, root: str) -> Markup:
    """`root` is the way from the page back to the site's root. What the survey doesn't have raises LitledgerError."""
    if not (make := KINDS.get(kind.lower())):
        raise UnknownNameError("kind of live figure", kind, KINDS)
    return make(survey, argument.strip(), root)


def _paper(survey: Survey, name: str, root: str) -> Markup:
    digest = survey.by_slug.get(name) or next(
        (paper for paper in survey.papers if ids.caseless(name) in map(ids.caseless, (paper.slug, *paper.aliases))),
        None,
    )
    if digest is None:
        raise UnknownNameError("paper", name, survey.by_slug)
    paper = digest.paper
    facts = ", ".join(filter(None, [short_authors(paper), str(paper.year or ""), paper.status]))
    link = Markup('<a href="{}" title="{}">{}</a>').format(
        root + href(addresses.paper(digest.slug)), paper.title, inline(digest.short_title)
    )
    return link + (f" ({facts})" if facts else "")


def _rate(survey: Survey, argument: str, root: str) -> Markup:
    name, conditions = _name_and_conditions(survey, argument)
    question = survey.checklist.find(name)
    if question is None:
        raise UnknownNameError("question", name, (known.name for known in survey.checklist.questions))
    found = rate(select(survey.counted, conditions), question)
    address = _explorer_address(conditions, question) if conditions else href(addresses.question(question))
    text = f"{wording.k_of_n(found)} {'paper' if found.n == 1 else 'papers'}" if found.n else "–"
    notes = [wording.percent(found), f"95% interval {wording.interval(found)}"] if found.shows_percentage else []
    notes.append(wording.assessed_by(found) or "no paper has been judged on this")
    return Markup('<a href="{}">{}</a> ({})').format(root + address, text, "; ".join(notes))


def _count(survey: Survey, argument: str, _root: str) -> Markup:
    """`assessed` is the papers behind the rates, while `papers` is all that have a page."""
    name, conditions = _name_and_conditions(survey, argument)
    choices = {"papers": survey.papers, "assessed": survey.assessed}
    if name.lower() not in choices:
        raise UnknownNameError("count", name, choices)
    return escape(f"{len(select(choices[name.lower()], conditions)):,}")


def _chart(survey: Survey, name: str, root: str) -> Markup:
    if html := figure_by_name(Charts(survey), name, root):
        return html.strip()
    questions = [question.name for question in survey.checklist.questions]
    splits = [f"{question} by {split}" for question in questions for split in SPLITS]
    raise UnknownNameError("chart", name, [*OVERVIEWS, *questions, *splits])


def _name_and_conditions(survey: Survey, argument: str) -> tuple[str, list[Condition]]:
    if argument.count('"') % 2:
        raise LitledgerError("A quotation mark is not closed.")
    name, *filters = [word.replace('"', "") for word in _WORD.findall(argument)] or [""]
    return name, parse_conditions(survey, filters)


def _explorer_address(conditions: Sequence[Condition], question: Question) -> str:
    """The explorer has no filter for a missing value, so such a rate leads to its question."""
    if any("" in condition.values for condition in conditions):
        return href(addresses.question(question))
    filters = [
        (_EXPLORER_PREFIXES.get(field.kind, "") + field.name, value) for field, values in conditions for value in values
    ]
    return f"{addresses.PAPERS.address}?{urlencode([*filters, ('question', question.name)])}"


KINDS: dict[str, Callable[[Survey, str, str], Markup]] = {
    "paper": _paper,
    "rate": _rate,
    "count": _count,
    "chart": _chart,
}
