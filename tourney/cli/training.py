"""`tourney train`."""

import typer

cli = typer.Typer()
