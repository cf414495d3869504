"""One account: the servers that it has."""

from cogloop.errors import InputError
from cogloop.office.accounts.collections import CALDAV, CARDDAV, DavCollections
from cogloop.office.accounts.mailbox import Mailbox
from cogloop.office.accounts.secrets import Secret
from cogloop.office.accounts.settings import AccountSettings, endpoint
from cogloop.office.smtp import Server
from cogloop.office.sources import Source

_FILING_SENT_MAIL = ("smtp.gmail.com", "smtp.office365.com", "smtp-mail.outlook.com")


class Account:
    """Making one connects to nothing. `typed` is a password that is not yet in the keyring."""

    def __init__(self, settings: AccountSettings, typed: str = "") -> None:
        self.settings, self.name, self.email = settings, settings.name, settings.email
        self.secret = secret = Secret(settings, typed)
        self.mailbox = Mailbox(settings, secret) if settings.imap else None
        self.calendars = (
            DavCollections(CALDAV, settings.caldav, settings, secret) if settings.caldav else None
        )
        self.contacts = (
            DavCollections(CARDDAV, settings.carddav, settings, secret) if settings.carddav else None
        )
        self.smtp = None
        if settings.smtp:
            place = endpoint("smtp", settings.smtp)
            self.smtp = Server(*place, settings.user, secret, settings.authorities, settings.oauth)

    @property
    def sources(self) -> list[Source]:
        """The small ones first, so that a first sync soon has the contacts and the calendar."""
        return [source for source in (self.contacts, self.calendars, self.mailbox) if source]

    def checked(self) -> tuple[AccountSettings, list[str]]:
        """Sign in to each server. Returns the settings with what was learned there, and a line for each server."""
        settings, lines = self.settings, []
        if self.mailbox:
            read = [folder.path for folder in self.mailbox.folders() if folder.is_read]
            lines.append(f"Mail folders: {_some(read)}")
        if self.smtp:
            self.smtp.check()
            lines.append(f"Mail is sent from {self.email} through {self.smtp.host}")
            if self.smtp.host in _FILING_SENT_MAIL:
                settings = settings.model_copy(update={"server_files_sent": True})
        if self.calendars:
            found = self.calendars.collections()
            named = {name.casefold(): one for one in found for name in (one.segment, one.title)}
            if missing := [name for name in settings.calendars if name.casefold() not in named]:
                raise InputError(f"The server has no calendar named {missing[0]!r}.")
            chosen = [named[name.casefold()] for name in settings.calendars] or found
            lines.append(f"Calendars: {_some([one.title for one in chosen])}")
            if others := [one.title for one in self.calendars.of_others]:
                lines.append(f"Left out, since others own them (--calendar reads any): {_some(others)}")
            if booking := next((one for one in chosen if one.writable), None):
                lines.append(f"New events go to: {booking.title}")
                settings = settings.model_copy(update={"booking_calendar": booking.segment})
        if self.contacts:
            lines.append(f"Address books: {_some([one.title for one in self.contacts.collections()])}")
        return settings, lines


def _some(names: list[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + more
