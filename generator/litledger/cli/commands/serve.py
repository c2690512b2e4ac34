"""`litledger serve`."""

from contextlib import suppress
from pathlib import Path

import click

from litledger.cli.stopping import treat_termination_as_ctrl_c
from litledger.diagnostics import printable


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65_535), default=8000, metavar="N", help="Default: 8000. 0 takes a free one."
)
def command(port: int) -> None:
    """Show the site on this machine, and follow edits.

    Pages reload when a file is saved. An error shows as a page until it is mended.
    """
    treat_termination_as_ctrl_c()
    with suppress(KeyboardInterrupt):
        from litledger.cli.config import open_config
        from litledger.plugin.serve import serve
        from litledger.workers import tune_interpreter

        tune_interpreter()
        if not any(Path().glob("mkdocs.y*ml")):
            open_config()  # It says what to do. Any other fault is shown as a page.
        serve(Path.cwd(), open_config, port, _say)


def _say(message: str) -> None:
    click.echo("\n".join(map(printable, message.split("\n"))))
