"""How to cite one rate, in a sentence and in BibTeX. theme/js/cite-rate.js writes the same text in the browser."""

import re
from typing import NamedTuple

from litledger.analysis.rates import Rate
from litledger.corpus.citation_file import load_credit
from litledger.model.checklist import Question
from litledger.render import wording
from litledger.render.bibtex import escape_tex
from litledger.render.site import Site
from litledger.render.survey_citation import survey_bibtex, survey_reference


class Citation(NamedTuple):
    text: str
    bibtex: str


def survey_citation(site: Site) -> Citation:
    """The survey itself, with its data version. For `site.once`."""
    credit, _ = load_credit(site.survey.settings)
    return Citation(survey_reference(site.survey, credit), survey_bibtex(site.survey, credit))


def cite_rate(site: Site, question: Question, rate: Rate, selection: str = "") -> Citation:
    """`selection` is the filter in words, or nothing for the whole survey."""
    survey = site.once(survey_citation)
    statement = f"{_finding(question, rate)} Selection: {selection or 'the whole survey'}."
    # Two rates of one survey must be able to stand in one bibliography.
    key = re.sub(r"[^A-Za-z0-9_.-]+", "-", f"{question.name}-{rate.yes}-of-{rate.n}")
    note = "".join(map(escape_tex, re.split(r"([$\\])", statement)))  # In pieces, so that none of it is maths.
    bibtex = survey.bibtex.replace(",\n", f":{key},\n", 1).replace("\n  note = {", f"\n  note = {{{note} ", 1)
    return Citation(f"{statement} Source: {survey.text}", bibtex)


def _finding(question: Question, rate: Rate) -> str:
    if not rate.n:
        return f"No paper was judged on “{question.label}”."
    details = [
        f"{wording.percent(rate)}, Wilson 95% interval {wording.interval(rate)}"
        if rate.shows_percentage
        else "too few for a percentage",
        f"{rate.partial:,} more partly" * bool(rate.partial),
        wording.assessed_by(rate),
    ]
    return f"{wording.k_of_n(rate)} papers {question.predicate} ({'; '.join(filter(None, details))})."
