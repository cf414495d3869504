"""Time zones as calendars name them.

A zone is kept as text: an IANA name, an offset such as "+08:00", or the VTIMEZONE that defines it.
"""

import io
import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from cogloop.office.readers.contentlines import Component

_COMMON_NAMES = {
    "America/New_York": "est|edt|et|eastern|eastern time|美国东部时间",
    "America/Chicago": "cdt|ct|central|central time",
    "America/Denver": "mst|mdt|mt|mountain|mountain time",
    "America/Los_Angeles": "pst|pdt|pt|pacific|pacific time|太平洋标准时间",
    "Europe/London": "bst|british summer time|dublin, edinburgh, lisbon, london",
    "Europe/Berlin": "cest|mez|mesz|central european time|mitteleuropäische zeit|westeuropäische normalzeit",
    "Asia/Shanghai": "beijing|china|china time|中国标准时间|北京时间|北京",
    "Asia/Taipei": "台北標準時間",
    "Asia/Tokyo": "jst|東京 (標準時)|东京标准时间",
    "Asia/Kolkata": "ist|mumbai|new delhi",
    "Australia/Sydney": "aest|aedt",
    "UTC": "z|gmt|utc|coordinated universal time",
}
_OFFSET = re.compile(r"(?:^|GMT|UTC) ?([+-])(\d\d?)(?:[:.]?(\d\d))?", re.I)


def zone_named(name: str, definition: Component | None = None) -> str | None:
    """The zone that a TZID stands for, or None if there is no telling."""
    name = name.strip("\"' ")
    known = _known(name) or (definition and _known(definition.text("X-LIC-LOCATION")))
    return known or (definition and _defined(definition)) or _described(name)


@lru_cache(maxsize=256)
def tzinfo_of(zone: str) -> tzinfo:
    if zone.startswith("BEGIN:"):
        from dateutil.tz import tzical

        defined = tzical(io.StringIO(zone)).get()
        assert defined is not None  # the text holds exactly one zone
        return defined
    if offset := _OFFSET.match(zone):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(zone)


@lru_cache(maxsize=256)
def _known(name: str) -> str | None:
    if re.fullmatch(r"[A-Z][a-z]+(/[A-Z][\w-]+){1,2}", name):
        try:
            return ZoneInfo(name).key
        except (LookupError, ValueError, OSError):
            pass
    name = re.sub(r" \d$", "", name.lower()).replace(" daylight time", " standard time")
    # Vendors put a path of their own before the name, as in /example.org/2005_1/Europe/Berlin.
    parts = name.split("/")
    endings = ["/".join(parts[-count:]) for count in (3, 2, 1)]
    names = _names() if name else {}
    return next(
        (names[n] for e in endings for n in (e, e.replace(" ", "_"), e.replace("-", "/")) if n in names), None
    )


@cache
def _names() -> dict[str, str]:
    from tzlocal.windows_tz import win_tz

    iana = {name.lower(): name for name in available_timezones() if not re.match(r"GMT[+-]|localtime", name)}
    cities = {
        key.rpartition("/")[2]: name for key, name in sorted(iana.items()) if not key.startswith("etc/")
    }
    common = {name: zone for zone, names in _COMMON_NAMES.items() for name in names.split("|")}
    return cities | iana | {name.lower(): zone for name, zone in win_tz.items()} | common


def _defined(definition: Component) -> str | None:
    lines = ["BEGIN:VTIMEZONE", "TZID:defined"]
    for observance in definition.children:
        wanted = observance.all("DTSTART", "RRULE", "RDATE", "TZOFFSETFROM", "TZOFFSETTO")
        if any(p.name == "RRULE" and "FREQ=YEARLY" not in p.value.upper() for p in wanted):
            return None
        # The library compares UNTIL with local times, and fails if it is marked as UTC.
        values = [f"{p.name}:{re.sub(r'(?<=[0-9])Z', '', p.value.strip())}" for p in wanted]
        lines += [f"BEGIN:{observance.name}", *values, f"END:{observance.name}"]
    zone = "\n".join([*lines, "END:VTIMEZONE"])
    try:
        datetime(2000, 1, 1, tzinfo=tzinfo_of(zone)).utcoffset()
    except (ValueError, TypeError, LookupError):
        return None
    return zone


def _described(name: str) -> str | None:
    """A name for display, such as "(UTC+01:00) Amsterdam, Berlin". A city in it also gives the summer time."""
    offset = _OFFSET.search(name)
    fixed = f"{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}" if offset else None
    if offset and (int(offset[2]) > 14 or int(offset[3] or 0) > 59):
        return None
    places = re.split(r"[,;/:，、]| - ", re.sub(r"\([^()]*\)", "", name))
    for zone in filter(None, (_known(place.strip()) for place in places)):
        offsets = [datetime(2025, month, 1, tzinfo=tzinfo_of(zone)).utcoffset() for month in (1, 7)]
        if fixed is None or tzinfo_of(fixed).utcoffset(None) in offsets:
            return zone
    return fixed or ("UTC" if re.match(r"\((UTC|GMT)\)", name) else None)
