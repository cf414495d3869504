"""Every match of a search, through tools that return five at most: a full page is narrowed until none is."""

import re
from datetime import date, datetime, timedelta

from benchmarks.workbench.tables import PAGE
from benchmarks.workbench.tools import Tools
from benchmarks.workbench.world import Row
from cogloop.errors import CogloopError

_PATTERNS = ("customer_email", "product_interest", "status", "assigned_to_email")


class Incomplete(CogloopError):
    """The narrowest search still fills a page, so acting on its results might miss some."""


def addresses(tools: Tools) -> list[str]:
    found = tools.company_directory.find_email_address("@")
    return [] if isinstance(found, str) else found


def emails(tools: Tools, query: str = "", date_min: str = "", date_max: str = "") -> list[Row]:
    """Newest first. The search walks back day by day, and splits a crowded day by correspondent."""
    found: dict[str, Row] = {}
    while True:
        page = rows(tools.email.search_emails(query, date_min, date_max))
        found |= {row["email_id"]: row for row in page}
        if len(page) < PAGE:
            return sorted(found.values(), key=lambda row: row["sent_datetime"], reverse=True)
        day = page[-1]["sent_datetime"][:10]
        if day == date_max[:10]:
            known = {*addresses(tools), *(row["sender/recipient"] for row in found.values())}
            for address in sorted(known):
                crowded = _all(
                    tools.email.search_emails(f"{query} {address}", day, day), f"mail from {address} on {day}"
                )
                found |= {row["email_id"]: row for row in crowded}
            day = str(date.fromisoformat(day) - timedelta(days=1))
        date_max = day


def events(tools: Tools, query: str = "", time_min: str = "", time_max: str = "") -> list[Row]:
    """In order of time. A full page splits the range in two, since changed events are stored out of order."""
    found: list[Row] = []
    pending = [(time_min, time_max)]
    while pending:
        first, last = pending.pop()
        page = rows(tools.calendar.search_events(re.escape(query), first, last))
        if len(page) < PAGE or (first and first == last):
            found += _all(page, f"events at {first}")
            continue
        cut, second = max(datetime.fromisoformat(row["event_start"]) for row in page), timedelta(seconds=1)
        pending += [(first, str(cut - second)), (str(cut), str(cut)), (str(cut + second), last)]
    return sorted(found, key=lambda row: row["event_start"])


def customers(tools: Tools, customer_name: str = "", **filters: str) -> list[Row]:
    """With the filters of `search_customers`. After a full page, the search leaves out the names seen."""
    filters = {
        name: re.escape(value) if name in _PATTERNS else value for name, value in filters.items() if value
    }
    search = tools.customer_relationship_manager.search_customers
    found: list[Row] = []
    while True:
        seen = "".join(f"(?!{re.escape(row['customer_name'])}$)" for row in found)
        page = rows(search(f"^{seen}.*{re.escape(customer_name or '')}", **filters))
        if len(page) < PAGE:
            return found + page
        # A namesake of one of these may lie beyond the page.
        for name in dict.fromkeys(row["customer_name"].lower() for row in page):
            found += _all(search(f"^{re.escape(name)}$", **filters), f"customers named {name}")


def rows(result: list[Row] | str) -> list[Row]:
    return [] if isinstance(result, str) else result


def _all(result: list[Row] | str, what: str) -> list[Row]:
    if len(found := rows(result)) == PAGE:
        raise Incomplete(f"The search cannot be narrowed enough to list all {what}.")
    return found
