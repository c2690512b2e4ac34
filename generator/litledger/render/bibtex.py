"""A paper as a BibTeX entry, in which a stranger's text stays text."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import quote

from litledger import ids
from litledger.corpus.plain_text import MATHS
from litledger.model.names import split_name
from litledger.model.scan import Paper
from litledger.render.venues import venue_kind

_ENTRY_TYPES = {
    "journal": ("article", "journal"),
    "conference": ("inproceedings", "booktitle"),
    "other": ("misc", "howpublished"),
}
_PLAIN_KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")

# BibTeX counts \{ as a brace, so braces are written as words.
_SIGNS = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "-{}",
    "'": "'{}",
}
_SIGN = re.compile(r"(?P<entity>&(?=\w+;))|[\\{}^~`<>|&%$#_]|-(?=-)|'(?=')")
# ^^5c is TeX's other way to write a backslash.
_NOT_VERBATIM = re.compile(r"[\\{}^]")

_MATHS_SYMBOLS = frozenset(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau
    upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell infty partial nabla
    times cdot cdots ldots dots pm mp div ast star circ bullet dagger prime oplus otimes odot cup cap wedge vee neg
    le leq ge geq ne neq ll gg sim simeq approx equiv propto in notin subset subseteq supset perp mid top forall exists
    to rightarrow leftarrow leftrightarrow Rightarrow mapsto uparrow downarrow langle rangle lfloor rfloor lceil rceil
    sum prod int log ln exp min max arg sin cos tan lim sup inf det dim Pr emptyset quad rm bf it cal
    , ; ! | % & # _ $ { }""".split()
)
_MATHS_COMMANDS = frozenset(
    """frac sqrt hat widehat tilde widetilde bar overline vec dot text textrm textbf textit texttt mathrm mathbf mathit
    mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname""".split()
)
_MACRO = re.compile(r"\\([A-Za-z]+|.)(?=\s*([^\s^_}]?))")
_BROKEN_MATHS = re.compile(
    r"(?<!\\)[%#&$]|&\w+;|</|/>|<br|[_^]\s*(?:[_^}]|$)|([_^])\s*(?:\{[^{}]*\}|\\[A-Za-z]+|[^{\\])\s*\1", re.IGNORECASE
)


def bibtex_entry(slug: str, paper: Paper) -> str:
    """The entry, without a line end after it. Importing it gives the same paper."""
    entry_type, venue_field = _ENTRY_TYPES[venue_kind(paper.venue, has_doi=bool(paper.doi))]
    authors = [_author(name) for name in paper.authors]
    title = escape_tex(paper.title)
    fields = {
        # Braces keep the capitals, unless a macro directly follows the first.
        "title": "{{}" + title + "}" if title.startswith("\\") else "{" + title + "}",
        "author": " and ".join([*authors, "others"] if paper.et_al else authors),
        "year": str(paper.year or ""),
        venue_field: escape_tex(paper.venue),
        "eprint": paper.arxiv_id,
        "archivePrefix": paper.arxiv_id and "arXiv",
        "primaryClass": escape_tex(paper.categories[0]) if paper.arxiv_id and paper.categories else "",
        "doi": ids.doi_url(paper.doi) if paper.doi and _NOT_VERBATIM.search(paper.doi) else paper.doi,
        "url": verbatim_link(paper.url or (paper.arxiv_id and paper.link) or ""),
        "note": paper.status and paper.status.capitalize(),
    }
    return written_entry(entry_type, bibtex_key(slug), fields)


def written_entry(entry_type: str, key: str, fields: Mapping[str, object]) -> str:
    """The values are already escaped. Empty ones are left out."""
    lines = "".join([f"  {name} = {{{value}}},\n" for name, value in fields.items() if value])
    return f"@{entry_type}{{{key},\n{lines}}}"


def verbatim_link(link: str) -> str:
    return _NOT_VERBATIM.sub(lambda sign: quote(sign[0]), link)


def bibtex_key(slug: str) -> str:
    """The slug, where BibTeX takes it. Any other key has a colon, which no slug has, and a hash."""
    if _PLAIN_KEY.fullmatch(slug):
        return slug
    letters = unicodedata.normalize("NFKD", slug)
    readable = "-".join(re.findall(r"[A-Za-z0-9]+", letters.encode("ascii", "ignore").decode())) or "paper"
    digest = hashlib.sha256(unicodedata.normalize("NFC", slug).encode(errors="replace")).hexdigest()
    return f"{readable}:{digest[:8]}"


def escape_tex(text: str) -> str:
    """LaTeX that prints the text. Inline maths stays maths if it is well formed and uses only known macros."""
    if "$" not in text and "\\" not in text:
        return _SIGN.sub(_escaped_sign, text)
    pieces, position = [], 0
    for maths in MATHS.finditer(text):
        if _is_harmless(maths[0]):
            pieces += [_SIGN.sub(_escaped_sign, text[position : maths.start()]), maths[0]]
            position = maths.end()
    return "".join(pieces) + _SIGN.sub(_escaped_sign, text[position:])


def _escaped_sign(sign: re.Match[str]) -> str:
    return r"\&{}" if sign["entity"] else _SIGNS.get(sign[0], "\\" + sign[0])


def _is_harmless(maths: str) -> bool:
    if maths.startswith(("$$", "\\[")):
        return False
    formula = maths[1:-1] if maths[0] == "$" else maths[2:-2]
    return (
        not _BROKEN_MATHS.search(formula)
        and all(name in _MATHS_SYMBOLS or (name in _MATHS_COMMANDS and then) for name, then in _MACRO.findall(formula))
        and _is_balanced(formula)
        and _is_balanced(re.sub(r"\\.", "", formula))
    )


def _is_balanced(text: str) -> bool:
    depth = 0
    for brace in re.findall(r"[{}]", text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def _author(text: str) -> str:
    name = split_name(text)
    if not name.given:
        return "{" + escape_tex(text) + "}"
    # The empty group prints nothing, and tells the import that the paper gives the family name first.
    family = name.family + "{}" if name.family_first else name.family
    written = f"{family}, {name.suffix}, {name.given}" if name.suffix else f"{family}, {name.given}"
    return written.replace("--", "-{}-{}").replace("''", "'{}'{}")
