"""The browser page."""

from typing import Annotated

import typer

from distilld.fronts.cli.daemon import start_logging
from distilld.fronts.cli.options import Project, open_app

commands = typer.Typer()


@commands.command()
def ui(
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free one.", show_default=False)] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the page's address.")] = False,
    project: Project = None,
) -> None:
    """See, correct and configure what is remembered, in a browser.

    Example: distilld ui --no-open --port 8765
    """
    from distilld.fronts.web.server import serve

    start_logging(quiet=True)
    serve(*open_app(project), port, open_browser=not no_open)
