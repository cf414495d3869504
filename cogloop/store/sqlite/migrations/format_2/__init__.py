"""From format 1 to format 2: one module for each area."""
