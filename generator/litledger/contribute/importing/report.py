"""Tell a person what an import does with every row and column, in few lines."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from litledger.contribute.importing.gaps import Difference
from litledger.contribute.importing.merge import Outcome
from litledger.contribute.importing.plan import Part, Plan
from litledger.diagnostics import plural, quoted
from litledger.formats.sheets.columns import Column, Role
from litledger.formats.sheets.map_file import draft_map

_WIDTH = 110
_LISTED = 12
_LOST_ID = "The arXiv id"  # These notes are never cut short.
_HEADINGS = {
    Role.FIELD: "Fields",
    Role.QUESTION: "Questions",
    Role.REASON: "Reasons",
    Role.QUOTE: "Quotes",
    Role.FACET: "Facets",
}


def report(plan: Plan, *, dry_run: bool) -> Iterator[str]:
    """A dry run lists in full what a real one cuts short."""
    limit = None if dry_run else _LISTED
    for part in plan.parts:
        yield from _part(part, limit)
        yield ""
    for note in plan.notes:
        yield from _wrapped(note)
    yield from _checklist(plan, dry_run=dry_run)
    if len(plan.parts) > 1:
        outcomes = [outcome for part in plan.parts for outcome in part.outcomes]
        yield f"In all: {_tally(outcomes, sum(len(part.reading.skipped) for part in plan.parts))}."
    if dry_run:
        yield f"Dry run: nothing was written. The import would write {plural(len(plan.files), 'file')}."
    elif plan.files:
        yield f"Wrote {plural(len(plan.files), 'file')}. See the site with: litledger serve"
    else:
        yield "Nothing to change."
    unclear = [column for column in plan.columns if column.unclear]
    if dry_run and plan.columns:
        yield from ["", "# A map file to start from. Save these lines as map.yml, edit them, and add --map map.yml"]
        yield from draft_map(plan.columns, whole=True)
    elif unclear:
        yield from [
            "",
            "# To settle what is unclear, complete these lines in map.yml and import again with --map map.yml",
        ]
        yield from draft_map(unclear, whole=False)


def _part(part: Part, limit: int | None) -> Iterator[str]:
    reading = part.reading
    total = plural(len(part.outcomes) + len(reading.skipped), "row" if part.columns else "record")
    yield f"{part.name}: {total}: {_tally(part.outcomes, len(reading.skipped))}."
    for note in [*_merge_notes(part.outcomes), *reading.notes]:
        yield from _wrapped(note, "  ")
    yield from _columns(part.columns)
    yield from _section("Look again", reading.cautions, None)
    yield from _section("Unclear", [_unclear(column) for column in part.columns if column.unclear], None)
    yield from _section("Skipped", _grouped(part, ((entry.place, entry.reason) for entry in reading.skipped)), None)
    notes = [(outcome.record.place, note) for outcome in part.outcomes for note in outcome.record.notes]
    lost_ids = [note for note in notes if note[1].startswith(_LOST_ID)]
    yield from _section("Lost ids", _grouped(part, lost_ids), None)
    yield from _section("Notes", _grouped(part, (note for note in notes if not note[1].startswith(_LOST_ID))), limit)
    further = [
        f"{_place(part, outcome.record.place)}: {outcome.draft.slug}/{outcome.further_scan}"
        for outcome in part.outcomes
        if outcome.further_scan
    ]
    yield from _section("Further assessments", further, limit)
    conflicts = [(outcome, difference) for outcome in part.outcomes for difference in outcome.differences]
    conflicts.sort(key=lambda conflict: not conflict[1].what.startswith("answer"))  # Those that change rates first.
    lines = [f"{_place(part, o.record.place)}, {o.draft.slug}: {_conflict(difference)}" for o, difference in conflicts]
    yield from _section(f"{plural(len(lines), 'conflict')}, where the survey's value is kept", lines, limit)
    if part.columns and conflicts and conflicts[0][1].what.startswith("answer"):
        yield '  If these answers are a second opinion, name who gave them in a column "Assessor" and import again.'


def _tally(outcomes: Sequence[Outcome], skipped: int) -> str:
    added = sum(outcome.added for outcome in outcomes)
    return f"{added:,} added, {len(outcomes) - added:,} merged, {skipped:,} skipped"


def _merge_notes(outcomes: Sequence[Outcome]) -> Iterator[str]:
    merged = [outcome for outcome in outcomes if not outcome.added]
    further = sum(bool(outcome.further_scan) for outcome in merged)
    unchanged = sum(not outcome.changed for outcome in merged)
    counts = {
        "filled gaps": len(merged) - further - unchanged,
        "gave a further assessment": further,
        "changed nothing": unchanged,
    }
    if merged:
        yield f"Of the merged, {', '.join(f'{count:,} {what}' for what, count in counts.items() if count)}."
    drafts = {outcome.draft for outcome in outcomes}
    if untitled := sum(draft.work.title in {draft.work.arxiv_id, draft.work.doi} for draft in drafts):
        yield f"The id stands in for the title of {plural(untitled, 'paper')}. litledger refresh fetches titles."


def _columns(columns: Sequence[Column]) -> Iterator[str]:
    waiting = {column.target for column in columns if column.scale}  # An unclear question's reasons wait with it.
    rows = {
        heading: [_column(column) for column in columns if column.role is role and column.target not in waiting]
        for role, heading in _HEADINGS.items()
    }
    left_out: dict[str, list[str]] = {}
    for column in columns:
        if column.role is Role.SKIP or column.target in waiting:
            left_out.setdefault("unclear" if column.target in waiting else column.target, []).append(column.header)
    rows["Left out"] = ["; ".join(f"{', '.join(headers)} ({why})" for why, headers in left_out.items())]
    for heading, items in rows.items():
        if any(items):
            yield from _wrapped(", ".join(items), f"  {heading + ':':<11}", " " * 13)


def _column(column: Column) -> str:
    target = column.target if column.role in {Role.FIELD, Role.FACET} else column.target.partition(".")[2]
    same = column.header.lower() == target.lower()
    if column.role in {Role.REASON, Role.QUOTE}:
        same = column.header.lower().rpartition("_")[0] == target  # `code_reason` speaks for itself.
    return (
        column.header
        if same
        else f"{column.header} ({'for' if column.role in {Role.REASON, Role.QUOTE} else 'as'} {target})"
    )


def _unclear(column: Column) -> str:
    values = sorted(column.values) if column.scale else column.unclear
    listed = ", ".join(f"{quoted(value, 40)} ({column.values[value]:,})" for value in values[:_LISTED])
    listed += f" and {len(values) - _LISTED} more" if len(values) > _LISTED else ""
    if column.scale:
        return f"{column.header} holds {listed}: grades or categories? The column is left out."
    return f"{column.header} holds {listed}. These cells are left unanswered."


def _conflict(difference: Difference) -> str:
    if difference.kept is None:
        return f"{difference.what} differs"
    kept, offered = ("; ".join(map(str, value)) if isinstance(value, list) else str(value) for value in difference[1:])
    # Long values are shown from where they part.
    alike = next(
        (n for n, pair in enumerate(zip(kept, offered, strict=False)) if pair[0] != pair[1]),
        min(len(kept), len(offered)),
    )
    if alike > 50:
        kept, offered = (f"…{value[alike - 20 :]}" for value in (kept, offered))
    return f"{difference.what} stays {quoted(kept, 70)}, not {quoted(offered, 70)}"


def _checklist(plan: Plan, *, dry_run: bool) -> Iterator[str]:
    change, file = plan.checklist, plan.settings.relative(plan.settings.checklist_file)
    count = plural(len(change.questions), "question")
    if change.is_new:
        yield f"{file} {'would be' if dry_run else 'is'} new, with {count}. Complete the wording there."
    elif change.text:
        yield f"{file} {'would gain' if dry_run else 'gains'} {count}: {', '.join(change.questions)}."
    elif change.questions:
        own = plan.settings.checklist_file.exists()
        where = file if own else f"a {file} of your own, which replaces the built-in one"
        yield from _wrapped(
            f"The checklist lacks {count}. The answers are kept, and draw a warning until you give each column one "
            f"of the checklist's questions with --map, or add this to {where}:"
        )
        yield from (f"  {line}" for line in change.lacking_lines)


def _grouped(part: Part, remarks: Iterable[tuple[str, str]]) -> list[str]:
    places: dict[str, list[str]] = {}
    for place, remark in remarks:
        places.setdefault(remark, []).append(_place(part, place))
    return [f"{_joined(found)}: {remark}" for remark, found in places.items()]


def _joined(places: list[str]) -> str:
    """`row 2`, `row 3` and `row 4` are `rows 2-4`."""
    numbered = [re.fullmatch(r"(row|line) (\d+)", place) for place in places]
    if len(places) == 1 or not all(numbered):
        return ", ".join(places)
    runs: list[list[int]] = []
    for number in (int(place.split()[1]) for place in places):
        if runs and runs[-1][-1] + 1 == number:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return f"{places[0].split()[0]}s {', '.join('-'.join(map(str, run)) for run in runs)}"


def _place(part: Part, place: str) -> str:
    """Without the file's name, which stands above."""
    rest = place.removeprefix(part.name)
    return f"line {rest[1:]}" if re.fullmatch(r":\d+", rest) else rest.lstrip(" :/,") or place


def _section(heading: str, lines: list[str], limit: int | None) -> Iterator[str]:
    if lines:
        yield f"  {heading}:"
    for line in lines[:limit]:
        yield from _wrapped(line, "    ", "      ")
    if limit and len(lines) > limit:
        yield f"    … and {len(lines) - limit:,} more. --dry-run lists them all."


def _wrapped(text: str, first: str = "", rest: str | None = None) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        break_long_words=False,
        break_on_hyphens=False,
        initial_indent=first,
        subsequent_indent=first if rest is None else rest,
    )
