"""What each feature in `signals` is worth, in log odds.

Most were fitted to questions about long conversations; docs/benchmarks.md has the data and the command.
"""

# Such questions never ask twice, and never quote, so they cannot say what use or a literal match is worth.
BY_HAND = {"text.complete": 1.5, "activation.base_level": 0.5}

WITH_MODEL = {
    "text.bm25": 0.85,
    "text.first_mention": 0.54,
    "meaning.cosine": 2.35,
    "neighbours.exchange": 1.13,
    "neighbours.passage": 1.99,
    "neighbours.meaning_after": 0.52,
    "neighbours.text_asked": 0.79,
    "neighbours.text_two_before": 0.71,
    "neighbours.text_sitting": 1.2,
    "neighbours.meaning_asked": 0.8,
    "neighbours.meaning_two_before": 0.68,
    "neighbours.meaning_sitting": 1.63,
    "people.speaker": 1.51,
    "people.first_named": 1.05,
    "dates.happened": 1.16,
    "dates.spoken_of": 1.14,
    "dates.soon_after": 2.88,
    "dates.answers_when": 1.54,
    "form.length": 0.38,
    "form.dated": 0.36,
    "form.asks": -0.46,
    "form.first_person": 0.39,
    "form.names": 0.64,
    "form.opens": 0.82,
    **BY_HAND,
}

WITHOUT_MODEL = {
    "text.bm25": 2.05,
    "text.first_mention": 0.36,
    "neighbours.exchange": 1.05,
    "neighbours.passage": 2.91,
    "neighbours.text_asked": 1.66,
    "neighbours.text_two_before": 1.31,
    "neighbours.text_sitting": 2.33,
    "people.speaker": 1.5,
    "people.first_named": 1.09,
    "dates.happened": 1.09,
    "dates.spoken_of": 1.44,
    "dates.soon_after": 2.77,
    "dates.answers_when": 1.62,
    "form.length": 0.37,
    "form.dated": 0.18,
    "form.asks": -0.53,
    "form.first_person": 0.37,
    "form.names": 0.71,
    "form.opens": 0.64,
    **BY_HAND,
}
