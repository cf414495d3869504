"""The reader: it learns from examples to choose a plan for a request, and to tag that plan's values in it."""
