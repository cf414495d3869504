"""A language model in the cycle: asked at an impasse, and believed only as far as it can be checked."""
