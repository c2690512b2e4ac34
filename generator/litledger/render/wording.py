"""Dates, rates and people in words, the same on every page and in every export."""

import datetime
import math

from litledger.analysis.rates import Rate, wilson
from litledger.model.digest import Digest
from litledger.model.names import short_authors
from litledger.model.scan import Assessor, Paper

_MONTHS = "January February March April May June July August September October November December".split()
_KINDS = {"model": "a model", "human": "a person"}


def day(date: datetime.date) -> str:
    return f"{date.day} {_MONTHS[date.month - 1]} {date.year}"


def k_of_n(rate: Rate) -> str:
    return f"{rate.yes:,} of {rate.n:,}" if rate.n else "–"


def whole_percent(fraction: float) -> int:
    """Halves round up, as they do in the browser."""
    return math.floor(fraction * 100 + 0.5)


def percent(rate: Rate) -> str:
    """Empty where there are too few papers for a percentage. Only none is 0%, and only all is 100%."""
    if not rate.shows_percentage:
        return ""
    whole = whole_percent(rate.yes / rate.n)
    return "<1%" if whole == 0 < rate.yes else ">99%" if whole == 100 and rate.yes < rate.n else f"{whole}%"


def interval(rate: Rate) -> str:
    """In whole per cent, or with as many decimals as it takes to tell the two ends apart."""
    if not rate.shows_percentage:
        return ""
    for decimals in range(4):
        low, high = (whole_percent(end * 10**decimals) / 10**decimals for end in wilson(rate.yes, rate.n))
        if low < high:
            break
    return f"{low:.{decimals}f}–{high:.{decimals}f}%"


def assessed_by(rate: Rate) -> str:
    """Who is behind a rate's n papers, such as "3 assessed by a model, 9 by a person"."""
    counts = {"a model": rate.by_model, "a person": rate.by_human}
    unrecorded = rate.n - rate.by_model - rate.by_human
    if unrecorded == rate.n:
        return "assessor not recorded" if rate.n else ""
    if whole := next((kind for kind, count in counts.items() if count == rate.n), None):
        return f"{'all ' if rate.n > 1 else ''}assessed by {whole}"
    parts = [f"{rate.by_model:,} assessed by a model"]
    parts += [f"{rate.by_human:,} by a person"] * bool(rate.by_human)
    parts += [f"{unrecorded:,} not recorded"] * bool(unrecorded)
    return ", ".join(parts)


def by_model(rate: Rate) -> str:
    """The short form of `assessed_by`, for where it stands in every row."""
    return f"{rate.by_model:,} model-assessed" if 0 < rate.by_model < rate.n else assessed_by(rate)


def kind(word: str | None) -> str:
    """The words "a model" or "a person", or nothing."""
    return _KINDS.get(word or "", "")


def who(name: str, kind_word: str | None) -> str:
    """A name with its kind, or whichever of the two is known."""
    return f"{name} ({kind(kind_word)})" if name and kind_word else name or kind(kind_word)


def assessor_name(assessor: Assessor | None) -> str:
    return who(assessor.name, assessor.kind) if assessor else ""


def assessor_note(assessor: Assessor | None) -> str:
    name = (kind(assessor.kind) or assessor.name) if assessor else ""
    return f"assessed by {name}" if name else "assessor not recorded"


def assessment(assessor: Assessor | None) -> str:
    """Who assessed a paper, when, and from what, in sentences."""
    assessor = assessor or Assessor()
    name, when = assessor_name(assessor), f" on {day(assessor.date)}" if assessor.date else ""
    opening = (
        f"Assessed by {name}{when}."
        if name
        else f"Assessed{when}, assessor not recorded."
        if when
        else "Assessor not recorded."
    )
    return f"{opening} Basis: {assessor.basis.rstrip('.')}." if assessor.basis else opening


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def source_and_day(source: str, as_of: datetime.date | None) -> str:
    return f"{source}, {day(as_of)}" if as_of else source


def published(paper: Paper) -> str:
    """Such as "NeurIPS 2019", without repeating a year that the venue holds, even as in "IJCAI 13"."""
    year = str(paper.year or "")
    holds_year = year in paper.venue or paper.venue.endswith((f" {year[2:]}", f"'{year[2:]}", f"-{year[2:]}"))
    return paper.venue if holds_year else f"{paper.venue} {year}".strip()


def byline(digest: Digest) -> str:
    assessed = assessor_note(digest.assessor) if digest.assessed else "not yet assessed"
    return " · ".join(filter(None, [short_authors(digest.paper), published(digest.paper), assessed]))


def all_authors(paper: Paper) -> str:
    separator = "; " if any("," in name for name in paper.authors) else ", "
    return separator.join(paper.authors) + (" et al." if paper.et_al and paper.authors else "")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0] + "…"
