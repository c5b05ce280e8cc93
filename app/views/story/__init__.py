"""The story so far: what is made of the log, always from the views of its entries."""
