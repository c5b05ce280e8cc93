"""What each viewer may see of a table. Nothing reaches a page or a socket except through a view."""
