"""Pictures and map files. It imports nothing of ours, so that a process can be started quickly for one import."""

CANNOT_WRITE = 74
"""The exit status of this package as a process, when there is no room for its output."""
