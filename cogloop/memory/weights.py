"""What each feature in `signals` is worth, in log odds."""

WEIGHTS = {
    "text.bm25": 3.0,
    "meaning.cosine": 3.0,
    "people.speaker": 2.0,
    "dates.happened": 2.0,
    "activation.base_level": 0.5,
}
