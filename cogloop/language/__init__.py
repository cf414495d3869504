"""Meanings built from parts. English and Chinese are data, and so is every domain."""
