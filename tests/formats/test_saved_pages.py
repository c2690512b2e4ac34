import json

import pytest

from litledger.diagnostics import LitledgerError
from litledger.formats.detect import read_document

HEADER = """Summary of Tiny Llms, by Hand, by Sam Ode et al.
Tiny LLMs, by Hand
by Sam Ode, Jr., Wirawan, Ana de la Peña
First submitted to arxiv on: 3 Mar 2024
Categories
- Main: Machine Learning (cs.LG)
- Secondary: {secondary}
GrooveSquid.com Paper Summaries
The medium difficulty and low difficulty versions are ours.
"""
ROWS = [
    ("High", "Paper authors", "High Difficulty Summary", "Read the original abstract here"),
    ("Medium", "A Writer (original)", "Medium Difficulty Summary", "Low loss at $5 when k<n."),
    ("Low", "Another", "Low Difficulty Summary", "It is small."),
]
PAGE = r"""# [Re] Tiny $x^2$

arXiv: https://arxiv.org/abs/2403.01230 · HTML: https://mlsanity.com/paper/2403.01230/

## Key facts

- Cited by {cited} papers in the map (data through 1 Oct 2026).
- Builds on 9 of its 12 references that are in the map.
- First posted on arXiv 3 Mar 2024.

## Builds on (most cited first, 2 of 9)

- [Z \[CLS\] (again)](https://mlsanity.com/paper/1409.0470/) (2014)
- [A [b]](https://mlsanity.com/paper/cs/9912003/)
- and so on

## Abstract (arXiv)

We do *it*.
"""


def read(text):
    (record,) = read_document(text, "page.txt").records
    return record


@pytest.mark.parametrize(
    "row",
    [
        "| {} | {} | {} {} |",
        "{} | {} | {} {} |",
        "{} | {} | {} {}",
        "{}\t{}\t{} {}",
        "{} {} {} {}",
        "{}\n{}\n{}\n{}",
        "{}\r\n\r\n{}\r\n\r\n{}\r\n\r\n{}",
        "{}\t{}\t{}\n{}",
    ],
)
def test_every_saved_form_of_groovesquid_gives_the_same(row):
    table = "\n".join(row.format(*cells) for cells in ROWS)
    record = read(HEADER.format(secondary="Robotics (cs.RO); Optics (physics.optics)") + table + "\nKeywords\n» Loss")
    assert record.scan["paper"] == {
        "title": "Tiny LLMs, by Hand",
        "authors": ["Sam Ode, Jr.", "Wirawan", "Ana de la Peña"],
        "year": 2024,
        "submitted": "2024-03-03",
        "categories": ["cs.LG", "cs.RO", "physics.optics"],
    }
    assert record.files == {
        "summary-medium.md": "---\nwritten_by: A Writer (original)\n---\n\nLow loss at \\$5 when k\\<n.\n",
        "summary-low.md": "---\nwritten_by: Another\n---\n\nIt is small.\n",
    }


def test_labels_alone_credit_the_site():
    record = read(HEADER.format(secondary="None") + "\n".join(f"{label}\n{text}" for _, _, label, text in ROWS))
    assert record.scan["paper"]["categories"] == ["cs.LG"]
    assert record.files["summary-low.md"] == "---\nwritten_by: GrooveSquid.com\n---\n\nIt is small.\n"


def test_summaries_without_a_title_are_an_error():
    with pytest.raises(LitledgerError, match="no title"):
        read("Low Difficulty Summary It is small.")


@pytest.mark.parametrize(("cited", "count", "cited_by"), [("0", 0, []), ("1,234", 1234, None)])
def test_an_mlsanity_page(cited, count, cited_by):
    record = read(PAGE.format(cited=cited))
    assert record.scan["paper"] == {
        "title": "[Re] Tiny $x^2$",
        "year": 2024,
        "arxiv_id": "2403.01230",
        "submitted": "2024-03-03",
    }
    assert json.loads(record.files["references-mlsanity.json"]) == {
        "source": "mlsanity.com",
        "as_of": "2026-10-01",
        "reference_count": 12,
        "references_known": 9,
        "cited_by_count": count,
        "references": [
            {"title": "Z [CLS] (again)", "year": 2014, "arxiv_id": "1409.0470"},
            {"title": "A [b]", "arxiv_id": "cs/9912003"},
        ],
        "cited_by": cited_by,
    }
    assert record.files["summary-high.md"].endswith("We do \\*it\\*.\n")
    assert record.notes == ['The line "- and so on" is left out: it is no link to a paper.']


def test_the_sample_pages_load_cleanly(shared, survey):
    for name in ("citation-page-gem.md", "citation-page-specifications.md", "summary-page-gaokao.txt"):
        record = read((shared / "samples" / name).read_text("utf-8"))
        assert record.notes == []
        survey.add(name.partition(".")[0], files=record.files, **record.scan)
    assert survey.codes() == []
    gem = json.loads((survey.root / "content/papers/citation-page-gem/references-mlsanity.json").read_text("utf-8"))
    assert [gem["reference_count"], gem["references_known"], gem["cited_by_count"]] == [171, 89, 239]
    assert len(gem["references"]) == len(gem["cited_by"]) == 30
