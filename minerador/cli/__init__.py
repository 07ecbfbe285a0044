"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import io
import os
import sys
from typing import Annotated

import typer

from minerador.cli import (
    buying,
    classifiers,
    companies,
    demo,
    enriching,
    mining,
    products,
    questions,
    records,
    serve,
    shortlist,
)
from minerador.cli.output import note
from minerador.errors import MineradorError

app = typer.Typer(
    help="Turn company websites into a knowledge base, with evidence for every fact.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _module in (
    mining,
    enriching,
    companies,
    questions,
    buying,
    shortlist,
    records,
    products,
    classifiers,
    serve,
    demo,
):
    app.add_typer(_module.commands)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"minerador {version('minerador')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        app(prog_name="minerador")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (MineradorError, OSError) as error:
        note(f"error: {error}")
        sys.exit(1)
