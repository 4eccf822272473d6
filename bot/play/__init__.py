"""Use cases. Each says who may run it, and runs as one transaction on the database thread."""
