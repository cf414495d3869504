import pytest

from cogloop.text.spelling import IN_NAMES, IN_ORDERS, IN_QUERIES, UNMISTAKABLE, corrections, is_slip


@pytest.mark.parametrize(
    ("typed", "meant", "tolerances"),
    [
        ("reufnd", "refund", {UNMISTAKABLE, IN_ORDERS, IN_QUERIES, IN_NAMES}),
        ("adress", "address", {UNMISTAKABLE, IN_ORDERS, IN_QUERIES, IN_NAMES}),
        ("meetng", "meeting", {IN_ORDERS, IN_QUERIES, IN_NAMES}),
        ("budge", "budget", {IN_QUERIES, IN_NAMES}),
        ("acomodation", "accommodation", {IN_QUERIES}),
        ("spend", "send", {IN_NAMES}),
        ("mark", "mary", set()),
        ("defund", "refund", set()),
    ],
)
def test_what_counts_as_a_slip_depends_on_what_is_at_stake(typed, meant, tolerances):
    assert {
        t for t in (UNMISTAKABLE, IN_ORDERS, IN_QUERIES, IN_NAMES) if is_slip(typed, meant, t)
    } == tolerances


def test_corrections_come_closest_first():
    known = ["conferences", "conference", "inference"]
    assert corrections("confernce", known, IN_QUERIES) == ["conference", "conferences"]
