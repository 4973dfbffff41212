"""The `smart` command. Each subcommand imports what it needs, so that --help answers at once."""

import io
import os
import sys
import warnings
from typing import Annotated

import typer

from smart_lib.cli import comparing, marking, solving, studying, training, worksheets
from smart_lib.cli.terminal import tell

MISUSE, INTERRUPTED = 2, 130

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(solving.solve, marking.check, worksheets.worksheet, solving.score, comparing.compare),
    *(studying.evaluate, training.train, studying.curate, studying.benchmark, studying.record),
):
    app.command()(command)
app.command(cls=studying.WithPairs)(studying.book)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"smart {version('smart-lib')}")
        raise typer.Exit


@app.callback()
def smart(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Solve Chinese algebra story problems with a situation model (SMART, Hong et al. 2021)."""


def main(arguments: list[str] | None = None) -> None:
    """Run the command. A failure is one line on stderr, unless SMART_DEBUG is set."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
            app(arguments, prog_name="smart")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if os.environ.get("SMART_DEBUG"):
            raise
        tell(f"Error: {_explain(error)}")
        sys.exit(MISUSE)


def _explain(error: Exception) -> str:
    match error:
        case OSError(filename=str(name), strerror=str(why)):
            return f"{name}: {why}."
        case OSError() | ValueError():
            return str(error)
        case ModuleNotFoundError(name=str(name)):
            return f'{name} is not installed. For the book\'s tools, run pip install ".[book]".'
        case ImportError():
            return str(error)
    return f"{error!r} This is a bug in smart_lib. Set SMART_DEBUG=1 to see where."
