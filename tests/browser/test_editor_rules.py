"""The editor's scripts repeat rules of the loader. Here both are given the same cases."""

import datetime
import json
import random

import pytest

from litledger import ids, limits
from litledger.contribute.add import blank_scan
from litledger.corpus.checklist import load_checklist
from litledger.corpus.folder import read_folder
from litledger.corpus.writing import json_text
from litledger.model.answer import State
from litledger.model.scan import Assessor, Claim, Paper, RedFlag, Reference, Scan
from litledger.render.templates import THEME
from tests.support.browser import Visitor

CHECKLIST = "categories:\n  sleep:\n    questions: [counted, slept, '2']\n  waking:\n    questions: [rose, slept]\n"
QUESTIONS = [("sleep", "counted"), ("sleep", "slept"), ("sleep", "2"), ("waking", "rose"), ("waking", "slept")]
SURVEY = {
    "questions": [{"category": category, "id": name} for category, name in QUESTIONS],
    "limits": {"title": limits.TITLE_CHARACTERS, "line": limits.LINE_CHARACTERS, "tags": limits.TAGS_PER_PAPER},
}
MODULES = ("../ids", "json-text", "scan", "answers", "faults", "shape", "summary-text")

ODD = """{ "paper": {"title": "Caf\\u00e9 \\/ tea", "year": 2020.0, "authors": ["A \\u00d6z", "B"], "doi": null},
\t"10": 1.0, "2": 12345678901234567890123, "__proto__": {"x": 1E5, "y": -0},
\t"assessor": "Somebody", "claims": ["It works", {"claim": "Twice", "supported": "Strong", "mine": []}],
\t"checklist": {"sleep": {"counted": {"answer": "YES", "source": "m"}, "2": "na"},
\t\t"waking": {"up": {"sub_questions": {"rose": {"applies": "no", "answer": false}}}}},
\t"type_checklist": {"empirical": {"sleep": {"slept": {"applies": true, "answer": null, "justification": null}}}}}"""

NESTINGS = [
    json.loads(ODD),
    {"checklist": {"SLEEP": {"Counted": True, "slept": "partial"}, "rose": {"answer": "no"}}},
    {"checklist": {"sleep": {"counted": {"answer": True, "sub_questions": {"slept": {"answer": False}}}}}},
    {
        "checklist": {"sleep": {"counted": {}, "slept": None}},
        "type_checklist": {"any": {"counted": True, "rose": "na"}},
    },
    {"checklist": {"sleep": {"counted": True}}, "type_checklist": {"kind": {"sleep": {"counted": "yes"}}}},
    {"checklist": {"sleep.slept": "no", "waking ": {"rose": {"answer": True, "checks": {"read": True}}}}},
    {"checklist": None},
    {},
]


@pytest.fixture(scope="module")
def run(chromium):
    """Calls a JavaScript function on each case, with the editor's exports in scope as `editor`."""
    visitor = Visitor(chromium)
    page = visitor(THEME / "js", "ids.js")
    page.evaluate(
        "async (urls) => { window.editor = Object.assign({}, ...await Promise.all(urls.map((url) => import(url)))) }",
        [f"{page.root}editor/{name}.js" for name in MODULES],
    )
    yield lambda function, cases: page.evaluate(
        f"([cases, survey]) => cases.map((one) => ({function})(one, survey))", [list(cases), SURVEY]
    )
    visitor.close()


@pytest.fixture
def load(survey):
    """What the loader makes of a scan's text: its folder and its diagnostics."""
    survey.write("content/checklist.yml", CHECKLIST)
    checklist, _ = load_checklist(survey.settings)

    def read(text):
        survey.write("content/papers/one/scan.json", text)
        return read_folder(survey.settings, "one", checklist)

    return read


def scan_text(scan):
    return json_text(scan | {"paper": {"title": "Sheep", **scan.get("paper", {})}})


def states(folder):
    answers = (folder.answers.get(f"{category}.{name}") for category, name in QUESTIONS)
    return [(answer.state if answer else State.UNANSWERED).word for answer in answers]


