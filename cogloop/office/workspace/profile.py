"""Who the user is: what profile.toml says, completed from the mail and the calendar."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any

from cogloop.errors import InputError
from cogloop.office.entities import Person, UserProfile
from cogloop.office.readers.calendars import Entry
from cogloop.office.readers.headers import EMAIL
from cogloop.office.readers.zones import tzinfo_of, zone_named
from cogloop.store.tables.indexed_mail import Correspondent
from cogloop.text.encoding import decode, one_line

_ADDRESS_KEYS = ("email", "emails", "aliases")


def profile_path(root: Path) -> Path:
    return next(root.glob("[Pp][Rr][Oo][Ff][Ii][Ll][Ee].[Tt][Oo][Mm][Ll]"), root / "profile.toml")


def read_profile(root: Path) -> UserProfile:
    """A broken profile is an error, since guessing instead could send mail under the wrong name."""
    path = profile_path(root)
    try:
        entries = tomllib.loads(decode(path.read_bytes()))
    except FileNotFoundError:
        return UserProfile()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'{path} is not valid TOML: {error}. Write lines such as name = "Ana Lee".'
        ) from None
    flat: dict[str, Any] = {}
    for key, value in entries.items():
        if isinstance(value, dict):
            flat = {inner.lower(): item for inner, item in value.items()} | flat
        else:
            flat[key.lower()] = value
    texts = {
        key: [one_line(str(v)) for v in (value if isinstance(value, list) else [value])]
        for key, value in flat.items()
    }
    for written in texts.get("email", []):
        if written and not EMAIL.search(written):
            raise InputError(f"{path}: email must be an address, not {written!r}.")
    emails = [e.lower() for key in _ADDRESS_KEYS for text in texts.pop(key, []) for e in EMAIL.findall(text)]
    others = {key: ", ".join(values) for key, values in texts.items()}
    name, written = others.pop("name", ""), others.pop("timezone", "") or others.pop("time_zone", "")
    zone = zone_named(written) if written else ""
    if zone is None:
        raise InputError(f"{path}: the timezone {written!r} is unknown. Use a name such as Europe/Paris.")
    return UserProfile(name=name, emails=tuple(dict.fromkeys(emails)), timezone=zone, relations=others)


def completed(
    profile: UserProfile,
    correspondents: Sequence[Correspondent],
    entries: Iterable[Entry],
    people: Iterable[Person],
    written_to: Counter[str],
) -> UserProfile:
    """The profile, with the addresses and the name that it lacks worked out from the files.

    `written_to` counts the recipients of the assistant's own mail, which says nothing about who the user is.
    """
    mails: Counter[str] = Counter()
    sent: Counter[str] = Counter()
    received: Counter[str] = Counter()
    for email, _, total, filed_as_sent, got in correspondents:
        mails[email] += total
        sent[email] += filed_as_sent
        received[email] += got
    mails -= written_to
    received -= written_to
    invited = [a for entry in entries for a in {*entry.attendees, entry.organiser} if a]
    emails = list(profile.emails)
    if not emails:
        # The owner of a mailbox is on nearly all of its mail, and usually as a recipient.
        ranked = sorted(mails, key=lambda email: (sent[email], mails[email], received[email]), reverse=True)
        emails = ranked[:1] or _clear_leader(Counter(address.email for address in invited))
    names = [name for email, name, *_ in correspondents if email in emails and name]
    names += [p.name for p in people if set(p.emails) & set(emails)] + [
        a.name for a in invited if a.email in emails
    ]
    own_name = profile.name or next(filter(None, names), "")
    # Mail filed as sent under the user's name shows another address of theirs.
    emails += [email for email, name, _, count, _ in correspondents if count and name and name == own_name]
    return profile.model_copy(update={"name": own_name, "emails": tuple(dict.fromkeys(emails))})


def _clear_leader(counts: Counter[str]) -> list[str]:
    top = counts.most_common(2)
    return [top[0][0]] if len(top) == 1 or (top and top[0][1] > top[1][1]) else []


def likely_zone(entries: Sequence[Entry], written: Iterable[datetime], now: datetime) -> tzinfo:
    """A zone from the calendar that agrees with the clock. A clock on UTC may just not have been set."""
    named = Counter(entry.calendar_zone for entry in entries).most_common()
    named += Counter(entry.start.zone for entry in entries).most_common()
    zones = [tzinfo_of(zone) for zone, _ in named if "/" in zone and "\n" not in zone and "UTC" not in zone]
    agreeing = [zone for zone in zones if now.astimezone(zone).utcoffset() == now.utcoffset()]
    assert now.tzinfo is not None
    if "/" in str(now.tzinfo) and "UTC" not in str(now.tzinfo):
        return now.tzinfo
    if agreeing or now.utcoffset() != timedelta(0):
        return agreeing[0] if agreeing else now.tzinfo
    return next(iter(zones), None) or next((at.tzinfo for at in written if at.tzinfo), now.tzinfo)
