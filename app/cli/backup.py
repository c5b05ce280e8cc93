"""`storytable backup` and `storytable restore`."""

import click

COMMANDS: list[click.Command] = []
