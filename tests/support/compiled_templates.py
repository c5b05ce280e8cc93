"""Compiling the templates costs as much as starting a server, so each process does it once."""

from functools import cache

from app.web import pages


def compile_templates_once():
    """Jinja checks the code that it is given against the template's source."""
    pages.CompiledTemplates = cache(pages.CompiledTemplates)
