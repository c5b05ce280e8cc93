"""Where a token can go, by which path, and what that costs."""
