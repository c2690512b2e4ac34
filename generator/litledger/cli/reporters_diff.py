"""Report a diff as text, as Markdown for a job summary, or as data."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from litledger.analysis.rates import Rate
from litledger.contribute.diff import Diff, PaperChange, PaperOutline, Rename
from litledger.diagnostics import plural, printable
from litledger.render.markdown_text import escape_markdown

# GitHub drops a job summary over 1 MiB. With a share each, no long section crowds out another.
_MARKDOWN_BYTES = 1_000_000
_TITLE_CHARACTERS = 200


class _Line(NamedTuple):
    text: str
    nested: bool = False


class _Section(NamedTuple):
    heading: str
    lines: list[_Line]


def as_text(diff: Diff) -> Iterator[str]:
    sections = _sections(diff)
    yield f"{_opening(diff, sections)}."
    yield from _cautions(diff)
    for heading, lines in sections:
        yield f"\n{heading}"
        yield from (f"{'    ' if nested else '  '}- {printable(text)}" for text, nested in lines)


def as_markdown(diff: Diff) -> Iterator[str]:
    sections = _sections(diff)
    yield f"## {_opening(diff, sections)}"
    yield from (f"\n**{caution}**" for caution in _cautions(diff))
    for heading, lines in sections:
        yield f"\n### {heading}\n"
        room = _MARKDOWN_BYTES // len(sections)
        for shown, (text, nested) in enumerate(lines):
            line = f"{'    ' if nested else ''}- {escape_markdown(printable(text))}"
            room -= len(line.encode("utf-8")) + 1
            if room < 0:
                yield f"\nLeft out here: {plural(len(lines) - shown, 'more line')}. `litledger diff` shows them all."
                break
            yield line


def as_data(diff: Diff) -> dict[str, object]:
    def counts(rate: Rate) -> dict[str, int]:
        return {"yes": rate.yes, "partial": rate.partial, "no": rate.no, "n": rate.n}

    def change(paper: PaperChange) -> dict[str, object]:
        answers = [{"question": key, "before": old.word, "after": new.word} for key, old, new in paper.answers]
        return {"slug": paper.slug, "title": paper.title, "answers": answers, "parts": paper.parts}

    return {
        "commit": diff.commit,
        "errors": {"before": diff.errors_before, "after": diff.errors_after},
        "other_files": [{"path": path, "change": kind} for path, kind in diff.other_files.items()],
        "added": [paper._asdict() for paper in diff.added],
        "removed": [paper._asdict() for paper in diff.removed],
        "renamed": [rename._asdict() for rename in diff.renamed],
        "changed": [change(paper) for paper in diff.changed],
        "unreadable": diff.unreadable,
        "links_gained": [link._asdict() for link in diff.links_gained],
        "links_lost": [link._asdict() for link in diff.links_lost],
        "rates": [{"question": key, "before": counts(old), "after": counts(new)} for key, old, new in diff.rates],
    }


def _opening(diff: Diff, sections: list[_Section]) -> str:
    return f"{'Changes' if sections else 'No changes'} since {diff.commit[:7]}"


def _cautions(diff: Diff) -> Iterator[str]:
    if diff.errors_after:
        yield f"The content has {plural(diff.errors_after, 'error')}, so this may be incomplete. Run litledger check."
    if diff.errors_before:
        yield f"That commit has {plural(diff.errors_before, 'error')}. What can't be read in it is left out."
    if diff.other_files:
        yield "Files outside the papers have changed. Read them yourself: they can run code, or alter this report."


def _sections(diff: Diff) -> list[_Section]:
    """What needs a reviewer's eye comes first, and the many rates last."""

    def section(heading: str, texts: Iterable[str]) -> _Section:
        lines = [_Line(text) for text in texts]
        return _Section(f"{heading} ({len(lines):,})", lines)

    changes = [line for paper in diff.changed for line in _change_lines(paper)]
    sections = [
        section("Outside the papers", (f"{kind}: {path}" for path, kind in diff.other_files.items())),
        section("Papers that can't be read", diff.unreadable),
        section("Papers added", map(_outline, diff.added)),
        section("Papers removed", map(_outline, diff.removed)),
        section("Papers renamed", map(_rename, diff.renamed)),
        _Section(f"Papers changed ({len(diff.changed):,})", changes),
        section("Links gained", (f"{citing} cites {cited}" for citing, cited in diff.links_gained)),
        section("Links lost", (f"{citing} cited {cited}" for citing, cited in diff.links_lost)),
        section("Rates moved", (f"{key}: {_k_of_n(old)} → {_k_of_n(new)}" for key, old, new in diff.rates)),
    ]
    return [section for section in sections if section.lines]


def _named(slug: str, title: str) -> str:
    return f"{slug}: {title[:_TITLE_CHARACTERS]}{'…' if len(title) > _TITLE_CHARACTERS else ''}"


def _outline(paper: PaperOutline) -> str:
    if not paper.title:
        return f"{paper.slug} (could not be read)"
    amounts = (paper.answers, "answer"), (paper.claims, "claim"), (paper.red_flags, "red flag")
    facts = [plural(count, noun) for count, noun in amounts if count] or ["not assessed"]
    if not paper.counted:
        facts.append("left out of the rates")
    return f"{_named(paper.slug, paper.title)} ({', '.join(facts)})"


def _rename(rename: Rename) -> str:
    fate = "redirects" if rename.redirects else "is lost, unless it is added to aliases"
    return f"{rename.before} → {rename.after} (the old address {fate})"


def _change_lines(paper: PaperChange) -> Iterator[_Line]:
    yield _Line(_named(paper.slug, paper.title))
    for key, old, new in paper.answers:
        yield _Line(f"{key}: {old.label.lower()} → {new.label.lower()}", nested=True)
    if paper.parts:
        yield _Line(f"{'also ' if paper.answers else ''}changed: {'; '.join(paper.parts)}", nested=True)


def _k_of_n(rate: Rate) -> str:
    partly = f" ({rate.partial:,} partly)" if rate.partial else ""
    return f"{rate.yes:,} of {rate.n:,}{partly}" if rate.n else "–"
