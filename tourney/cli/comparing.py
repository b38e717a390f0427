"""`tourney compare`."""

import typer

cli = typer.Typer()
