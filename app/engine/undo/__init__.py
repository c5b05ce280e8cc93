"""The undo history, and working out and reversing what a command changed."""
