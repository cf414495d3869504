"""Everything callable is a skill, and plans are data that call skills."""
