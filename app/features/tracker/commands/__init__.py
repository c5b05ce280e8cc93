"""Commands that prepare, start and run a fight."""
