"""Questions about files: how many are answered rightly, how many misleadingly, and the fitting of recall's weights."""
