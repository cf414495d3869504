"""What is particular to a home in one SQLite file."""
