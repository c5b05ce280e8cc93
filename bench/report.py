"""The result goes to stdout as Markdown, and progress to stderr."""

from collections.abc import Iterable, Sequence

import click


def progress(line: str) -> None:
    click.echo(line, err=True)


def report(head: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        click.echo(f"| {' | '.join(row)} |")
    click.echo()
    for note in notes:
        click.echo(f"- {note}")


def milliseconds(seconds: float) -> str:
    ms = seconds * 1000
    return f"{ms:,.{2 if ms < 10 else 1 if ms < 100 else 0}f}"
