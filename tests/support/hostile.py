"""A survey with a hostile text in every string, found by walking the models so that new fields are covered."""

import datetime
import typing

import yaml
from pydantic import BaseModel

from litledger.model.answer import Answer
from litledger.model.folder import TIERS, ReferenceList, Reply, Writer
from litledger.model.scan import Scan
from tests.support.surveys import MKDOCS_YML

MARKUP = (
    "<img src=x onerror=pwned()></script></title></textarea></text><svg onload=pwned()><style>*{display:none}</style>"
    '"\' onmouseover="pwned()" x=\' ]]> --> &lt;'
)
TEMPLATES = "{{7*191}} {% raw %} ${7*191} %(title)s {0} @@ll body\uffff [[count: papers]] $& __proto__"
MARKDOWN = '[x](javascript:pwned()) ![x](//other.example/x.png) | `a` --8<-- "mkdocs.yml" {: onclick="pwned()" }'
TEX = r"\input{secret} $\input{secret}$ $\href{javascript:pwned()}{x}$ $\text{<img src=x onerror=pwned()>}$ } % ^^5c"
CONTROLS = "\x1b[31m \x0c \u202e \u2028 \r\n::error::pwned\n##[error]pwned"
TEXT = f"{MARKUP} {TEMPLATES} {MARKDOWN} {TEX} {CONTROLS}"
OPENINGS = ("=pwned() ", "javascript:pwned()//", "@SUM(1) ")
SLUGS = ("plain", "it's #1 & 100% (a) [b] {c} $x;=", "__proto__")

# The nastiest that these fields accept. In the last paper they get the text too, and so draw warnings.
_ACCEPTED = {
    "url": "https://example.org/\"'><img/src=x/onerror=pwned()>)}\\input{secret}",
    "doi": "10.5555/\"'><img/src=x/onerror=pwned()>)}\\input{secret}",
}


def hostile_value(annotation, name, text, *, accepted):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields.items()
        return {key: hostile_value(field.annotation, key, text, accepted=accepted) for key, field in fields}
    if origin is tuple:
        return [hostile_value(arguments[0], name, text, accepted=accepted)]
    if origin is dict:
        return {text: text, "__proto__": "constructor"}
    if origin and origin is not typing.Literal:
        return hostile_value(arguments[0], name, text, accepted=accepted)
    if not accepted:
        return text
    plain = {int: 2024, bool: False, datetime.date: "2024-12-13"}
    return plain.get(annotation) or (_ACCEPTED.get(name.removeprefix("code_"), text) if annotation is str else None)


def write_hostile_survey(survey):
    survey.write("mkdocs.yml", f"{MKDOCS_YML}repo_url: https://github.com/example/survey\n")
    wording = dict.fromkeys(("label", "question", "guidance", "finding"), TEXT) | {"headline": True}
    category = {"title": TEXT, "about": TEXT, "questions": {"asked": wording, "constructor": wording}}
    meanings = {"answers": {"met": TEXT}, "support": {"strong": TEXT}}
    survey.write("content/checklist.yml", _yaml({"title": TEXT, **meanings, "categories": {"group": category}}))
    survey.write("CITATION.cff", _yaml({"title": TEXT, "license": TEXT, "authors": [{"name": TEXT}]}))
    survey.write("content/pages/index.md", "# Home\n\n[[paper: plain]] [[rate: asked]]\n\n[[chart: asked by tag]]\n")
    for number, (slug, opening) in enumerate(zip(SLUGS, OPENINGS, strict=True), 1):
        _write_paper(survey, slug, opening + TEXT, number)
    # Enough papers for percentages and charts, each of which shares the hostile tag and cites the first paper.
    first = {"arxiv_id": "2401.00001", "relevance": TEXT}
    for number in range(10):
        checklist = {"group": {"asked": {"answer": number % 2 == 0}}}
        shared = {
            "methodology_tags": [OPENINGS[0] + TEXT],
            "facets": {OPENINGS[0] + TEXT: TEXT},
            "cited_papers": [first],
        }
        survey.add(f"filler-{number}", paper={"year": 2024}, checklist=checklist, **shared)


def _write_paper(survey, slug, text, number):
    def filled(model):
        return hostile_value(model, "", text, accepted=number < len(SLUGS))

    answer = {key: text for key in Answer._fields if key not in ("state", "path")}
    scan = filled(Scan) | {"aliases": [f"{slug} old"], text: text}
    scan["paper"] |= {"arxiv_id": f"2401.0000{number}", "doi": f"{_ACCEPTED['doi']}{number}"}
    for name, state in ("scan.json", True), ("scan-second.json", False):
        given = answer | {"answer": state}
        checklist = {"group": {"asked": given, "constructor": given}, text: {text: given}}
        survey.write(f"content/papers/{slug}/{name}", scan | {"checklist": checklist})
    survey.write(f"content/papers/{slug}/references-x.json", filled(ReferenceList))
    replies = [filled(Reply) | {"about": about, "date": None} for about in (text, "asked", "claim-1", "flag-1")]
    survey.write(f"content/papers/{slug}/replies.yml", _yaml(replies))
    for tier in TIERS:
        survey.write(f"content/papers/{slug}/summary-{tier}.md", f"---\n{_yaml(filled(Writer))}---\n{text}\n\n{MARKUP}")


def _yaml(data):
    return yaml.safe_dump(data, width=10**6)
