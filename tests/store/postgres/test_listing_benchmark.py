import pytest

from benchmarks import listing


@pytest.mark.extra
def test_each_listing_finds_the_runs_that_it_should(server, monkeypatch):
    """The benchmark asserts how many each finds."""
    monkeypatch.setattr(listing, "TRIES", 1)
    rows = list(listing.compare([server.new_database(), server.new_database()], 500, server))
    assert len(rows) == 8
