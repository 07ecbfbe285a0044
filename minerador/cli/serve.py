"""The `serve` command."""

from importlib.util import find_spec
from typing import Annotated

import typer

from minerador.cli.options import DEFAULT_KB, KbOption, open_kb
from minerador.cli.output import note
from minerador.errors import MineradorError

commands = typer.Typer()

_WEB_EXTRA = ("fastapi", "jinja2", "python_multipart", "uvicorn")


@commands.command()
def serve(
    kb: KbOption = DEFAULT_KB,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs --token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(metavar="TEXT", envvar="MINERADOR_TOKEN", help="What every visitor must give.")
    ] = None,
    proxy: Annotated[str | None, typer.Option(metavar="URL", help="An HTTP proxy for all that is fetched.")] = None,
) -> None:
    """Open the workbench in the browser, with its JSON API."""
    if not all(map(find_spec, _WEB_EXTRA)):
        raise MineradorError("serve needs the web extra: in Minerador's folder, run pip install '.[web]'")
    from minerador.sources.options import CrawlOptions
    from minerador.web.app import create_app
    from minerador.web.server import address_of, listen, serve_until_signalled

    crawl = CrawlOptions(proxy=proxy)
    with listen(host, port, token) as listener, open_kb(kb, create=True) as base:
        app = create_app(base, token=token, crawl=crawl)
        note(f"The workbench for {kb} is at {address_of(listener)} (Ctrl-C stops it).")
        serve_until_signalled(app, listener)
