"""The website's figures."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from benchmarks.workbench import paging
from benchmarks.workbench.skills.common import DAY, Moment, Skills, checked, days_of
from benchmarks.workbench.things import (
    Chart,
    Metric,
    Reading,
    Source,
    Visit,
)
from benchmarks.workbench.tools import SOURCES
from cogloop import Context


class AnalyticsSkills(Skills):
    def read_metric(self, metric: Metric, since: Moment = None, until: Moment = None) -> list[Reading]:
        """A figure of the website for each day that had visits."""
        analytics, days = self._tools.analytics, days_of(since, until)
        counters: dict[str, Callable[[str, str], Any]] = {
            "total_visits": analytics.total_visits_count,
            "user_engaged": analytics.engaged_users_count,
            "session_duration_seconds": analytics.get_average_session_duration,
        }
        source = metric.removeprefix("visits_").replace("_", " ")
        by_day = (
            counters[metric](*days) if metric in counters else analytics.traffic_source_count(*days, source)
        )
        return [
            Reading(metric=metric, day=date.fromisoformat(day), value=value) for day, value in by_day.items()
        ]

    def find_sources(self, since: Moment = None, until: Moment = None) -> list[Source]:
        """The sources of traffic, with their visits in a period."""
        count, days = self._tools.analytics.traffic_source_count, days_of(since, until)
        totals = {
            f"visits_{source.replace(' ', '_')}": sum(count(*days, source).values()) for source in SOURCES
        }
        return [
            Source.model_validate({"metric": metric, "visits": visits}) for metric, visits in totals.items()
        ]

    def find_visits(self, visitor: str) -> list[Visit]:
        """The visits of one visitor."""
        rows = self._tools.analytics.get_visitor_information_by_id(visitor)
        return [
            Visit.model_validate(
                {"visitor": visitor, "day": row["date_of_visit"], "page_views": row["page_views"]}
                | {
                    "seconds": row["session_duration_seconds"],
                    "source": row["traffic_source"],
                    "engaged": row["user_engaged"],
                }
            )
            for row in paging.rows(rows)
        ]

    def plot(
        self,
        context: Context,
        metric: Metric | Source,
        since: datetime,
        until: Moment = None,
        chart: Chart = "line",
    ) -> str:
        """Plot a figure. Today is not over, so a plot ends yesterday at the latest."""
        today = context.clock.now().replace(hour=0, minute=0)
        first, last = days_of(
            since, today if until is None or since < today < until <= today + DAY else until
        )
        name = metric.metric if isinstance(metric, Source) else metric
        return checked(self._tools.analytics.create_plot(first, last, name, chart))
