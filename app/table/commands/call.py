"""Where the group talks."""
