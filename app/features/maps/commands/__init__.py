"""Commands for scenes, and for what stands on them."""
