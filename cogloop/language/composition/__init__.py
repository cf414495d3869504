"""From meanings to plans."""
