"""The adventure outline."""
