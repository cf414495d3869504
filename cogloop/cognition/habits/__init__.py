"""Learning: requests that were solved once become habits, and failures become lessons."""
