"""Faults in the survey's hand-written pages."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from litledger import ids
from litledger.analysis.survey import Survey
from litledger.diagnostics import Code, Diagnostic
from litledger.render import addresses

_GENERATED = re.compile(
    r"""(?:feed\.xml|sitemap\.xml|llms\.txt|assets/litledger/.*|pagefind/.*
      | (?:papers|checklist|tags)/(?:[^/]+/)?page-\d+\.html
      | findings/figures/.*
      | data/(?:(?:answers|rates|citations|claims)\.csv|papers\.bib|papers\.csl\.json|scan\.schema\.json))""",
    re.VERBOSE,
)


def page_faults(survey: Survey) -> Iterator[Diagnostic]:
    settings = survey.settings
    folders = _generated_folders(survey)
    for path in handwritten_files(settings.pages_dir):
        built = _built_file(path.relative_to(settings.pages_dir).as_posix())
        if _is_generated(ids.caseless(built), folders):
            message = f"This file would be published at {built.removesuffix('index.html')}, which litledger generates."
            yield Diagnostic(settings.relative(path), 1, Code.ADDRESS_CLASH, message, "Rename or move it.")


def handwritten_files(pages_dir: Path) -> Iterator[Path]:
    for directory, folders, names in os.walk(pages_dir):
        folders[:] = sorted(folder for folder in folders if not folder.startswith("."))
        yield from (Path(directory, name) for name in sorted(names) if not name.startswith("."))


def _built_file(source: str) -> str:
    """Where MkDocs puts a file."""
    page = re.fullmatch(r"(.*?)(?:(?:^|/)(?:index|README))?\.(?:md|markdown|mdown|mkdn|mkd)", source)
    return f"{page[1]}/index.html".lstrip("/") if page else source


def _generated_folders(survey: Survey) -> set[str]:
    found = [
        *(section.address for section in addresses.SECTIONS),
        *(addresses.paper(slug) for paper in survey.papers for slug in (paper.slug, *paper.aliases)),
        *map(addresses.question, survey.checklist.questions),
        *map(addresses.tag, survey.tags),
    ]
    return {ids.caseless(address).rstrip("/") for address in found}


def _is_generated(built: str, folders: set[str]) -> bool:
    folder, _, name = built.rpartition("/")
    in_generated_folder = folder in folders and (name == "index.html" or (name == "scan.json" and "/" in folder))
    return in_generated_folder or built in folders or bool(_GENERATED.fullmatch(built))
