"""One SQLite file: opening it, transactions, and plain SQL for each kind of record."""
