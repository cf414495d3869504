"""The office assistant, as a domain."""
