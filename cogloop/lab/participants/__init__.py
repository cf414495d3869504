"""A simulated participant is an `Agent` with eyes, hands, a person's timing and knowledge of a task."""
