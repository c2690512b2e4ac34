"""Compare cold builds with Hugo and ordinary MkDocs Material, on two cores."""

import compileall
import os
import shutil
import sys
from pathlib import Path

import click
import psutil

import litledger
from benchmarks import measure
from benchmarks.growth import microseconds_a_paper
from benchmarks.measure import Cost
from benchmarks.papers import write_survey
from benchmarks.peers import write_hugo_site, write_mkdocs_site
from benchmarks.serving import measure_serve
from litledger.model.settings import Settings
from litledger.publish.check import check_survey

_LITLEDGER = [str(Path(sys.executable).with_name("litledger"))]
_MOST_PAPERS_FOR_MKDOCS = 1_000
_PLAIN, _SEARCH, _CHECK, _HUGO, _MKDOCS = (
    "litledger, no search",
    "litledger",
    "litledger check",
    "Hugo",
    "MkDocs Material",
)


@click.command()
@click.option("--papers", "sizes", multiple=True, type=int, default=(1_000, 10_000), show_default=True)
@click.option("--runs", default=3, show_default=True)
@click.option("--work", type=click.Path(path_type=Path), default=".bench", help="Where the made-up surveys are kept.")
def main(sizes: tuple[int, ...], runs: int, work: Path) -> None:
    """Print a Markdown table for each size of survey. Linux only."""
    if not shutil.which("hugo"):
        raise click.ClickException("Hugo 0.156 or later must be on PATH. conda-forge has it.")
    psutil.Process().cpu_affinity(sorted(os.sched_getaffinity(0))[:2])
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    compileall.compile_dir(Path(litledger.__file__).parent, quiet=1)  # As installing it does.
    for papers in sizes:
        root = _prepare(work.absolute() / str(papers), papers)
        costs = _build_in_turn(root, papers, runs)
        _report(root, papers, costs, runs)
    click.echo(f"`litledger --help`: {measure.run([*_LITLEDGER, '--help'], work).wall:.2f} s")


def _prepare(root: Path, papers: int) -> Path:
    if not (root / "ready").exists():
        shutil.rmtree(root, ignore_errors=True)
        write_survey(root / "litledger", papers)
        survey = check_survey(Settings.at(root / "litledger"))
        write_hugo_site(survey, root / "hugo")
        if papers <= _MOST_PAPERS_FOR_MKDOCS:
            write_mkdocs_site(survey, root / "mkdocs")
        (root / "ready").touch()
    return root


def _build_in_turn(root: Path, papers: int, runs: int) -> dict[str, Cost]:
    """Interleaved, so that a slow minute on the machine is slow for all. Every build starts without output or cache."""
    contenders = {
        _CHECK: ("litledger", [*_LITLEDGER, "check"]),
        _PLAIN: ("litledger", [*_LITLEDGER, "build", "--no-search"]),
        _HUGO: ("hugo", ["hugo", "build", "--quiet", "--destination", "site"]),
        _SEARCH: ("litledger", [*_LITLEDGER, "build"]),
    }
    if papers <= _MOST_PAPERS_FOR_MKDOCS:
        contenders[_MKDOCS] = ("mkdocs", [sys.executable, "-m", "mkdocs", "build", "--quiet"])
    costs: dict[str, list[Cost]] = {name: [] for name in contenders}
    for _ in range(runs):
        for name, (folder, command) in contenders.items():
            measure.settle(root / folder)
            costs[name].append(measure.run(command, root / folder))
    return {name: measure.median(measured) for name, measured in costs.items()}


def _report(root: Path, papers: int, costs: dict[str, Cost], runs: int) -> None:
    hugo = costs[_HUGO].wall
    click.echo(
        f"\n| {papers:,} papers, median of {runs} | Wall | CPU | Memory | Wall over Hugo's |\n|---|--:|--:|--:|--:|"
    )
    for name, (wall, cpu, megabytes) in costs.items():
        click.echo(f"| {name} | {wall:.2f} s | {cpu:.1f} s | {megabytes:,.0f} MB | {wall / hugo:.2f} |")
    size, files = measure.size_of(root / "litledger" / "site")
    serving = measure_serve(_LITLEDGER, root / "litledger", runs)
    for edited, wait in serving.save_to_page.items():
        click.echo(f"| serve, from saving {edited} to its page | {wait:.2f} s | | | {wait / hugo:.3f} |")
    click.echo(f"\nThe site with search: {size / papers / 1000:.0f} KB and {files / papers:.2f} files a paper.")
    click.echo(f"An idle server uses {serving.idle_cpu_share:.1%} of a core.")
    steps = microseconds_a_paper(root / "litledger", runs)
    click.echo(f"Microseconds a paper: {', '.join(f'{step} {cost:.0f}' for step, cost in steps.items())}.")
    if _MKDOCS in costs:
        click.echo(f"Without search, {costs[_MKDOCS].wall / costs[_PLAIN].wall:.1f} times as fast as MkDocs Material.")


if __name__ == "__main__":
    main()
