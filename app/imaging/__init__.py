"""Pictures and map files. It imports nothing of ours, so that a process can be started quickly for one import."""
