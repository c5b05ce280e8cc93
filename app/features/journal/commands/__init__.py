"""Commands for the journal and the outline."""
