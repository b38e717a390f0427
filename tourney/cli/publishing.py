"""`tourney export` and `tourney report`."""

import typer

cli = typer.Typer()
