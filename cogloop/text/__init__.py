"""Text below any grammar: tokens, terms, spelling, numbers and times, and text on its way in and out."""
