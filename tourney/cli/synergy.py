"""`tourney synergy`."""

import typer

cli = typer.Typer()
