"""The `storytable` command. Subcommands import what they need when they run, so that `roll` starts fast."""

import click

from app.cli.backup import backup, restore
from app.cli.dice import odds, roll
from app.cli.serve import serve


@click.group(commands=[serve, roll, odds, backup, restore])
@click.version_option(package_name="storytable")
def main() -> None:
    """A virtual tabletop for remote groups."""
