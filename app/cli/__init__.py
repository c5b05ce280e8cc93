"""The `storytable` command. Each subcommand imports what it needs when it runs, so that `roll` starts fast."""

import click

from app.cli.dice import odds, roll


@click.group(commands=[roll, odds])
@click.version_option(package_name="storytable")
def main() -> None:
    """A virtual tabletop for remote groups."""
