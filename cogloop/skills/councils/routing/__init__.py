"""A router: a council of text classifiers, trained on labelled examples with NumPy alone."""
