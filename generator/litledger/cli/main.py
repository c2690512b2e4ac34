"""The `litledger` command: it finds its subcommands, and turns failures into messages."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from litledger import __version__
from litledger.cli import commands
from litledger.diagnostics import LitledgerError, printable


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        # Titles come in every script, and a redirected stream on Windows would otherwise be cp1252.
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:  # noqa: ARG002
        module = self._modules().get(cmd_name)
        return importlib.import_module(f"{commands.__name__}.{module}").command if module else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a pager closes.
        except (LitledgerError, OSError) as error:
            click.echo("\n".join(map(printable, str(error).split("\n"))), err=True)
            ctx.exit(1)

    @staticmethod
    def _modules() -> dict[str, str]:
        return {module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)}


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="litledger", message="%(prog)s %(version)s")
def main() -> None:
    """Turn a folder of assessed papers into a survey website. Run it in the survey's folder."""
