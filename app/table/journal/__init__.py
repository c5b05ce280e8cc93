"""The journal and the adventure outline."""
