"""The checklist, and for each question its rate and the papers behind it."""

from collections.abc import Iterator
from functools import cache, partial

from litledger.model.checklist import Question
from litledger.model.scan import SUPPORT_LEVELS
from litledger.render import addresses, wording
from litledger.render.charts.figures import question_figures
from litledger.render.paging import Paging
from litledger.render.rate_citation import cite_rate
from litledger.render.reasons import Reasons
from litledger.render.site import Batch, Output, Page, Site


def outputs(site: Site) -> Iterator[Output]:
    about = "The questions that every paper is asked, and how often each is met."
    page = Page(addresses.CHECKLIST.address, addresses.CHECKLIST, addresses.CHECKLIST.title, about)
    make = partial(site.html, page, "checklist/index.html", levels=SUPPORT_LEVELS)
    yield Output(addresses.file_of(page.address), make)


def batch_outputs(site: Site, batch: Batch) -> Iterator[Output]:
    reasons = cache(partial(Reasons, batch))

    def make(question: Question, paging: Paging) -> str:
        return _question_page(site, question, paging, reasons())

    for question in site.survey.checklist.questions:
        paging = Paging(addresses.question(question), batch.number, batch.count)
        yield Output(addresses.file_of(paging.address), partial(make, question, paging))


def _question_page(site: Site, question: Question, paging: Paging, reasons: Reasons) -> str:
    survey = site.survey
    rate = survey.rates[question.index]
    finding = f"{wording.k_of_n(rate)} papers {question.predicate} ({wording.assessed_by(rate)})." if rate.n else ""
    description = f"{question.question} {finding}".strip()
    shows_rate = paging.number == 1 and rate.n
    return site.html(
        Page(paging.address, addresses.CHECKLIST, paging.titled(question.label), description),
        "checklist/question.html",
        question=question,
        category=next(category for category in survey.checklist.categories if category.id == question.category),
        rate=rate,
        citation=cite_rate(site, question, rate) if shows_rate else None,
        figures=question_figures(site, question, addresses.root_of(paging.address)) if shows_rate else "",
        paging=paging,
        coverage=reasons.coverage,
        groups=reasons.groups(question),
    )
