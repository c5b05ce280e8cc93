"""The result goes to stdout as Markdown, and progress to stderr."""

import math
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


def p99(latencies: Sequence[float]) -> float:
    return sorted(latencies)[math.ceil(len(latencies) * 0.99) - 1]
