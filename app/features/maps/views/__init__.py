"""Scenes, and what each viewer may see of them."""