def test_ids_are_read_as_in_python(run):
    cases = [
        *"""2403.01230 arXiv:2403.01230v2 https://arxiv.org/pdf/2403.01230v1.pdf export.arxiv.org/abs/2403.01230?x=1
        abs/1412.6980 1412.69800 2102.0167 0703.1234 0704.0001 2413.01230 cs/9912003 Math.GT/9912003 hep-th/9913003
        10.48550/arXiv.2403.01230 ٢٤٠٣.٠١٢٣٠ https://doi.org/10.5555/AB_1 doi:10.5555/a%2Fb
        dx.doi.org/10.5555/a%2Fb+c&d% doi.org/10.5555/x/ doi.org/10.5555/x?a=1#b 10.5555/x. doi:10.1145/nnnnnnn.nnnnnnn
        10.5555/(X)12:3<45::A>6;2-# 10.1145/nnnnnnn.nnnnnnn 10.1145/0000000.0000000 10.555/x 10.5555.1/É 10.5555/
        example.org/code HTTP://EXAMPLE.ORG http:// http://:80 http://me@ https://me@example.org:x/ http:example.org
        ftp://example.org javascript:alert(1) //example.org http://[::1]/ http://[::1/ https://例え.jp/評 http:///a
        Bert a:b a\\b .a a. CON nul.txt com¹ console index index.html Page-2.html 2 评测 Straße ΟΔΟΣ e\u0301""".split(),
        *("", " 2403.01230 [cs.CL] ", "DOI 10.5555/x", "10.5555/a b", "10.5555/a\u200b", "https://example.org/a b"),
        *("https://exa mple.org", "https://example.org/a\tb", " a", "a\u00a0b", "é" * 100, "é" * 101),
    ]
    rules = {
        "parseArxiv": ids.parse_arxiv,
        "parseDoi": ids.parse_doi,
        "parseUrl": ids.parse_url,
        "slugFault": ids.slug_fault,
        "caseless": ids.caseless,
    }
    for name, rule in rules.items():
        assert dict(zip(cases, run(f"editor.{name}", cases), strict=True)) == {case: rule(case) for case in cases}


def test_a_title_in_latin_letters_gets_the_slug_that_add_gives_it(run):
    titles = [
        "Attention Is All You Need",
        "Why? A/B: Tests",
        "Con",
        "x" * 300,
        "Of the",
        "?",
        "Łódź’s Straße–Æon",
        "Taken",
    ]
    cases = [(title, year) for title in titles for year in (None, 2024)]
    made = run("([title, year]) => editor.makeSlug(title, year, new Set(['taken', 'taken-2']))", map(list, cases))
    assert made == [ids.make_slug(title, year, {"taken", "taken-2"}) for title, year in cases]


def test_the_editor_knows_every_key_of_the_models(run):
    places = {Scan: [], Paper: ["paper"], Assessor: ["assessor"], Claim: ["claims", 0], RedFlag: ["red_flags", 0]}
    places[Reference] = ["cited_papers", 0]
    known = run("(path) => Object.keys(editor.shapeAt(path).keys).sort()", places.values())
    assert known == [sorted(model.model_fields) for model in places]


def test_a_new_scan_is_what_add_writes_with_a_place_for_the_assessor(run, survey):
    survey.write("content/checklist.yml", CHECKLIST)
    schema = "https://example.org/scan.schema.json"
    added = blank_scan(Paper(title="x"), load_checklist(survey.settings)[0], datetime.date(2026, 3, 1), schema)
    (text,) = run("(schema, survey) => editor.blankScan({...survey, schema}, '2026-03-01')", [schema])
    assert json.loads(text) == added | {"paper": {"title": ""}, "assessor": None}


def test_the_editor_finds_a_fault_exactly_where_the_loader_does(run, load):
    values = [None, "", " ", "text", "a, b", "No", 7, 2024, "2024.0", 2403.0123, True, [], ["a"], [1], [None], [{}], {}]
    values += ["2024-02-29", "2023-02-29", "2024/1/2", "0024-01-01", "Model", "WEAK", "retracted", "a\bc", "cs/9912003"]
    values += ["10.5555/x", "https://example.org", "x" * 2001, "partial", "na"]
    scans = [{"papr": 1}, {"Claims": []}, {"paper": {"auhtors": []}}, {"claims": [{"claim": "x", "evidense": ""}]}]
    for value in values:
        scans += [{"paper": {key: value}} for key in Paper.model_fields]
        scans += [{key: value} for key in Scan.model_fields if key not in {"paper", "aliases"}]
        scans += [{"assessor": {key: value}} for key in Assessor.model_fields]
        scans += [{"claims": [{"claim": "x", key: value}]} for key in Claim.model_fields]
        scans += [{"facets": {"size": value}}, {"checklist": value}, {"checklist": {"sleep": {"slept": value}}}]
        keys = ("applies", "answer", "justification", "quote", "anwser")
        scans += [{"checklist": {"sleep": {"slept": {"answer": True, key: value}}}} for key in keys]
    texts = list(map(scan_text, scans))
    found = run("(text, survey) => editor.findFaults(new editor.JsonText(text), survey).length > 0", texts)
    differing = [text[:150] for text, faulty in zip(texts, found, strict=True) if faulty != bool(load(text)[1])]
    assert not differing, "\n".join("".join(text.split()) for text in differing)


