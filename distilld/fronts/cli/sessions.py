"""Searching and reading past sessions."""

import typer

commands = typer.Typer()
