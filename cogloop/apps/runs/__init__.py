"""Runs seen from outside their agent: read from the journal, counted, and taken up again."""
