"""Every benchmark, one after another. Each also runs alone, with more options: `python -m bench.load --help`."""

import subprocess
import sys
from importlib import import_module

import click

from bench import options

PARTS = (
    *("load", "crowd", "x_card", "holds", "phone", "features", "maps", "steps", "years", "travel"),
    *("talk", "dice", "pages", "random_tables", "loot", "sounds"),
    *("any_game", "game_editor", "defined_files", "damage", "turn_orders"),
    *("faces", "sheets", "token_card", "folders", "search", "forecast", "languages"),
)


@click.command(help=__doc__)
@options.postgres
@options.folder
def main(**given: object) -> None:
    for part in PARTS:
        module = import_module(f"bench.{part}")
        click.echo(f"\n## {part}\n\n{(module.__doc__ or '').splitlines()[0]}\n")
        taken = [f"--{option.name}={value}" for option in module.main.params if (value := given.get(option.name))]
        # A process each, since they pin themselves to cores and freeze their garbage collectors.
        subprocess.run([sys.executable, "-m", module.__name__, *taken], check=True)


if __name__ == "__main__":
    main()
