"""Time expressions from Microsoft's Recognizers-Text specs, read by cogloop and by dateparser.

A case counts if it has one result that is a date, time, range or duration. Each reader gets the whole
sentence and gives one answer, which is right if it equals any of the resolutions that the case lists.
cogloop is told the specs' conventions, so dateparser is also scored at its best: right if any way to use it is.
Both are also scored on the points in time alone, since dateparser does not claim to read ranges or durations.
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from importlib.util import find_spec
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks import harness
from cogloop.errors import InputError
from cogloop.text.times import Conventions, Interval, read_time
from cogloop.text.times.days import step
from cogloop.text.times.values import zone_named

KINDS = {"date", "time", "datetime", "daterange", "timerange", "datetimerange", "duration"}
POINTS = {"date", "time", "datetime"}
LANGUAGES = {"english": "en", "chinese": "zh"}
# The settings that the specs assume.
SPECS = Conventions(
    last_weekday="last week",
    working_hours=(1, 12),
    day_ends=24,
    later_from_middle=True,
    count_today=False,
    convert_lunar=False,
    parts={
        "breakfast": (8, 12),
        "morning": (8, 12),
        "midday": (11, 13),
        "lunch": (11, 13),
        "afternoon": (12, 16),
        "dusk": (16, 20),
        "dinner": (16, 20),
        "evening": (16, 20),
        "night": (20, 24),
    },
)


@dataclass(frozen=True)
class Case:
    text: str
    now: datetime
    resolutions: list[Mapping[str, str]]


NO_SUCH_DATE = Interval(None, None)
Answer = Interval | timedelta | None
Reader = Callable[[Case, str], Answer]


def cases(path: Path, half: str) -> Iterator[Case]:
    try:
        specs = json.loads(path.read_bytes())
        for spec in {"all": specs, "even": specs[::2], "odd": specs[1::2]}[half]:
            results = spec["Results"]
            if len(results) == 1 and results[0]["TypeName"].rpartition(".")[2] in KINDS:
                now = spec.get("Context", {}).get("ReferenceDateTime", "2016-11-07")
                values = (results[0].get("Resolution") or {}).get("values", [])
                yield Case(spec["Input"], datetime.fromisoformat(now[:19]), values)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a file of Recognizers-Text specs ({error}).") from error


def ours(case: Case, language: str) -> Answer:
    """Our reading, in the specs' notation."""
    found = read_time(
        case.text, case.now, replace(SPECS, day_first=language == "zh", year_first=language == "zh")
    )
    if found is None or found.kind == "duration":
        return found.duration if found else None
    if not found.options:
        return NO_SUCH_DATE
    if found.zone and not case.now.tzinfo:  # The specs give the time on the clock of the zone that is named.
        return ours(replace(case, now=case.now.replace(tzinfo=zone_named(found.zone))), language)
    answer = found.prefer()
    start, end = (moment and moment.replace(tzinfo=None) for moment in (answer.start, answer.end))
    # We end "Monday to Friday" and "by Friday" when Friday ends. The specs write Friday itself.
    named_end = "ends" in found.stated or (found.bound == "until" and answer.grain == "day")
    if end and named_end and answer.grain in ("day", "week", "month", "quarter", "year", "decade"):
        end = datetime.combine(step(end.date(), answer.grain, -1), end.time())
    elif end and answer.grain != "part" and re.search(r"\b(rest|remain\w+) of", found.text.lower()):
        end -= timedelta(days=1)  # They do the same with the last day of what is left of a period.
    if start and found.bound == "after" and answer.grain == "day":
        start -= timedelta(days=1)
    return Interval(start, end, answer.grain)


def peer(case: Case, language: str) -> Answer:
    """The first date that dateparser finds, or a range if it finds two."""
    from dateparser.search import search_dates

    found = search_dates(case.text, languages=[language], settings={"RELATIVE_BASE": case.now}) or []
    moments = [moment.replace(tzinfo=None) for _, moment in found[:2]]
    return Interval(moments[0], moments[-1], "unknown") if moments else None


