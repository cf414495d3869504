"""The .ics files in the home that hold the changes to a folder's calendars, for the user to import."""

from pathlib import Path
from typing import Any

from cogloop.errors import CogloopError
from cogloop.office.diary.editing import Version
from cogloop.office.readers.calendars import Entry
from cogloop.office.workspace import Workspace
from cogloop.office.workspace.versions import Revision
from cogloop.office.writing import token
from cogloop.text.encoding import decode


class ChangeFiles:
    """One file holds every changed event. Each cancellation also has its own, since a message has one UID."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.source = f"calendar/changes-{workspace.id}.ics"

    @property
    def path(self) -> Path:
        return self._workspace.database.files.path(self.source)

    def texts(self, entries: list[Entry]) -> list[str]:
        """The iCalendar texts that these entries of one event were read from, as far as they are still there."""
        texts = []
        for source in sorted({entry.source for entry in entries} - {self.source}):
            try:
                texts.append(decode(self._workspace.read(source)))
            except CogloopError:
                continue
        newest = [r.written for r in reversed(self._revisions()) if r.uid == entries[0].uid and r.written]
        return [*newest[:1], *texts]

    def write(self, uid: str) -> None:
        """Bring the files up to date after one event has changed."""
        from cogloop.office.diary import writer

        calendars = self._calendars()
        profile = self._workspace.profile
        message = (
            writer.calling_off(calendars[uid], profile.address, profile.emails) if uid in calendars else None
        )
        self._write(f"calendar/cancelled-{self._workspace.id}-{token(uid)}.ics", message)
        self._write(self.source, writer.joined(calendars.values()) if calendars else None)

    def _calendars(self) -> dict[str, Any]:
        """The newest version of each changed event."""
        from icalendar import Calendar

        from cogloop.office.diary import writer

        revisions = self._revisions()
        calendars = {}
        for uid, newest in {revision.uid: revision for revision in revisions}.items():
            if newest.written:
                calendars[uid] = Calendar.from_ical(newest.written)
                continue
            # Format 1 stored only the entry that a change touched.
            entries = {e.replaces: e for r in revisions if r.uid == uid for e in r.entries}
            stamp = self._workspace.clock.now()
            versions = [Version(entry) for entry in entries.values()]
            calendars[uid] = writer.calendar_of(
                versions, writer.Original(uid, ()), stamp, self._workspace.zone
            )
        return calendars

    def _revisions(self) -> list[Revision]:
        stored = self._workspace.database.calendar_changes.revisions(self._workspace.id)
        return list(map(Revision.model_validate_json, stored))

    def _write(self, name: str, calendar: Any | None) -> None:
        if calendar is None:
            self._workspace.database.files.delete(name)
        else:
            self._workspace.database.files.write(name, calendar.to_ical())
