"""The tools as typed skills. Their searches match loosely, so each result is checked against what was asked."""
