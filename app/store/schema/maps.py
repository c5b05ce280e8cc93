"""Scenes, and what stands on them."""
