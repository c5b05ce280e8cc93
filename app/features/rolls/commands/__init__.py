"""Commands that roll dice, and that rule on a roll."""
