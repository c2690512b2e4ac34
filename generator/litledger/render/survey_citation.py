"""How to cite the survey itself, in words and in BibTeX."""

import re

from litledger import ids
from litledger.analysis.survey import Survey
from litledger.corpus.citation_file import Credit, SurveyAuthor
from litledger.render.bibtex import escape_tex, verbatim_link, written_entry


def survey_reference(survey: Survey, credit: Credit) -> str:
    names = [str(author) for author in credit.authors]
    authors = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    parts = filter(None, [authors, credit.title, f"Data version {survey.dated_version}"])
    sentences = " ".join(part if part.endswith((".", "?", "!")) else f"{part}." for part in parts)
    return f"{sentences} {ids.doi_url(credit.doi) if credit.doi else survey.settings.site_url}".strip()


def survey_bibtex(survey: Survey, credit: Credit) -> str:
    year = survey.updated.year if survey.updated else None
    key = ids.make_slug(credit.title, year, ())
    fields = {
        "title": "{" + escape_tex(credit.title) + "}",
        "author": " and ".join(map(_author, credit.authors)),
        "key": "" if credit.authors else key,  # Without an author, BibTeX sorts by this.
        "year": year,
        "note": f"Data version {survey.dated_version}",
        "doi": verbatim_link(credit.doi or ""),
        "url": verbatim_link(survey.settings.site_url),
    }
    return written_entry("misc", key, fields)


def _author(author: SurveyAuthor) -> str:
    if not author.given:
        return "{" + escape_tex(str(author)) + "}"
    parts = map(escape_tex, filter(None, [author.family, author.suffix, author.given]))
    return ", ".join("{" + part + "}" if re.search(r",|\band\b", part, re.IGNORECASE) else part for part in parts)
