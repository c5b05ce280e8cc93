"""Forecasts of a table with no server."""

from dataclasses import replace

from app.features.forecast import line_up
from app.features.forecast.routes.jobs import Job


def lined_up(t, *names, saved=None, surprised=()):
    named = [t.ids[name] for name in names] if names else None
    return line_up.of_new_fight(t.table, t.world, t.seat("Gwen"), named, saved, [t.ids[name] for name in surprised])


def finished(asked):
    job = Job(asked)
    while not (view := job.play_slice())["done"]:
        pass
    return view


def edit(t, name, **fields):
    """A dict sets keys of a list."""
    for field, value in fields.items():
        for key, each in value.items() if isinstance(value, dict) else [(None, value)]:
            character = t.character(name)
            t.table = t.table.with_record(replace(character, sheet=character.sheet.edited(field, key, each)))