def test_answers_are_found_and_changed_where_the_loader_reads_them(run, load):
    texts = list(map(scan_text, NESTINGS))
    read = """(text, {questions}) => {
        const json = new editor.JsonText(text);
        const {places} = editor.findAnswers(json, questions);
        return questions.map((question) => editor.readAnswer(json, places.get(question)?.[0]).state);
    }"""
    assert run(read, texts) == [states(load(text)[0]) for text in texts]
    cases = [[text, index, state.word] for text in texts for index in range(len(QUESTIONS)) for state in State]
    answer = """([text, index, state], {questions}) => {
        const scan = new editor.Scan(text);
        editor.enterAnswer(scan, questions, questions[index], "state", state);
        return scan.json.text;
    }"""
    for (text, index, state), edited in zip(cases, run(answer, cases), strict=True):
        expected = states(load(text)[0])
        expected[index] = state
        folder, faults = load(edited)
        assert (states(folder), faults) == (expected, []), (text, edited)


EDIT = """([text, edits], {questions}) => {
    const scan = new editor.Scan(text);
    for (const [place, ...rest] of edits) {
        if (Array.isArray(place)) scan.enter(place, ...rest);
        else editor.enterAnswer(scan, questions, questions[place], ...rest);
    }
    return scan.json.text;
}"""


@pytest.mark.parametrize(
    ("edit", "before", "after"),
    [
        ([["paper", "year"], "2021"], "2020.0", "2021"),
        ([["paper", "doi"], "https://doi.org/10.5555/AB"], '"doi": null', '"doi": "10.5555/ab"'),
        ([["paper", "venue"], 'A "B"\f\b'], '"doi": null', '"doi": null, "venue": "A \\"B\\""'),
        ([["paper", "authors"], "C\nA Öz\n\nB"], '["A ', '["C", "A '),
        ([["assessor", "name"], "Other"], '"Somebody"', '"Other"'),
        ([["claims", 1, "supported"], "weak"], '"Strong"', '"weak"'),
        ([["claims", 0, "evidence"], "T1"], '"It works"', '{\n\t\t"claim": "It works",\n\t\t"evidence": "T1"\n\t}'),
        ([["facets", "__proto__"], "x"], "null}}}}}", 'null}}}},\n\t"facets": {\n\t\t"__proto__": "x"\n\t}}'),
        ([0, "state", "partial"], '"YES"', '"partial"'),
        ([0, "quote", "So."], '"m"', '"m", "quote": "So."'),
        ([1, "justification", "Why"], '"justification": null', '"justification": "Why"'),
        ([3, "state", "no"], '"applies": "no"', '"applies": true'),
    ],
)
def test_an_edit_changes_only_what_was_edited(run, edit, before, after):
    def saved_on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    expected = ODD.replace(before, after)
    assert run(EDIT, [[ODD, [edit]], [saved_on_windows(ODD), [edit]]]) == [expected, saved_on_windows(expected)]


def test_edits_that_are_taken_back_leave_every_byte_as_it_was(run):
    shown = {
        ("paper", "title"): "Café / tea",
        ("paper", "year"): "2020",
        ("paper", "doi"): "",
        ("paper", "et_al"): "",
        ("paper", "authors"): "A Öz\nB",
        ("methodology_tags",): "",
        ("assessor", "name"): "Somebody",
        ("assessor", "basis"): "",
        ("claims", 0, "evidence"): "",
        ("claims", 1, "supported"): "strong",
        ("facets", "1"): "",
    }
    pairs = [([list(path), "other"], [list(path), value]) for path, value in shown.items()]
    for index, state in enumerate(["yes", "unanswered", "na", "na", "unanswered"]):
        pairs += [([index, "state", "partial"], [index, "state", state]), ([index, "quote", "x"], [index, "quote", ""])]
    chance = random.Random(1)
    cases = []
    for _ in range(100):
        chosen = chance.sample(pairs, 6)
        cases.append([ODD, [edit for edit, _ in chosen] + [undo for _, undo in chance.sample(chosen, 6)]])
    assert set(run(EDIT, cases)) == {ODD}


def test_a_summary_keeps_what_was_not_edited_and_the_loader_reads_the_rest(run, load, survey):
    text = "---\r\n# Mine\r\nwritten_by: 'O''Neill' # me\r\nmood: fine\r\nkind: Model\r\n---\r\n\r\nSome *text*.\r\n"
    assert run("editor.readSummary", [text]) == [{"markdown": "Some *text*.", "written_by": "O'Neill", "kind": "model"}]
    enter = "([text, edits]) => edits.reduce((sofar, edit) => editor.enterSummary(sofar, ...edit), text)"
    assert run(enter, [[text, [["kind", "human"]]], [text, [["markdown", "New $&"]]]]) == [
        text.replace("Model", "human"),
        text.replace("Some *text*.", "New $&"),
    ]
    for name, markdown in ("No", "---\nkind: of odd\n---\nText"), ('A: "B" #1 \\ $&', "Text"), ("A", "Kind: words"):
        (written,) = run(enter, [["", [["markdown", markdown], ["written_by", name], ["kind", "human"]]]])
        survey.write("content/papers/one/summary-low.md", written)
        folder, faults = load(scan_text({}))
        (summary,) = folder.summaries
        assert (summary.markdown, summary.writer.written_by, summary.writer.kind, faults) == (
            markdown,
            name,
            "human",
            [],
        )
