"""Everything that the assistant finds out without changing anything."""