def peer_guesses(case: Case, language: str) -> Iterator[Interval]:
    """From each of its searches, and from the sentence as one date: each date, its period, and each range."""
    from dateparser.date import DateDataParser
    from dateparser.search import search_dates

    settings = {"RELATIVE_BASE": case.now}
    whole = DateDataParser([language], settings=settings).get_date_data(case.text)
    readings = [[(whole.date_obj, whole.period)] if whole.date_obj else []]
    for strategy in ("split", "ngram"):
        found = search_dates(case.text, [language], settings, strategy=strategy, add_period=True) or []
        readings.append([(moment, period) for _, moment, period in found])
    for reading in readings:
        moments = [moment.replace(tzinfo=None) for moment, _ in reading]
        yield from (Interval(*ends, "unknown") for ends in combinations_with_replacement(moments, 2))
        for moment, period in reading:
            day = moment.date()
            starts = {"week": day - timedelta(day.weekday()), "month": day.replace(day=1)}
            if start := (starts | {"year": day.replace(month=1, day=1)}).get(period):
                end, midnight = step(start, period, 1), datetime.min.time()
                yield Interval(datetime.combine(start, midnight), datetime.combine(end, midnight), "unknown")


def is_right(answer: Answer, resolution: Mapping[str, str]) -> bool:
    value = resolution.get("value")
    if answer is None or answer is NO_SUCH_DATE or value == "not resolved":
        return answer is NO_SUCH_DATE and value == "not resolved"
    if resolution["type"] == "duration" or isinstance(answer, timedelta):
        return isinstance(answer, timedelta) and value == f"{answer.total_seconds():.0f}"
    if value is None:
        return _same(answer.start, resolution.get("start")) and _same(answer.end, resolution.get("end"))
    if answer.start is None or answer.end is None:
        return False
    if resolution["type"] == "date":
        return answer.end - answer.start <= timedelta(days=1) and _same(answer.start, value)
    return answer.start == answer.end and _same(answer.start, value)


def _same(moment: datetime | None, written: str | None) -> bool:
    """Compare at the precision of what is written: a date, a clock time, or both."""
    if moment is None or written is None:
        return moment is None and written is None
    if written.endswith("23:59:59") and moment > datetime.min:  # noqa: DTZ901
        moment -= timedelta(seconds=1)
    return written in (moment.date().isoformat(), f"{moment:%H:%M:%S}", moment.isoformat(" "))


def score(reader: Reader, chosen: list[Case], language: str) -> tuple[list[tuple[Case, Answer]], float]:
    """The cases that a reader gets wrong, and its milliseconds of CPU time for each case."""
    reader(chosen[0], language)
    start = time.process_time()
    answers = [reader(case, language) for case in chosen]
    spent = (time.process_time() - start) * 1000 / len(chosen)
    pairs = zip(chosen, answers, strict=True)
    return [(c, answer) for c, answer in pairs if not any(is_right(answer, r) for r in c.resolutions)], spent


def measure(
    data: Path, half: str = "all", show_failures: bool = False, no_peer: bool = False
) -> dict[str, Any]:
    readers: dict[str, Reader] = {"cogloop": ours}
    if not no_peer and find_spec("dateparser"):
        readers["dateparser"] = peer
    figures: dict[str, Any] = {}
    for name, language in LANGUAGES.items():
        chosen = list(cases(data / f"{name}.json", half))
        if not chosen:
            raise InputError(f"{data / name}.json has no case to score.")
        points = [case for case in chosen if any(each["type"] in POINTS for each in case.resolutions)]
        figures[name] = {"cases": len(chosen), "points": len(points)}
        missed: dict[str, list[Case]] = {}
        for reader_name, reader in readers.items():
            wrong, spent = score(reader, chosen, language)
            missed[reader_name], figures[name][f"{reader_name}_ms"] = [case for case, _ in wrong], spent
            if show_failures and reader is ours:
                figures.setdefault("failures", []).extend(_failure(*pair) for pair in wrong)
        if "dateparser" in missed:
            missed["dateparser_at_best"] = [
                case for case in missed["dateparser"] if not _guessed(case, language)
            ]
        for reader_name, misses in missed.items():
            figures[name][reader_name] = 1 - len(misses) / len(chosen)
            if points:
                figures[name][f"{reader_name}_on_points"] = fmean(case not in misses for case in points)
    return figures


def _guessed(case: Case, language: str) -> bool:
    return any(is_right(guess, each) for guess in peer_guesses(case, language) for each in case.resolutions)


def _failure(case: Case, answer: Answer) -> dict[str, str]:
    listed = (" ".join(r[key] for key in ("value", "start", "end") if key in r) for r in case.resolutions)
    given = f"{answer.start} {answer.end}" if isinstance(answer, Interval) else str(answer)
    return {"text": case.text, "now": str(case.now), "answer": given, "listed": "; ".join(listed)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, help="a folder with english.json and chinese.json"
    )
    parser.add_argument(
        "--half", choices=["all", "even", "odd"], default="all", help="cases by place in the file"
    )
    parser.add_argument("--show-failures", action="store_true")
    parser.add_argument("--no-peer", action="store_true", help="leave dateparser out")
    harness.main(measure, parser)
