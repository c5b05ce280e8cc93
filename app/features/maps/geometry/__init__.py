"""Grids, areas and walls as geometry. Nothing here knows of tokens or viewers."""
