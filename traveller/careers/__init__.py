"""Book 1 character generation, with the house rules."""
