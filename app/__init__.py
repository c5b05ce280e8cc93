"""Storytable: a web virtual tabletop."""
