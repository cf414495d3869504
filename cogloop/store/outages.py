"""What the breakers of one home tell each other."""


class Outages:
    """Those of a folder home tell each other nothing: there, a breaker lasts as long as its agent."""

    def all(self) -> dict[str, tuple[int, float]] | None:
        """For each skill whose last call failed, its failures in a row and the time of the last. None if not kept."""
        return None

    def add(self, skill: str, at: float) -> int:
        """Count a failure, and return how many in a row are known."""
        return 0

    def claim_probe(self, skill: str, seen: float, now: float) -> bool:
        """Move the time from `seen` to `now`. False if somebody else has moved it."""
        return True

    def clear(self, skill: str) -> None:
        """A call has succeeded."""
