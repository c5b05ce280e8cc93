"""Pages and handouts."""
