"""Characters that arrive from a file."""
