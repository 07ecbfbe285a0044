"""The options of the commands that mine."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from minerador.cli.options import ProxyOption

OntologyOption = Annotated[
    list[Path] | None, typer.Option("--ontology", metavar="FILE.ttl", help="Fields of your own; they are remembered.")
]
ProductListOption = Annotated[
    list[Path] | None, typer.Option("--product-list", metavar="TABLE", help="Products of your own to look for.")
]
PersonalOption = Annotated[
    bool | None,
    typer.Option("--personal/--no-personal", help="Keep named people's contacts, or leave them out; it is remembered."),
]
WorkersOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use. [default: all cores]")]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")]


def _mining_options(
    max_pages: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Pages to ask of each site. [default: 20]")
    ] = None,
    delay: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Pause between requests to a host. [default: 1]")
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            "--site-seconds",
            min=0.1,
            metavar="SECONDS",
            help="Time to crawl a site, delays aside; and again to mine it. [default: 120]",
        ),
    ] = None,
    focus: Annotated[str | None, typer.Option(metavar="WORDS", help="Follow links with these words first.")] = None,
    proxy: ProxyOption = None,
    render: Annotated[
        bool | None, typer.Option("--render/--no-render", help="Run empty script shells in Chromium.")
    ] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Mine again the sites named, or all crawled ones.")
    ] = False,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try failed sites again; with no source, all of them.")
    ] = False,
    only: Annotated[
        str | None, typer.Option(metavar="FIELD,FIELD", help="Fetch and mine only for these fields.")
    ] = None,
    personal: PersonalOption = None,
    ontology: OntologyOption = None,
    product_list: ProductListOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Only its signature is used. The names are those of `KnowledgeBase.mine`."""


def with_mining_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options in place of its `**options`, which then holds those that the user gave."""
    shared = inspect.signature(_mining_options).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.kind is not each.VAR_KEYWORD]

    @wraps(command)
    def run(**arguments: Any) -> None:
        unset = {name for name, option in shared.items() if arguments[name] == option.default}
        command(**{name: value for name, value in arguments.items() if name not in unset})

    parameters = [*own, *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
