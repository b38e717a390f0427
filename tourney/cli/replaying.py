"""`tourney replay`."""

import typer

cli = typer.Typer()
