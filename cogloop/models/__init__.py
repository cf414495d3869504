"""Chat and embedding back ends."""
